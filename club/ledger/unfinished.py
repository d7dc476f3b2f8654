"""Play that closing a month would shut out."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from club.base.dates import Month
from club.ledger.models import Submission
from club.members.models import Club


class Unfinished(NamedTuple):
    kind: str
    sentence: str
    href: str = ""


def unfinished(month: Month, club: Club) -> Iterator[Unfinished]:
    if month.last == club.today():
        sentence = gettext("Once this month is closed, tonight’s games can’t be entered.")
        yield Unfinished("tonight", sentence)
    waiting = Submission.objects.filter(decision=None, day__range=(month.first, month.last))
    if games := waiting.count():
        sentence = ngettext(
            "%(games)s game that players sent in is still waiting.",
            "%(games)s games that players sent in are still waiting.",
            games,
        )
        yield Unfinished("waiting", sentence % {"games": games}, reverse("ledger:approve"))
