"""How a month that has been closed is ranked: its measures, its minimum and its guests."""

from collections.abc import Iterable, Set
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from club.base.dates import Month
from club.ledger.models import MonthClose, Total
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club, Member, entries_of
from club.members.roster import current_ids
from scoring import Refusal

ORDER_KEYS = ("rank_by", "then_by", "and_then_by")


def kept_terms(source: Club | MonthClose) -> dict[str, Any]:
    """The settings that a month takes from the club when it is first closed."""
    return {key: getattr(source, key) for key in (*ORDER_KEYS, "min_games")}


def ranking_order(source: Club | MonthClose) -> tuple[str, ...]:
    """The keys of the measure that ranks, and of those that break ties."""
    return order_in(kept_terms(source))


def order_in(settings: dict[str, Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (settings[key] for key in ORDER_KEYS))))


def stored_terms(month: Month) -> MonthClose | None:
    """Returns None for a month that was never closed, which follows the club's settings."""
    return MonthClose.objects.filter(month=month.code).first()


def members_in(month: Month) -> QuerySet[Member]:
    return Member.objects.filter(pk__in=Total.objects.filter(month=month.code).values("member"))


def unranked_in(month: Month, close: MonthClose | None) -> list[Member]:
    """The month's guests and staff, without loading everyone who played."""
    listed = Q(pk__in=_people(close.guests)) if close else Q()
    found = list(members_in(month).filter(Q(is_guest=True) | Q(is_staff=True) | listed))
    guests = guests_among(found, close) if close else {each.pk for each in found}
    return [each for each in found if each.pk in guests]


def guests_among(members: Iterable[Member], close: MonthClose) -> set[int]:
    """Returns the ids of the month's guests and staff. Someone added since has today's status.

    Of two entries that were merged since, the ranked one counts.
    """
    ranked, guests = _people(close.ranked), _people(close.guests)
    return {each.pk for each in members if each.pk in guests or not each.can_be_ranked} - ranked


def note_guests(close: MonthClose) -> None:
    """Updates `guests` and `ranked` before closing: adds newcomers, and drops those who left."""
    members = members_in(Month.from_code(close.month))
    entries = _entries({each.pk for each in members})
    known = _people([*close.ranked, *close.guests])
    new = [each for each in members if each.pk not in known]
    close.guests = sorted({*close.guests} & entries | {m.pk for m in new if not m.can_be_ranked})
    close.ranked = sorted({*close.ranked} & entries | {m.pk for m in new if m.can_be_ranked})


def change_terms(
    month: Month, by: Account | None, reason: str, *, guests: Set[int], **terms: object
) -> None:
    """Changes how a reopened month is ranked, and logs each difference. See `kept_terms`."""
    with write_transaction():
        close = stored_terms(month)
        if close is None or close.is_closed:
            sentence = gettext_noop("Only a reopened month can be ranked differently.")
            raise Refusal("bad_input", sentence)
        for key, value in terms.items():
            if (before := getattr(close, key)) != value:
                log_change(
                    "month.terms", by, reason, month=month.code, changed={key: [before, value]}
                )
                setattr(close, key, value)
        members = members_in(month)
        for pk in sorted(guests_among(members, close) ^ (guests & {m.pk for m in members})):
            code, entries = "month.guest" if pk in guests else "month.ranked", _entries({pk})
            close.guests = sorted({*close.guests} - entries | {pk} & guests)
            close.ranked = sorted({*close.ranked} - entries | {pk} - guests)
            log_change(code, by, reason, month=month.code, member=pk)
        close.save()


def _people(ids: Iterable[int]) -> set[int]:
    return set(current_ids(ids).values())


def _entries(people: Set[int]) -> set[int]:
    return set(entries_of(*people).values_list("pk", flat=True))
