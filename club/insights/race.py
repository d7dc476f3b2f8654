"""The leaders' running totals over a period or a season, on one chart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple, TypeVar, cast

from django.db.models import Q, Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.dates import Month, show_time
from club.league.chart import ChartSeries, LineChart, date_labels, running_totals
from club.league.columns import measure_html
from club.league.kept_lines import KeptLines
from club.league.selectors import months_played
from club.league.standings import MemberStanding, NamedStandingsRow, lines_of
from club.ledger.models import ALL_TIME, PLAY_ORDER, Adjustment, PastTotal, Result, Total
from club.ledger.selectors import Scope, tallies_by_member
from club.members.models import Member, current_member, entries_of
from club.seasons.models import Competition
from scoring.standings import Tabulation
from scoring.standings.measures import MEASURES

LEADERS = 6
MOST_MONTHS_BY_DAY = 3
Move = tuple[date, int, int]  # a day, a member, and what they gained
Listed = TypeVar("Listed", bound=NamedStandingsRow)
Gains = tuple[str, Counter[int]]  # a game's, a day's or a month's label, and what each gained


class Race(NamedTuple):
    measure: str  # its heading
    by_player: LineChart
    by_team: LineChart | None = None


def period_race(
    lines: Sequence[MemberStanding], scope: Scope, key: str, me: Member | None, query: str = ""
) -> tuple[str, LineChart | None]:
    """Returns a caption such as “Day by day”, and the chart. `key` is total or marks.

    `query` ends the links to members' pages.
    """
    if not (lines := _leaders(lines, me)):
        return "", None
    by, steps = _steps([line.row.who for line in lines], scope, key)
    series = []
    for line in lines:
        sums = accumulate((gains[line.row.who] for _label, gains in steps), initial=0)
        page = reverse("league:member", args=[line.row.who]) + query
        series.append(_series(line, list(sums), key, page))
    return by, running_totals(key, series, [label for label, _gains in steps])


def season_race(
    lines: Sequence[NamedStandingsRow],
    now: Tabulation,
    season: Competition,
    key: str,
    me: Member | None,
) -> LineChart | None:
    """Charts players or teams as the season counts them: with carry, substitutes and best games."""
    if key != now.data.terms.best_by:
        lines = _by_sum(lines, key, me)
    lines = _leaders(lines, me)
    of_players = all(isinstance(line, MemberStanding) for line in lines)
    scores = [dict((now.progress if of_players else now.team_progress)(x.row.who)) for x in lines]
    if not (days := sorted({day for own in scores for day in own})):
        return None
    series = []
    for line, own in zip(lines, scores, strict=True):
        held = [line.row.carried]
        for day in days:
            held.append(own.get(day, held[-1]))
        page = f"{season.get_absolute_url()}#team-{line.row.who}"
        page = reverse("seasons:player", args=[season.pk, line.row.who]) if of_players else page
        series.append(_series(line, [getattr(score, key) for score in held], key, page))
    return running_totals(key, series, date_labels(days))


def _by_sum(
    lines: Sequence[NamedStandingsRow], key: str, me: Member | None
) -> list[NamedStandingsRow]:
    """In the order of a sum that doesn't rank. Of thousands, only those that `_leaders` needs."""
    if isinstance(lines, KeptLines):
        row_of = lines.figures_of
        top = nlargest(LEADERS, lines.ids(), key=lambda who: getattr(row_of(who).score, key))
        return list(lines.lines_of([*top, me.pk] if me else top).values())
    return sorted(lines, key=lambda line: -getattr(line.row.score, key))


def _leaders(lines: Sequence[Listed], me: Member | None) -> list[Listed]:
    """Returns the top rows, and the viewer's own if it is further down."""
    top, own = lines[:LEADERS], lines_of(lines, [me.pk] if me else []).values()
    return [*top, *(cast(Listed, x) for x in own if isinstance(x, MemberStanding) and x not in top)]


def _series(line: NamedStandingsRow, values: list[int], key: str, page: str) -> ChartSeries:
    end = measure_html(MEASURES[key], line.row.tally_for(MEASURES[key]))
    return ChartSeries(values, end, line.name, page, line.rank or "–")


def _steps(members: Sequence[int], scope: Scope, key: str) -> tuple[str, list[Gains]]:
    months = [m for m in months_played(scope) if m.last >= scope.first and m.first <= scope.last]
    if len(months) > MOST_MONTHS_BY_DAY:
        moves = _by_month(members, scope, key) + _past(members, scope, key, month=ALL_TIME)
        moves = [(day.replace(day=1), member, gain) for day, member, gain in moves]
        return _("Month by month"), _gathered(moves, partial(date_labels, by_month=True))
    days = Q(scope.rule_sets, day__range=(scope.first, scope.last))
    results = Result.objects.filter(days, member__in=members)
    adjustments = Adjustment.objects.filter(days, voided=None)
    adjusted = [m for m in adjustments.values_list("day", current_member(), key) if m[1] in members]
    past = _past(members, scope, key)
    if scope.first < scope.last:
        played = results.values_list("day", "member").annotate(Sum(key))
        return _("Day by day"), _gathered([*played, *adjusted, *past], date_labels)
    games: dict[int, Gains] = {}
    seats = results.order_by(*PLAY_ORDER).values_list("game", "time", "member", key)
    for game, time, member, gain in seats:
        games.setdefault(game, (show_time(time), Counter()))[1][member] += gain
    steps = [*_gathered(past, lambda _days: [_("Past totals")]), *games.values()]
    return _("Game by game"), steps + _gathered(adjusted, lambda _days: [_("Adjustments")])


def _past(members: Sequence[int], scope: Scope, key: str, **chosen: int) -> list[Move]:
    held = PastTotal.objects.within(scope.first, scope.last).filter(scope.rule_sets, **chosen)
    return [
        (each.until, each.member.current_id, getattr(each.tally, key))
        for each in held.filter(member__in=entries_of(*members))
    ]


def _by_month(members: Sequence[int], scope: Scope, key: str) -> list[Move]:
    """Whole months come from their totals, and the odd days at either end from results."""
    first, last = Month.of(scope.first), Month.of(scope.last)
    between = Total.objects.filter(scope.rule_sets, month__gt=first.code, month__lt=last.code)
    totals = between.filter(member__in=members).values_list("month", "member", key)
    moves = [(Month.from_code(code).first, member, gain) for code, member, gain in totals]
    for end in (replace(scope, last=first.last), replace(scope, first=last.first)):
        tallies = tallies_by_member(end, members)
        moves += [(end.first, pk, getattr(tallies[pk], key)) for pk in members if pk in tallies]
    return moves


def _gathered(moves: Iterable[Move], labels: Callable[[list[date]], list[str]]) -> list[Gains]:
    days: defaultdict[date, Counter[int]] = defaultdict(Counter)
    for day, member, gain in moves:
        days[day][member] += gain
    in_order = sorted(days)
    return [(label, days[day]) for day, label in zip(in_order, labels(in_order), strict=False)]
