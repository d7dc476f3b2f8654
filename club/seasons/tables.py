"""A season's standings with the names of its members and teams. Other apps read them here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import attrgetter

from club.league.standings import (
    MemberStanding,
    NamedStandingsRow,
    Shown,
    with_members,
)
from club.members.cache import cache_version, cached
from club.members.models import Club, Group
from club.members.roster import members_by_id
from club.members.status import in_group, rewind_to_change
from club.seasons.columns import SeasonColumns, TournamentColumns
from club.seasons.final_tables import final_table
from club.seasons.following import followed
from club.seasons.lines import SeasonLines, telling_rows
from club.seasons.models import Competition, Team
from club.seasons.selectors import table_of, tabulation
from scoring.standings import MatchDaySpan, SeasonStandings, StandingsRow, Tabulation
from scoring.standings.ranking import among


@dataclass(frozen=True)
class SeasonTable:
    season: Competition
    rows: Sequence[MemberStanding]  # best first. For a season's pages, they are `SeasonLines`
    teams: list[NamedStandingsRow]
    match_days: list[MatchDaySpan]
    after: int | None = None  # the round that it is as of, if it leaves out later ones
    whole: "SeasonTable | None" = None  # if this has only one group's rows

    @cached_property
    def columns(self) -> SeasonColumns:
        if self.whole:  # What ranks depends on everyone's results.
            return self.whole.columns
        kind = TournamentColumns if self.season.is_tournament else SeasonColumns
        return kind.of_rows(self.season, telling_rows(self.rows))

    @property
    def latest_match_day(self) -> int:
        """The number of the last in which a player has a result, or else 1."""
        lines = self.rows
        rows = (
            lines.players.rows.values() if isinstance(lines, SeasonLines) else telling_rows(lines)
        )
        return max(chain.from_iterable(map(attrgetter("match_days"), rows)), default=1)


def season_table(season: Competition, shown: Shown = lambda member: member) -> SeasonTable:
    """Returns the standings. `shown` hides names from a viewer."""
    return with_names(season, table_of(season), shown)


def with_names(
    season: Competition, table: SeasonStandings, shown: Shown = lambda member: member
) -> SeasonTable:
    members = members_by_id(row.who for row in table.rows)
    rewind_to_change(members.values(), season.finished_id)
    lines = with_members(table.rows, {who: shown(member) for who, member in members.items()})
    if season.is_tournament:  # Being a guest or staff is not why an entrant has no rank.
        lines = [
            line if line.rank else replace(line, is_guest=False, is_staff=False) for line in lines
        ]
    return SeasonTable(season, lines, _named_teams(table.teams), list(table.match_days))


def only_group(table: SeasonTable, group: Group) -> SeasonTable:
    """The players of this group, ranked among themselves."""
    if isinstance(table.rows, SeasonLines):
        return replace(table, rows=replace(table.rows, group=group.pk), whole=table)
    lines = {line.row.who: line for line in table.rows}
    rows = among((x.row for x in table.rows), in_group(group.pk, table.season.finished_id))
    return replace(table, rows=[replace(lines[row.who], row=row) for row in rows], whole=table)


def latest_table(
    season: Competition, club: Club, shown: Shown, after: int | None = None
) -> SeasonTable:
    """Like `season_table`, but cached between requests. `after` is a tournament's round."""
    if season.is_tournament:
        is_final = season.is_finished and after is None
        table = final_table(season) if is_final else latest_tabulation(season, club, after).table
        return replace(with_names(season, table, shown), after=after)
    if season.is_finished:
        final = final_table(season)
        lines = SeasonLines.of_final(season, final, shown)
        return SeasonTable(season, lines, _named_teams(final.teams), list(final.match_days))
    return current_table(season, followed(season.pk), shown)


def current_table(season: Competition, now: Tabulation, shown: Shown) -> SeasonTable:
    """A season's from the games as they are now, even if it is finished."""
    lines = SeasonLines.of(season, now, shown)
    return SeasonTable(season, lines, _named_teams(now.teams), list(now.data.match_days))


def _named_teams(rows: list[StandingsRow]) -> list[NamedStandingsRow]:
    teams = Team.objects.in_bulk([row.who for row in rows])
    return [NamedStandingsRow(row, teams[row.who].name) for row in rows]


def latest_tabulation(season: Competition, club: Club, after: int | None = None) -> Tabulation:
    """Tabulates the current games. Cached until the next write, as many open it at once."""
    if not season.is_tournament:
        return followed(season.pk)
    seasons = Competition.objects.filter(pk=season.pk)
    key = ("season", season.pk, after)
    return cached(cache_version(club), key, lambda: tabulation(seasons.get(), after))
