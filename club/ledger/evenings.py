"""The days on which the club played, with their notes and room bills."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min

from club.base.text import check_line
from club.ledger.models import MAX_NOTE, Evening, Result
from club.ledger.month_close import check_open
from club.members.changes import log_change, write_transaction
from club.members.models import Account

_BILL_FIELDS = {"bill", "is_by_games", "round_up_to", "exempt"}


class EveningSummary(NamedTuple):
    day: date
    people: int
    games: int
    note: str


def evening_on(day: date) -> Evening:
    """Returns an unsaved one for a day that has no note or bill."""
    return Evening.objects.filter(day=day).first() or Evening(day=day)


def save_evening(day: date, by: Account | None, **values: Any) -> None:
    check_line(values.get("note", ""), "note", MAX_NOTE)
    with write_transaction():
        evening = evening_on(day)
        changed = {key for key, value in values.items() if getattr(evening, key) != value}
        if changed & _BILL_FIELDS and (evening.bill or values.get("bill")):
            check_open([day])
            log_change("evening.billed", by, day=str(day), bill=values.get("bill") or 0)
        if "note" in changed:
            log_change("evening.noted", by, day=str(day))
        if changed:
            Evening.objects.update_or_create(day=day, defaults=values)


def evenings_before(day: date, most: int) -> list[EveningSummary]:
    """The latest days before `day` that have a game or a note, the newest first."""
    played = Result.everything.filter(day__lt=day).order_by("-day").values_list("day", flat=True)
    noted = Evening.objects.filter(day__lt=day).exclude(note="").order_by("-day")
    notes = dict(noted.values_list("day", "note")[:most])
    days = sorted({*played.distinct()[:most], *notes}, reverse=True)[:most]
    by_day = Result.everything.filter(day__in=days).values_list("day")
    counted = by_day.annotate(
        people=Count("member", distinct=True), count=Count("game", distinct=True)
    )
    counts = {each: (people, games) for each, people, games in counted}
    return [EveningSummary(each, *counts.get(each, (0, 0)), notes.get(each, "")) for each in days]


def neighbours(day: date, today: date) -> tuple[date | None, date | None]:
    """The nearest days with games before and after this one. Today follows the last."""
    before = Result.everything.filter(day__lt=day).aggregate(found=Max("day"))["found"]
    after = Result.everything.filter(day__gt=day).aggregate(found=Min("day"))["found"]
    return before, after or (today if day < today else None)
