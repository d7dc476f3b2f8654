"""Proving that the stored records follow from the results."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.insights.records import RecordBook
from club.league.audit import forget, replay_faults
from club.ledger.audit import Fault
from club.members.models import Account


def faults() -> Iterator[Fault]:
    sentence = _("The stored %(players)s-player records are wrong from %(day)s on.")
    return replay_faults(RecordBook, sentence)


def rebuild(by: Account | None) -> None:
    forget(RecordBook)
