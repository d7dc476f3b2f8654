"""The players' entry link, as a decision that outlasts a restore."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from club.ledger.models import EntryLink
from club.members.decisions import Decision, Decisions, histories
from club.members.models import Change

CODES = ("link.entry_made", "link.entry_removed")
KINDS = {"entry_link": _("the players’ entry link")}


def read(lines: Sequence[Change]) -> Decisions:
    token = EntryLink.objects.values_list("token", flat=True).first()
    history = histories(lines, lambda _line: ["entry_link"])["entry_link"]
    return {"entry_link": Decision(value=token, history=history)}


def apply(decisions: Decisions) -> Iterator[str]:
    if link := decisions.get("entry_link"):
        EntryLink.objects.all().delete()
        if link.value:
            EntryLink.objects.create(token=link.value)
        yield "entry_link"
