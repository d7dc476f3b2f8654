"""The players' entry link and erasures, as decisions that outlast a restore."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext_lazy as _

from club.ledger.erasing import erase_again
from club.ledger.models import EntryLink
from club.ledger.redaction_log import RecordedRedactions
from club.ledger.spellings import is_former
from club.members.changes import log_change
from club.members.decisions import Decision, Decisions, histories, instant, of_kind
from club.members.models import Change, Club, Member

ERASED = "erased"
_LINK_CODES = ("link.entry_made", "link.entry_removed")
_FIRST, _AGAIN = "member.erased", "backup.erased_again"

CODES = (*_LINK_CODES, _FIRST, _AGAIN)
KINDS = {"entry_link": _("the players’ entry link"), ERASED: _("erased names")}


def read(lines: Sequence[Change]) -> Decisions:
    token = EntryLink.objects.values_list("token", flat=True).first()
    history = histories(lines, lambda line: ["entry_link"] if line.code in _LINK_CODES else [])
    return {"entry_link": Decision(value=token, history=history["entry_link"])} | _erasures()


def apply(decisions: Decisions) -> Iterator[str]:
    if link := decisions.get("entry_link"):
        EntryLink.objects.all().delete()
        if link.value:
            EntryLink.objects.create(token=link.value)
        yield "entry_link"
    done = of_kind(ERASED, _erasures())
    for at, erasure in sorted(of_kind(ERASED, decisions).items()):
        if at not in done:
            entries = frozenset(_entries_here(erasure.value["entries"]))
            erase_again(
                entries, RecordedRedactions(erasure.value["lines"]), erasure.name.splitlines()
            )
            log_change(_AGAIN, None, decided=at, erasure=erasure.value)
            yield f"{ERASED}:{at}"


def erasure_key(line: Change) -> str:
    return f"{ERASED}:{line.data.get('decided', instant(line.at))}"


def days_of_erasure() -> dict[int, tuple[date, int]]:
    """Maps each erased member to the business day of the erasure, and the last member's id then."""
    club = Club.load()
    found: dict[int, tuple[date, int]] = {}
    for at, erasure in sorted(of_kind(ERASED, _erasures()).items(), reverse=True):
        moment = datetime.fromisoformat(at)
        added = Change.objects.filter(code="member.added", at__lte=moment).order_by("pk").last()
        when = club.day_and_time(moment)[0], added.data["member"] if added else 0
        found |= dict.fromkeys(_entries_here(erasure.value["entries"]), when)
    return found


def _erasures() -> Decisions:
    lines = Change.objects.filter(code__in=(_FIRST, _AGAIN)).only("at", "data")
    return {
        erasure_key(line): Decision(value=line.data.get("erasure") or _described(line.data))
        for line in lines
    }


def _described(data: dict[str, Any]) -> dict[str, Any]:
    """Returns an erasure's entries and lines. The first release logged only the member."""
    merged = Member.objects.filter(merged_into=data["member"]).values_list("pk", "name")
    entries = data.get("entries") or [data["member"], *(pk for pk, n in merged if is_former(n))]
    return {"entries": _births(entries), "lines": data.get("lines", [])}


def _entries_here(births: dict[str, str]) -> list[int]:
    """Returns the ids that mean the same people here. Another copy may have reused them."""
    return [int(pk) for pk, born in _births(map(int, births)).items() if born == births[pk]]


def _births(members: Iterable[int]) -> dict[str, str]:
    added = Change.objects.filter(code="member.added", data__member__in=list(members))
    return {str(data["member"]): instant(at) for at, data in added.values_list("at", "data")}
