"""Each member's tally over any run of days, at a cost that doesn't grow with the history."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import Aggregate, Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from club.base.dates import FIRST_DAY, LAST_DAY, Month
from club.ledger.models import ALL_TIME, Adjustment, PastTotal, Result, RuleSet, Total
from club.members.models import Group, current_member
from scoring.events import sum_events
from scoring.standings.past import past_tally
from scoring.standings.tally import NUMBERS, Tally

_ONE_DAY = timedelta(days=1)
HAS_PLAYED = Q(games__gt=0) | Q(past__has_key="totals")  # a `Total` of more than adjustments


@dataclass(frozen=True)
class Scope:
    """Which games count. Both days are included."""

    players: int = 4
    first: date = FIRST_DAY
    last: date = LAST_DAY
    rule_set: RuleSet | None = None
    group: Group | None = None  # the standings list only its members

    @property
    def is_all_time(self) -> bool:
        return (self.first, self.last) == (FIRST_DAY, LAST_DAY)

    @cached_property
    def rule_sets(self) -> Q:
        """A filter for results, totals, adjustments and past totals."""
        if self.rule_set:
            return Q(rule_set=self.rule_set)
        return Q(rule_set__in=RuleSet.objects.filter(players=self.players).order_by())


def tallies_by_member(scope: Scope, members: Collection[int] | None = None) -> dict[int, Tally]:
    """Returns tallies by member. Whole months come from `Total`, and other days from `Result`."""
    sums: defaultdict[int, Tally] = defaultdict(Tally)
    for who, tally in _parts(scope, members):
        sums[who] = sums[who].plus(tally) if who in sums else tally
    return {who: tally for who, tally in sums.items() if any(tally)}


def _parts(scope: Scope, members: Collection[int] | None) -> Iterator[tuple[int, Tally]]:
    chosen = scope.rule_sets & (Q() if members is None else Q(member__in=members))
    if scope.is_all_time:
        yield from _each_total(Total.objects.filter(chosen, month=ALL_TIME))
        return
    first_whole = Month.of(scope.first - _ONE_DAY).shifted(1)
    last_whole = Month.of(scope.last + _ONE_DAY).shifted(-1)
    odd_days = [(scope.first, scope.last)]
    if first_whole <= last_whole:
        months = (first_whole.code, last_whole.code)
        yield from tallies_by(Total.objects.filter(chosen, month__range=months))
        odd_days = [
            (scope.first, first_whole.first - _ONE_DAY),
            (last_whole.last + _ONE_DAY, scope.last),
        ]
    # The past totals that are in none of those months' `Total`.
    past = Q(month=ALL_TIME) if Month.of(scope.first) != Month.of(scope.last) else Q()
    for days in odd_days:
        if days[0] <= days[1]:
            yield from tallies_by(Result.objects.filter(chosen, day__range=days))
            yield from _adjusted(scope.rule_sets & Q(day__range=days), members)
            past |= Q(month__in={Month.of(day).code for day in days}, first__range=days)
    if past:
        yield from _past(scope, past, members)


def _each_total(totals: QuerySet[Total]) -> Iterator[tuple[int, Tally]]:
    """A member has one for each rule, so building a query for their sums would take longer."""
    counts = (Cast(name, TextField()) for name in ("events", "past"))
    for who, *numbers, events, past in totals.values_list("member", *NUMBERS, *counts):
        yield who, Tally._make((*numbers, _summed_counts(events), _summed_counts(past)))


class _JoinedEvents(Aggregate):
    """The rows' JSON objects with commas between, so that one query adds up whatever keys occur."""

    function = "STRING_AGG"
    template = "%(function)s(NULLIF(CAST(%(expressions)s AS TEXT), '{}'), ',')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **extra)


def tallies_by(
    rows: QuerySet[Total] | QuerySet[Result], field: str = "member"
) -> Iterator[tuple[int, Tally]]:
    """The rows added up in the database, for each value of a field."""
    sums: dict[str, Aggregate] = {f"sum_{name}": Sum(name) for name in NUMBERS}
    for name in ("events", "past") if rows.model is Total else ("events",):
        sums[f"joined_{name}"] = _JoinedEvents(name)
    for value, *columns in rows.values_list(field).annotate(**sums):
        numbers, joined = columns[: len(NUMBERS)], columns[len(NUMBERS) :]
        yield value, Tally(*numbers, *map(_summed_counts, joined))


@lru_cache(maxsize=500)
def _summed_counts(joined: str | None) -> Mapping[str, int]:
    """Cached, so that the thousands who have the same few events share one mapping."""
    return sum_events(json.loads(f"[{joined or ''}]"))


def _past(scope: Scope, chosen: Q, members: Collection[int] | None) -> Iterator[tuple[int, Tally]]:
    held = PastTotal.objects.within(scope.first, scope.last).filter(scope.rule_sets, chosen)
    rows = held.values_list(current_member(), "figures", "rule_set__players", "parts")
    for who, figures, players, parts in rows:
        if members is None or who in members:
            yield who, past_tally(figures, players, parts)


def _adjusted(chosen: Q, members: Collection[int] | None) -> Iterator[tuple[int, Tally]]:
    standing = Adjustment.objects.filter(chosen, voided=None)
    for who, total, marks in standing.values_list(current_member(), "total", "marks"):
        if members is None or who in members:
            yield who, Tally(total=total, marks=marks)
