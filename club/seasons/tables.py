"""A season's standings with the names of its members and teams. Other apps read them here."""

from dataclasses import dataclass, replace
from functools import cached_property

from club.league.standings import (
    MemberStanding,
    NamedStandingsRow,
    Shown,
    stand_in_name,
    with_members,
)
from club.members.cache import cache_version, cached
from club.members.log_marks import LogMark, epoch
from club.members.memory import renewed
from club.members.models import Club, Group
from club.members.roster import members_by_id
from club.members.status import in_group, rewind_to_change
from club.seasons.columns import SeasonColumns, TournamentColumns
from club.seasons.final_tables import final_table
from club.seasons.following import followed
from club.seasons.models import Competition, Team
from club.seasons.selectors import table_of, tabulation
from scoring.standings import MatchDaySpan, SeasonStandings, StandingsRow, Tabulation
from scoring.standings.ranking import among


@dataclass(frozen=True)
class SeasonTable:
    season: Competition
    rows: list[MemberStanding]  # best first
    teams: list[NamedStandingsRow]
    match_days: list[MatchDaySpan]
    after: int | None = None  # the round that it is as of, if it leaves out later ones

    @cached_property
    def columns(self) -> SeasonColumns:
        kind = TournamentColumns if self.season.is_tournament else SeasonColumns
        return kind.of_rows(self.season, [line.row for line in self.rows])


def season_table(season: Competition, shown: Shown = lambda member: member) -> SeasonTable:
    """Returns the standings. `shown` hides names from a viewer."""
    return with_names(season, table_of(season), shown)


def with_names(
    season: Competition, table: SeasonStandings, shown: Shown = lambda member: member
) -> SeasonTable:
    teams = Team.objects.in_bulk([row.who for row in table.teams])
    by_team = [NamedStandingsRow(row, teams[row.who].name) for row in table.teams]
    lines = with_member_names(table.rows, shown, season.finished_id)
    if season.is_tournament:  # Being a guest or staff is not why an entrant has no rank.
        lines = [
            line if line.rank else replace(line, is_guest=False, is_staff=False) for line in lines
        ]
    return SeasonTable(season, lines, by_team, list(table.match_days))


def with_member_names(
    rows: list[StandingsRow], shown: Shown, at_change: int | None = None
) -> list[MemberStanding]:
    members = members_by_id(row.who for row in rows)
    rewind_to_change(members.values(), at_change)
    return with_members(rows, {who: shown(member) for who, member in members.items()})


def only_group(season: Competition, table: SeasonStandings, group: Group | None) -> SeasonStandings:
    """The players of this group, ranked among themselves. With None, the table as it is."""
    if group is None:
        return table
    return table._replace(rows=among(table.rows, in_group(group.pk, season.finished_id)))


def group_table(season: Competition, club: Club, shown: Shown, group: Group) -> SeasonTable:
    """`latest_table` for one group's players, with no teams."""
    table = final_table(season) if season.is_finished else latest_tabulation(season, club).table
    return with_names(season, only_group(season, table._replace(teams=[]), group), shown)


def latest_table(
    season: Competition, club: Club, shown: Shown, after: int | None = None
) -> SeasonTable:
    """Like `season_table`, but cached between requests. `after` is a tournament's round."""
    if season.is_finished and after is None:
        return replace(_final_with_names(season, shown), season=season)
    table = latest_tabulation(season, club, after).table
    return replace(with_names(season, table, shown), after=after)


def _final_with_names(season: Competition, shown: Shown) -> SeasonTable:
    """Kept, since the games of later evenings change no name, and it may have thousands."""

    def renew(old: tuple[LogMark, SeasonTable] | None) -> tuple[LogMark, SeasonTable]:
        mark, lines = LogMark.latest(), old and old[0].routine_since()
        if old and lines and not any(line.code.startswith("member.") for line in lines[1:]):
            return mark, old[1]
        return mark, with_names(season, final_table(season), shown)

    key = (epoch(), "named", season.finished_id, stand_in_name(shown))
    return renewed(key, renew, lambda kept: 2000 * len(kept[1].rows))[1]


def latest_tabulation(season: Competition, club: Club, after: int | None = None) -> Tabulation:
    """Tabulates the current games. Cached until the next write, as many open it at once."""
    if not season.is_tournament:
        return followed(season.pk)
    seasons = Competition.objects.filter(pk=season.pk)
    key = ("season", season.pk, after)
    return cached(cache_version(club), key, lambda: tabulation(seasons.get(), after))
