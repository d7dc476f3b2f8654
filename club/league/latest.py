"""Replayed figures, kept in memory. Reading a checkpoint costs more the more members there are."""

from datetime import date
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from club.base.database import read_snapshot
from club.base.dates import LAST_DAY
from club.league.checkpoints import (
    Figures,
    Position,
    Reached,
    ReplayProgress,
    Seats,
    reached,
    replayed,
)
from club.league.since import since
from club.league.steady import steady
from club.ledger.models import Result
from club.ledger.selectors import Scope
from club.members.log_marks import LogMark, epoch
from club.members.memory import renewed

MOST_GAMES_UNSTORED = 1000  # Then checkpoints are stored again, for a correction or a restart.


class _Kept(NamedTuple):
    reached: Reached
    terms: object
    unstored: int = 0


def latest(kind: type[Figures], players: int, last: date = LAST_DAY) -> Figures:
    """What `replayed` gives. The caller must not modify it."""
    if (
        last < LAST_DAY
        and not Result.objects.filter(Scope(players).rule_sets, day__gt=last).exists()
    ):
        last = LAST_DAY
    era = steady(epoch)

    def renew(old: _Kept | None) -> _Kept | None:
        if old and (new := _continued(old, era, players, last)):
            return new
        # Other readers wait for this one, so a long replay happens outside.
        is_long = ReplayProgress(kind, players).is_far_behind
        terms = kind.terms(players)  # First, so that a change meanwhile is noticed next time.
        return None if is_long else _Kept(reached(kind, players, last), terms)

    key = (era, kind, players, last)
    kept = renewed(key, renew, lambda x: x.reached.figures.size if x else 0)
    figures: Figures = kept.reached.figures if kept else replayed(kind, players, last)
    return figures


def _continued(old: _Kept, era: UUID | None, players: int, last: date) -> _Kept | None:
    """None unless all that has happened since is a few more games at the end."""
    figures, position, mark = old.reached
    with read_snapshot():
        if (now := LogMark.latest()) == mark:
            return old
        if not (news := mark and since(era, mark, now)) or old.unstored > MOST_GAMES_UNSTORED:
            return None
        # Nothing else that is routine can change the terms.
        is_roster_changed = any(line.code.startswith("member.") for line in news.lines)
        if is_roster_changed and figures.terms(players) != old.terms:
            return None
        theirs = [x for x in news.revisions if len(x.players) == players]
        if any(Position(x.day, x.moment, x.game) <= position for x in theirs):
            return None
        current = {x.game: x for x in news.revisions}.values()
        new = (x for x in current if len(x.players) == players and x.day <= last)
        positions = sorted(Position(x.day, x.moment, x.game) for x in new)
        seats = _seats((era, now), tuple(x.game for x in positions), figures.columns)
    games = [(at, seats[at.game]) for at in positions if at.game in seats]
    if games:
        figures = figures.copy_for({seat[0] for _position, table in games for seat in table})
    for position, table in games:
        figures.add(position, table)
    return _Kept(Reached(figures, position, now), old.terms, old.unstored + len(games))


@lru_cache(maxsize=2)
def _seats(_as_of: object, games: tuple[int, ...], columns: tuple[str, ...]) -> dict[int, Seats]:
    """Of those that count. Kept for a moment, as the ratings and the grades ask for the same."""
    results = Result.objects.filter(game__in=games).order_by("game", "seat")
    by_game = groupby(results.values_list("game", *columns), itemgetter(0))
    return {game: [seat[1:] for seat in seats] for game, seats in by_game}
