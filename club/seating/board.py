"""What the board shows."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.base.dates import Month
from club.base.templatetags.jancho import month_name
from club.league.columns import cell, heading_of, keeps_marks_apart
from club.league.played import last_day_played, rule_sets_played
from club.league.query import KINDS
from club.league.standings import Shown, standings, terms_of
from club.ledger.games import SettledGame, settled
from club.ledger.models import Result, Revision
from club.ledger.sums import Scope
from club.members.models import Club
from club.seasons.books import counting_in
from club.seasons.models import Competition
from club.seasons.tables import Standing, TeamStanding, season_table
from club.seasons.wording import marks_apart
from scoring.standings.measures import MEASURES, Measure

LATEST_GAMES = 24
_ONE_DAY = timedelta(days=1)


class Line(NamedTuple):
    rank: int | None
    rank_before: int | None
    name: str
    games: int
    figure: str
    zone: str = ""

    @property
    def climbed(self) -> int:
        return self.rank_before - self.rank if self.rank and self.rank_before else 0


class Ranking(NamedTuple):
    title: str
    heading: str  # of the figure
    lines: list[Line]

    @property
    def has_movement(self) -> bool:
        return any(line.rank_before for line in self.lines)


def latest_games(day: date) -> list[SettledGame]:
    return settled(
        Revision.objects.counted().filter(day=day).in_play_order().reverse()[:LATEST_GAMES]
    )


def rankings(seasons: list[Competition], club: Club, shown: Shown) -> list[Ranking]:
    """The seasons', or if they have nothing to show, the month's."""
    found = [ranking for season in seasons for ranking in _of_season(season, shown)]
    return found or _of_latest_month(club, shown)


def _of_latest_month(club: Club, shown: Shown) -> list[Ranking]:
    """This month's for each kind of game, or until it has a game, the last month's that had."""
    today, kinds = club.today(), {rule_set.players for rule_set in rule_sets_played()}
    last_days = {n: day for n in kinds if (day := last_day_played(Scope(n, last=today)))}
    month = Month.of(max(last_days.values(), default=today))
    return [
        _of_month(club, players, day, shown, is_only_kind=len(kinds) == 1)
        for players, day in sorted(last_days.items(), reverse=True)
        if Month.of(day) == month
    ]


def _of_season(season: Competition, shown: Shown) -> list[Ranking]:
    """Movement is what the last day with games brought."""
    days = Result.objects.filter(counting_in(season)).order_by("-day").values_list("day", flat=True)
    now, last_day = season_table(season, shown), days.first()
    before = season_table(season, until=last_day - _ONE_DAY) if last_day else now
    measure = now.ranked_by
    heading = heading_of(measure, marks_apart(season))
    by_team = _("%(season)s: teams") % {"season": season.name}
    rankings = [
        Ranking(by_team, heading, _season_lines(now.teams, before.teams, measure)),
        Ranking(season.name, heading, _season_lines(now.rows, before.rows, measure)),
    ]
    return [ranking for ranking in rankings if ranking.lines]


def _season_lines(
    now: list[Standing] | list[TeamStanding],
    before: list[Standing] | list[TeamStanding],
    measure: Measure,
) -> list[Line]:
    # Before anyone has a score they are all first, and nobody has fallen from there.
    ranks = {
        each.row.who: each.rank for each in before if each.row.tally.games or any(each.row.score)
    }
    return [
        Line(
            each.rank,
            ranks.get(each.row.who),
            each.name,
            each.row.tally.games,
            cell(measure, each.row.tally_for(measure)),
            each.row.zone,
        )
        for each in now
    ]


def _of_month(
    club: Club, players: int, last_day: date, shown: Shown, *, is_only_kind: bool
) -> Ranking:
    month = Month.of(last_day)
    scope, (rank_by, minimum) = Scope(players, month.first, month.last), terms_of(month, club)
    before = standings(replace(scope, last=last_day - _ONE_DAY), rank_by, minimum)
    ranks, measure = {row.member.pk: row.rank for row in before}, MEASURES[rank_by]
    lines = [
        Line(rank, ranks.get(member.pk), member.label, tally.games, cell(measure, tally))
        for rank, member, tally in standings(scope, rank_by, minimum, shown)
    ]
    title = month_name(month) if is_only_kind else f"{month_name(month)} {KINDS[players]}"
    return Ranking(title, heading_of(measure, keeps_marks_apart(scope)), lines)
