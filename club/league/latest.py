"""Replayed figures, kept in memory. Reading a checkpoint costs more the more members there are."""

from datetime import date
from typing import NamedTuple

from club.base.database import read_snapshot
from club.base.dates import LAST_DAY
from club.league.checkpoints import (
    Figures,
    Reached,
    ReplayProgress,
    first_changed,
    games_after,
    reached,
    replayed,
)
from club.ledger.models import Result
from club.ledger.selectors import Scope
from club.members.memory import LogMark, epoch, renewed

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

    def renew(old: _Kept | None) -> _Kept | None:
        if old and (new := _continued(old, players, last)):
            return new
        # Other readers wait for this one, so a long replay happens outside.
        is_long = ReplayProgress(kind, players).is_far_behind
        terms = kind.terms(players)  # First, so that a change meanwhile is noticed next time.
        return None if is_long else _Kept(reached(kind, players, last), terms)

    key = (epoch(), kind, players, last)
    kept = renewed(key, renew, lambda x: x.reached.figures.size if x else 0)
    figures: Figures = kept.reached.figures if kept else replayed(kind, players, last)
    return figures


def _continued(old: _Kept, players: int, last: date) -> _Kept | None:
    """None unless all that has happened since is a few more games at the end."""
    figures, position, mark = old.reached
    with read_snapshot():
        if (now := LogMark.latest()) == mark:
            return old
        if mark is None or mark.routine_since() is None or old.unstored > MOST_GAMES_UNSTORED:
            return None
        if figures.terms(players) != old.terms:
            return None
        changed = first_changed(players, mark.pk)
        if changed and changed <= position:
            return None
        is_untouched = changed is None or changed.day > last
        games = [] if is_untouched else list(games_after(position, players, figures.columns, last))
    if games:
        figures = figures.copy_for({seat[0] for _position, seats in games for seat in seats})
    for position, seats in games:
        figures.add(position, seats)
    return _Kept(Reached(figures, position, now), old.terms, old.unstored + len(games))
