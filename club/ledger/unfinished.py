"""Warnings about games that could not be recorded once a month or a season is closed."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import ngettext

from club.ledger.models import Submission
from club.members.models import Club


class Unfinished(NamedTuple):
    kind: str
    sentence: str
    href: str = ""


def is_unwarned(warnings: Iterable[Unfinished], posted: QueryDict) -> bool:
    """Whether a game has begun, or been sent in, since the page with the warnings was opened."""
    return not {each.kind for each in warnings} <= set(posted.getlist("warned"))


def unfinished(first: date, last: date, club: Club) -> Iterator[Unfinished]:
    waiting = Submission.objects.filter(decision=None, day__range=(first, last))
    if games := waiting.count():
        sentence = ngettext(
            "%(games)s game that players sent in is still waiting.",
            "%(games)s games that players sent in are still waiting.",
            games,
        )
        yield Unfinished("waiting", sentence % {"games": games}, reverse("ledger:approve"))
