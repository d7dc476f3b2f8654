"""The leaders' running totals over a period, on one chart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.dates import Month, show_time
from club.base.templatetags.jancho import day_name, month_name
from club.league.chart import Line, lines_of
from club.league.columns import cell
from club.league.played import months_played
from club.league.standings import MemberStanding
from club.ledger.models import PLAY_ORDER, Adjustment, Result, Total
from club.ledger.sums import Scope, tallies_by_member
from club.members.models import Member, current_member
from scoring.standings.measures import MEASURES

LEADERS = 6
MOST_MONTHS_BY_DAY = 3
Move = tuple[date, int, int]  # a day, a member, and what they gained


class Step(NamedTuple):
    label: str
    gains: Counter[int]


class Runner(NamedTuple):
    rank: int | None
    name: str
    href: str
    end: str
    line: Line


class Race(NamedTuple):
    by: str
    first: str
    last: str
    runners: list[Runner]


def race(rows: list[MemberStanding], scope: Scope, key: str, me: Member | None) -> Race | None:
    """`key` is total or marks. Whoever is looking runs too."""
    if not (rows := rows[:LEADERS] + [row for row in rows[LEADERS:] if row.member == me]):
        return None
    by, steps = _steps([row.member.pk for row in rows], scope, key)
    sums = [list(accumulate((s.gains[row.member.pk] for s in steps), initial=0)) for row in rows]
    runners = [
        Runner(x.rank, x.name, _page_of(x.member, scope), cell(MEASURES[key], x.tally), line)
        for x, line in zip(rows, lines_of(key, sums), strict=True)
    ]
    return Race(by, steps[0].label, steps[-1].label, runners)


def _page_of(member: Member, scope: Scope) -> str:
    return reverse("league:member", args=[member.pk], query={"players": scope.players})


def _steps(members: Sequence[int], scope: Scope, key: str) -> tuple[str, list[Step]]:
    if scope.first == scope.last:
        return _("Game by game"), list(_by_game(members, scope, key))
    months = [m for m in months_played(scope) if m.last >= scope.first and m.first <= scope.last]
    if len(months) <= MOST_MONTHS_BY_DAY:
        return _("Day by day"), _by_day(members, scope, key)
    return _("Month by month"), _by_month(members, scope, key)


def _by_game(members: Sequence[int], scope: Scope, key: str) -> Iterator[Step]:
    games: dict[int, Step] = {}
    results = _results(members, scope).order_by(*PLAY_ORDER)
    for game, time, member, gain in results.values_list("game", "time", "member", key):
        games.setdefault(game, Step(show_time(time), Counter())).gains[member] += gain
    yield from games.values()
    if adjusted := _gathered(_adjustments(members, scope, key)):
        yield Step(_("Adjustments"), adjusted[scope.first])


def _by_day(members: Sequence[int], scope: Scope, key: str) -> list[Step]:
    played = _results(members, scope).values_list("day", "member").annotate(Sum(key))
    days = _gathered([*played, *_adjustments(members, scope, key)])
    return [Step(day_name(day), days[day]) for day in sorted(days)]


def _by_month(members: Sequence[int], scope: Scope, key: str) -> list[Step]:
    """Whole months come from their totals, and the odd days at either end from results."""
    first, last = Month.of(scope.first), Month.of(scope.last)
    between = Total.objects.filter(scope.rule_sets, month__gt=first.code, month__lt=last.code)
    totals = between.filter(member__in=members).values_list("month", "member", key)
    moves = [(Month.from_code(code).first, member, gain) for code, member, gain in totals]
    for end in (replace(scope, last=first.last), replace(scope, first=last.first)):
        tallies = tallies_by_member(end)
        moves += [(end.first, pk, getattr(tallies[pk], key)) for pk in members if pk in tallies]
    months = _gathered(moves)
    return [Step(month_name(Month.of(day)), months[day]) for day in sorted(months)]


def _results(members: Sequence[int], scope: Scope) -> QuerySet[Result]:
    days = scope.first, scope.last
    return Result.objects.filter(scope.rule_sets, member__in=members, day__range=days)


def _adjustments(members: Sequence[int], scope: Scope, key: str) -> list[Move]:
    days = scope.first, scope.last
    standing = Adjustment.objects.filter(scope.rule_sets, day__range=days, voided=None)
    moves = standing.values_list("day", current_member(), key)
    return [move for move in moves if move[1] in members]


def _gathered(moves: Iterable[Move]) -> dict[date, Counter[int]]:
    days: defaultdict[date, Counter[int]] = defaultdict(Counter)
    for day, member, gain in moves:
        days[day][member] += gain
    return days
