"""A season's tabulation, kept in memory. A further game works out only its players' rows again."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from club.base.database import read_snapshot
from club.league.checkpoints import Position, first_changed
from club.ledger.models import MOMENT, Result, Revision
from club.members.log_marks import EVENING, LogMark, epoch
from club.members.memory import renewed
from club.seasons.models import Competition
from club.seasons.selectors import results_filter, season_data, season_games, tabulation
from scoring.standings import SeasonData, Tabulation, tabulate
from scoring.standings.crediting import in_season
from scoring.standings.season_data import with_games

_BYTES_FOR_A_SEAT = 450


class _Kept(NamedTuple):
    tabulation: Tabulation
    mark: LogMark
    last_game: Position


def followed(pk: int) -> Tabulation:
    """What `tabulation` gives for this season."""

    def renew(old: _Kept | None) -> _Kept:
        with read_snapshot():
            if old and old.mark == LogMark.latest():
                return old
            season = Competition.objects.get(pk=pk)
            now = (old and _continued(old, season)) or tabulation(season)
            results = Result.objects.filter(results_filter(season)).annotate(moment=MOMENT)
            last = results.order_by("-day", "-moment", "-game").values_list(*Position._fields)
            return _Kept(now, LogMark.latest(), Position(*last.first() or ()))

    key = (epoch(), "season", pk)
    kept = renewed(key, renew, lambda x: _BYTES_FOR_A_SEAT * len(x.tabulation.data.played))
    return kept.tabulation


def followed_until(pk: int, day: date) -> Tabulation:
    """Without the results after that day."""
    data = followed(pk).data.until(day)

    def renew(old: tuple[SeasonData, Tabulation] | None) -> tuple[SeasonData, Tabulation]:
        return old if old and old[0] == data else (data, tabulate(data))

    return renewed((epoch(), "until", pk), renew, lambda _kept: 50 * len(data.played))[1]


def _continued(old: _Kept, season: Competition) -> Tabulation | None:
    """None unless all that has happened since is a few more games at the end."""
    if not old.mark.routine_since(EVENING):
        return None
    changed = first_changed(season.players, old.mark.pk)
    if changed and changed <= old.last_game:
        return None
    games = Revision.objects.filter(change__gt=old.mark.pk).values_list("game", flat=True)
    results = Result.objects.filter(results_filter(season), game__in=list(games))
    before = old.tabulation.data
    added = list(season_games(results))
    data = season_data(season, lambda terms: with_games(before.played, in_season(added, terms)))
    # Guests who were added since have no earlier game.
    if replace(before.terms, guests=data.terms.guests) != data.terms:
        return None
    return old.tabulation.continued(data, added)
