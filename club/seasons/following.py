"""A season's tabulation, kept in memory. A further game works out only its players' rows again."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from club.base.database import read_snapshot
from club.league.checkpoints import Position, first_changed
from club.ledger.models import MOMENT, Result, Revision
from club.members.log_marks import EVENING, LogMark, epoch
from club.members.memory import renewed
from club.members.models import Change
from club.seasons.models import Competition
from club.seasons.selectors import (
    Inheritance,
    inheritance,
    results_filter,
    season_data,
    season_games,
    sources_of,
    tabulation,
)
from scoring.standings import SeasonData, Tabulation, tabulate
from scoring.standings.crediting import in_season
from scoring.standings.season_data import with_games

_BYTES_FOR_A_SEAT, _BYTES_FOR_A_ROW = 180, 900


class _Kept(NamedTuple):
    tabulation: Tabulation
    inherited: Inheritance
    mark: LogMark
    last_game: Position


def followed(pk: int) -> Tabulation:
    """What `tabulation` gives for this season."""

    def renew(old: _Kept | None) -> _Kept:
        with read_snapshot():
            if old and old.mark == LogMark.latest():
                return old
            season = Competition.objects.get(pk=pk)
            lines = old and old.mark.routine_since((*EVENING, "member.changed"))
            inherited = old.inherited if old and lines and _is_settled(season) else None
            inherited = inherited or inheritance(season)
            now = old and lines and _continued(old, lines[1:], season, inherited)
            results = Result.objects.filter(results_filter(season)).annotate(moment=MOMENT)
            last = results.order_by("-day", "-moment", "-game").values_list(*Position._fields)
            position = Position(*last.first() or ())
            return _Kept(now or tabulation(season), inherited, LogMark.latest(), position)

    key = (epoch(), "season", pk)
    return renewed(key, renew, lambda kept: _size(kept.tabulation)).tabulation


def followed_until(pk: int, day: date) -> Tabulation:
    """Without the results after that day."""
    data = followed(pk).data.until(day)

    def renew(old: tuple[SeasonData, Tabulation] | None) -> tuple[SeasonData, Tabulation]:
        return data, old[1] if old and _is_alike(old[0], data) else tabulate(data)

    key = (epoch(), "until", pk)
    return renewed(key, renew, lambda kept: _BYTES_FOR_A_ROW * len(kept[1].unranked))[1]


def _is_alike(old: SeasonData, new: SeasonData) -> bool:
    """Whether they differ at most in guests who have no result in them, as tonight's walk-ins."""
    guests = old.terms.guests ^ new.terms.guests
    if guests and not guests.isdisjoint(_named_in(new)):
        return False
    return replace(old, terms=replace(old.terms, guests=new.terms.guests)) == new


def _named_in(data: SeasonData) -> Iterator[int | None]:
    yield from data.carried
    for each in data.played:
        yield from (each.player, each.stands_in_for)


def _size(kept: Tabulation) -> int:
    return _BYTES_FOR_A_SEAT * len(kept.data.played) + _BYTES_FOR_A_ROW * len(kept.unranked)


def _is_settled(stage: Competition) -> bool:
    """Whether no game can change what it takes from earlier stages."""
    return not stage.follows or all(each.is_finished for each, _zone in sources_of(stage))


def _continued(
    old: _Kept, lines: list[Change], season: Competition, inherited: Inheritance
) -> Tabulation | None:
    """None unless all that has happened since is a few more games at the end."""
    changed = first_changed(season.players, old.mark.pk)
    if changed and changed <= old.last_game:
        return None
    games = Revision.objects.filter(change__gt=old.mark.pk).values_list("game", flat=True)
    results = Result.objects.filter(results_filter(season), game__in=list(games))
    before = old.tabulation.data
    added = list(season_games(results))
    data = season_data(
        season, inherited, lambda terms: with_games(before.played, in_season(added, terms))
    )
    # Guests who were added since have no earlier game.
    new = {line.data["member"] for line in lines if line.code == "member.added"}
    if replace(before.terms, guests=before.terms.guests | new & data.terms.guests) != data.terms:
        return None
    return old.tabulation.continued(data, added)
