"""Asking each app whether what it derives follows from what was entered."""

from collections.abc import Iterator

from club.base import hooks
from club.ledger.audit import Fault
from club.members.journal import writing
from club.members.models import Account


def faults() -> Iterator[Fault]:
    for audit in hooks.AUDITS:
        yield from audit.faults()


def rebuild(by: Account | None) -> None:
    with writing():
        for audit in hooks.AUDITS:
            audit.rebuild(by)
