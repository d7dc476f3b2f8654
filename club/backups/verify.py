"""Checking and rebuilding every app's derived data, such as results and totals."""

from collections.abc import Iterator

from club.base import hooks
from club.ledger.verify import Fault
from club.members.changes import write_transaction
from club.members.models import Account


def faults() -> Iterator[Fault]:
    for audit in hooks.AUDITS:
        yield from audit.faults()


def rebuild(by: Account | None) -> None:
    with write_transaction():
        for audit in hooks.AUDITS:
            audit.rebuild(by)
