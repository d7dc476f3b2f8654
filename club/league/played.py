"""What has been played and when, so that no switch or step leads to an empty page."""

from datetime import date

from club.base.dates import Month
from club.ledger.models import ALL_TIME, Result, RuleSet, Total
from club.ledger.sums import Scope


def rule_sets_played(member: int | None = None) -> list[RuleSet]:
    """The default comes first."""
    totals = Total.objects.filter(month=ALL_TIME)
    if member:
        totals = totals.filter(member=member)
    return list(RuleSet.objects.filter(pk__in=totals.values("rule_set")))


def months_played(scope: Scope) -> list[Month]:
    """Oldest first, whatever the scope's days."""
    totals = Total.objects.filter(scope.rule_sets, month__gt=ALL_TIME, games__gt=0)
    codes = totals.order_by("month").values_list("month", flat=True).distinct()
    return [Month.from_code(code) for code in codes]


def first_day_played(scope: Scope) -> date | None:
    return _day_played(scope, "day")


def last_day_played(scope: Scope) -> date | None:
    return _day_played(scope, "-day")


def _day_played(scope: Scope, order: str) -> date | None:
    results = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
    return results.order_by(order).values_list("day", flat=True).first()
