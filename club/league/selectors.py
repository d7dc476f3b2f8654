"""Which rule sets, months and days have games, so that no link leads to an empty page."""

from datetime import date

from django.db import connection
from django.db.models.expressions import RawSQL

from club.base.dates import Month
from club.ledger.models import ALL_TIME, Result, RuleSet, Total
from club.ledger.selectors import Scope


def rule_sets_played(member: int | None = None) -> list[RuleSet]:
    """Returns the rule sets with games by this member, or by anyone. The default is first."""
    totals = Total.objects.filter(month=ALL_TIME)
    if member:
        totals = totals.filter(member=member)
    return list(RuleSet.objects.filter(pk__in=totals.values("rule_set")))


def months_played(scope: Scope) -> list[Month]:
    """Returns the months with games, oldest first, ignoring the scope's dates."""
    totals = Total.objects.filter(scope.rule_sets, games__gt=0, month__gt=RawSQL("code", ()))
    following, values = totals.order_by("month").values("month")[:1].query.sql_with_params()
    # One index lookup per month. DISTINCT would read every member's total for every month.
    sql = (
        f"WITH RECURSIVE months(code) AS (SELECT {ALL_TIME} UNION ALL "
        f"SELECT ({following}) FROM months WHERE code IS NOT NULL) "
        f"SELECT code FROM months WHERE code > {ALL_TIME} ORDER BY code"
    )
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return [Month.from_code(code) for (code,) in cursor.fetchall()]


def first_day_played(scope: Scope) -> date | None:
    return _day_played(scope, "day")


def last_day_played(scope: Scope) -> date | None:
    return _day_played(scope, "-day")


def _day_played(scope: Scope, order: str) -> date | None:
    results = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
    return results.order_by(order).values_list("day", flat=True).first()
