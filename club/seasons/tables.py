"""A season's tables, with their people and teams. This is what other apps read.

season_table(season)                the stored table of a finished season, or else today's
season_table(season, until=day)     as it stood at the end of a day
tabulation(season).after(day, {member id: Tally}).rows
                                    with an imagined game added; no query after the first call
teams_on(season, day), team_mates(day)
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from club.league.standings import MemberStanding, Shown, Standing, with_members
from club.members.models import Club
from club.members.roster import members_by_id
from club.members.stamps import shared, stamp
from club.seasons.books import read_book, spells_in
from club.seasons.columns import SeasonColumns
from club.seasons.final_tables import final_table
from club.seasons.models import Competition, Membership, Team
from scoring.standings import Book, MatchDay, Row, Table, Tabulation, tabulate
from scoring.standings.tables import carried_from


@dataclass(frozen=True)
class SeasonTable:
    season: Competition
    rows: list[MemberStanding]  # best first
    teams: list[Standing]
    match_days: list[MatchDay]

    @cached_property
    def columns(self) -> SeasonColumns:
        return SeasonColumns.of_rows(self.season, [line.row for line in self.rows])


def season_table(
    season: Competition, shown: Shown = lambda member: member, until: date | None = None
) -> SeasonTable:
    """For a viewer, `shown` is `partial(as_seen, request)`."""
    table = tabulate(book_of(season).until(until)).table if until else table_of(season)
    return with_names(season, table, shown)


def with_names(
    season: Competition, table: Table, shown: Shown = lambda member: member
) -> SeasonTable:
    teams = Team.objects.in_bulk([row.who for row in table.teams])
    by_team = [Standing(row, teams[row.who].name) for row in table.teams]
    return SeasonTable(season, named(table.rows, shown), by_team, list(table.match_days))


def named(rows: list[Row], shown: Shown) -> list[MemberStanding]:
    members = members_by_id(row.who for row in rows)
    return with_members(rows, {who: shown(member) for who, member in members.items()})


def table_of(season: Competition) -> Table:
    return final_table(season) if season.is_finished else tabulation(season).table


def tabulation(season: Competition) -> Tabulation:
    """From the games as they are now, even for a finished season."""
    return tabulate(book_of(season))


def latest_table(season: Competition, club: Club, shown: Shown) -> SeasonTable:
    """`season_table` for a request, which shares the work of those before it."""
    table = table_of(season) if season.is_finished else latest_tabulation(season, club).table
    return with_names(season, table, shown)


def latest_tabulation(season: Competition, club: Club) -> Tabulation:
    """The same, but kept until the next write: a whole room opens one table after a game."""
    seasons = Competition.objects.filter(pk=season.pk)
    return shared(stamp(club), ("season", season.pk), lambda: tabulation(seasons.get()))


def book_of(season: Competition) -> Book:
    if season.follows is None or season.carry == Competition.Carry.NONE:
        return read_book(season, {}, {})
    before = table_of(season.follows)
    carried = (carried_from(rows, season.carry) for rows in (before.rows, before.teams))
    return read_book(season, *carried)


def teams_on(season: Competition, day: date) -> dict[int, Team]:
    """By member id."""
    teams: Mapping[int, Team] = season.teams.in_bulk()
    spells = spells_in(Membership.objects.filter(team__season=season))
    return {
        each.player: teams[each.team] for each in spells[::-1] if each.first <= day <= each.last
    }


def team_mates(day: date) -> list[set[int]]:
    """The member ids of each team of every season that is running."""
    teams: dict[int, set[int]] = {}
    running = Membership.objects.filter(team__season__in=Competition.objects.running_on(day))
    for spell in spells_in(running):
        if spell.first <= day <= spell.last:
            teams.setdefault(spell.team, set()).add(spell.player)
    return list(teams.values())
