"""What the board shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from club.base.dates import Month
from club.league.awards.lists import AwardLists
from club.league.awards.prizes import Prize
from club.league.awards.selectors import period_prizes
from club.league.columns import Figure, StandingsColumn, keeps_marks_apart, leading_keys
from club.league.kept_lines import KeptLines
from club.league.periods import Period
from club.league.query import KINDS
from club.league.ranked_lines import RankedLines
from club.league.selectors import last_day_played, rule_sets_played
from club.league.standings import NamedStandingsRow, Shown, period_table, terms_for
from club.ledger.games import SettledGame, settled
from club.ledger.models import Result, Revision
from club.ledger.selectors import Scope
from club.members.models import Club
from club.seasons.awards import prizes
from club.seasons.following import followed, followed_until
from club.seasons.models import Competition
from club.seasons.selectors import results_filter
from club.seasons.tables import latest_table
from scoring.standings import StandingsRow

LATEST_GAMES = 24
MOST_LINES = 200  # A TV takes minutes to page through even these.
_ONE_DAY = timedelta(days=1)
_AWARDS_STAY = timedelta(days=7)


class BoardLine(NamedTuple):
    standing: NamedStandingsRow
    rank_before: int | None
    figures: list[Figure]

    @property
    def climbed(self) -> int:
        rank = self.standing.rank
        return self.rank_before - rank if rank and self.rank_before else 0


class Ranking(NamedTuple):
    title: str
    headings: list[str]  # of the figures
    lines: list[BoardLine]
    unranked: int  # how many are left out
    prizes: Sequence[Prize] = ()

    @property
    def has_movement(self) -> bool:
        return any(line.rank_before for line in self.lines)


def seasons_on_show(club: Club) -> list[Competition]:
    """Those that are running, and until the day ends, those that were finished today."""
    if not club.has_league:
        return []
    today = club.today()
    lately = Competition.objects.listed().filter(finished__at__gt=timezone.now() - 2 * _ONE_DAY)
    finished = [
        season
        for season in lately.select_related("finished")
        if season.finished and club.day_and_time(season.finished.at)[0] == today
    ]
    return [*finished, *Competition.objects.running_on(today)]


def latest_games(day: date) -> list[SettledGame]:
    return settled(
        Revision.objects.in_club().filter(day=day).in_play_order().reverse()[:LATEST_GAMES]
    )


def rankings(seasons: list[Competition], club: Club, shown: Shown, by_year: bool) -> list[Ranking]:
    """The seasons', or if they have nothing to show, the month's or the year's."""
    found = [ranking for season in seasons for ranking in _of_season(season, club, shown)]
    return found or _of_latest_period(club, shown, by_year)


def _of_latest_period(club: Club, shown: Shown, by_year: bool) -> list[Ranking]:
    """This period's for each kind of game, or until it has a game, the last one's that had."""
    today, kinds = club.today(), {rule_set.players for rule_set in rule_sets_played()}
    last_days = {n: day for n in kinds if (day := last_day_played(Scope(n, last=today)))}
    latest = max(last_days.values(), default=today)
    period = Period.year_holding(latest, club) if by_year else Period.of_month(Month.of(latest))
    titled = partial(_title, is_only_kind=len(kinds) == 1)
    tables = [
        _of_period(club, period, players, day, shown, titled(period, players))
        for players, day in sorted(last_days.items(), reverse=True)
        if day >= period.first
    ]
    awards = [
        Ranking(titled(ended, players), [], [], 0, period_prizes(ended, players, club, shown))
        for ended in _just_ended(club, latest)
        for players in sorted(last_days, reverse=True)
    ]
    return tables + [each for each in awards if each.prizes]


def _just_ended(club: Club, last_played: date) -> list[Period]:
    """An ended month or year stays until a later one has a game, and for a week at least."""
    lists, days = AwardLists(), (last_played, min(club.today() - _AWARDS_STAY, last_played))
    periods = [Period.year_holding(day, club) for day in days]
    periods += [Period.of_month(Month.of(day)) for day in days]
    return [period for period in dict.fromkeys(periods) if lists.has_ended(period, club)]


def _title(period: Period, players: int, *, is_only_kind: bool) -> str:
    return period.label if is_only_kind else f"{period.label} {KINDS[players]}"


def _of_season(season: Competition, club: Club, shown: Shown) -> list[Ranking]:
    """Movement is what the last day with games brought."""
    days = (
        Result.objects.filter(results_filter(season)).order_by("-day").values_list("day", flat=True)
    )
    now, last_day = latest_table(season, club, shown), days.first()
    before = followed_until(season.pk, last_day - _ONE_DAY) if last_day else followed(season.pk)
    teams, players = ({row.who: row for row in rows}.get for rows in (before.teams, before.rows))
    by_team = _("%(season)s: teams") % {"season": season.name}
    columns = [
        now.columns.of(key) for key in leading_keys(now.columns.ranking, now.columns.marks_apart)
    ]
    rankings = [
        _ranking(by_team, columns, now.teams, teams),
        _ranking(season.name, columns, now.rows, players)._replace(prizes=list(prizes(now))),
    ]
    return [ranking for ranking in rankings if ranking.lines]


def _ranking(
    title: str,
    columns: list[StandingsColumn],
    now: Sequence[NamedStandingsRow],
    row_before: Callable[[int], StandingsRow | None],
) -> Ranking:
    ranked = now.ranked if isinstance(now, KeptLines) else sum(bool(x.rank) for x in now)
    ranked = ranked or len(now)
    listed = now[: min(ranked, MOST_LINES)]
    were = filter(None, (row_before(each.row.who) for each in listed))
    # Before anyone has a score they are all first, and nobody has fallen from there.
    ranks = {row.who: row.rank for row in were if row.tally.games or any(row.score)}
    lines = [
        BoardLine(each, ranks.get(each.row.who), [column.figure(each.row) for column in columns])
        for each in listed
    ]
    return Ranking(title, [column.label for column in columns], lines, len(now) - ranked)


def _of_period(
    club: Club, period: Period, players: int, last_day: date, shown: Shown, title: str
) -> Ranking:
    scope, (order, minimum) = Scope(players, period.first, period.last), terms_for(period, club)
    before = RankedLines.of(replace(scope, last=last_day - _ONE_DAY), order, minimum)
    lines = RankedLines.of(scope, order, minimum, shown)
    table = period_table(lines, scope, order[0], apart := keeps_marks_apart(scope))
    return _ranking(
        title, list(table.only(leading_keys(table.ranking, apart)).columns), lines, before.row_of
    )
