"""Adding and voiding past totals, and finding what they would count a second time."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from club.base.bulk import BATCH
from club.base.dates import Month, check_day
from club.ledger.models import ALL_TIME, PastTotal, Result
from club.ledger.month_close import check_open
from club.ledger.totals import TotalChanges
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Change, entries_of
from scoring import Refusal
from scoring.standings.past import check_figures

ADDED, VOIDED = "past.totals_added", "past.totals_voided"


def add_totals(totals: Sequence[PastTotal], by: Account | None) -> Change:
    """Saves one table. Whether it overlaps games or other totals is the caller's question."""
    with write_transaction() as club:
        today = club.today()
        for each in totals:
            check_dates(each.first, each.last, today)
            check_figures(each.figures, each.rule_set.players)
            month = Month.of(each.first)
            each.month = month.code if each.last <= month.last else ALL_TIME
            # A period that is still running is taken to have been added up before today's games.
            each.until = min(each.last, max(each.first, today - timedelta(days=1)))
        change = log_change(ADDED, by, "", **_as_logged(totals), seal=seal_of(totals))
        for each in totals:
            each.change = change
        PastTotal.objects.bulk_create(totals, batch_size=BATCH)
        _move_totals(totals, times=1)
    return change


def void_totals(ids: Collection[int], by: Account | None) -> None:
    with write_transaction():
        found = PastTotal.objects.standing().in_bulk(ids)
        if not (totals := [found[pk] for pk in sorted(found)]):
            return
        change = log_change(VOIDED, by, **_as_logged(totals), ids=sorted(found))
        for each in totals:
            each.voided = change
        PastTotal.objects.bulk_update(totals, ["voided"], batch_size=BATCH)
        _move_totals(totals, times=-1)


def void_total(total: PastTotal, by: Account | None) -> None:
    """Voids one total, and the counts that were given for it and other evenings together."""
    wholes = PastTotal.objects.filter(
        member__in=entries_of(total.member.current_id),
        rule_set=total.rule_set,
        first__lte=total.first,
        last__gte=total.last,
    )
    void_totals([total.pk, *(each.pk for each in wholes if total.figures in each.parts)], by)


def check_dates(first: date, last: date, today: date) -> None:
    check_day(first)
    check_day(last)
    if first > today:
        raise Refusal("bad_input", gettext_noop("%(day)s has not come yet."), day=first)


def seal_of(totals: Iterable[PastTotal]) -> str:
    """A checksum of one table, which its line in the log keeps, so that a stray edit shows."""
    rows = ((x.member_id, x.rule_set_id, x.first, x.last, x.figures, x.parts) for x in totals)
    texts = sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:16]


def totals_holding(day: date, players: int, members: Iterable[int]) -> QuerySet[PastTotal]:
    """These members' past totals that may already include a game of that day."""
    return PastTotal.objects.standing().filter(
        member__in=entries_of(*members),
        rule_set__players=players,
        first__lte=day,
        until__gte=day,
        parts=[],
    )


def with_games_too(totals: Iterable[PastTotal]) -> list[PastTotal]:
    """Those totals whose member also has games in the days that the total may include."""
    alike = defaultdict(list)
    for each in (each for each in totals if not each.parts):
        alike[each.first, each.until or each.last, each.rule_set.players].append(each)
    found = []
    for (first, until, players), group in alike.items():
        results = Result.objects.filter(day__range=(first, until), rule_set__players=players)
        played = set(results.values_list("member", flat=True).distinct())
        found += [each for each in group if each.member.current_id in played]
    return found


def _as_logged(totals: Sequence[PastTotal]) -> dict[str, Any]:
    first, last = min(each.first for each in totals), max(each.last for each in totals)
    return {"count": len(totals), "first": str(first), "last": str(last)}


def _move_totals(totals: Sequence[PastTotal], times: int) -> None:
    # A year's total is in none of its months, so it changes no closed one.
    check_open(each.first for each in totals if each.month != ALL_TIME)
    changes = TotalChanges()
    for each in totals:
        changes.add_past_total(each, times)
    changes.store()
