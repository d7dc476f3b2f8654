"""Reading every app's decisions from this thread's database, and applying decisions to it."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from django.db import DatabaseError

from club.backups import tables
from club.base import hooks
from club.base.database import read_snapshot
from club.members.changes import log_change, write_transaction
from club.members.decisions import KEPT, Decisions, merged
from club.members.models import Change


@cache
def codes() -> set[str]:
    return {code for app in hooks.PRIVACY for code in app.CODES}


def kinds() -> dict[str, str]:
    return {k: str(words) for app in hooks.PRIVACY for k, words in app.KINDS.items()}


def read() -> Decisions:
    """Returns every decision that can be read: the database may be damaged, or empty."""
    found: Decisions = {}
    for app in hooks.PRIVACY:
        with suppress(DatabaseError), read_snapshot():
            lines = Change.objects.filter(code__in=[KEPT, *app.CODES]).order_by("pk")
            found |= app.read(list(lines.only("at", "code", "data")))
    return found


def read_backup(file: Path) -> Decisions:
    with tables.opened_to_read(file) as backup, tables.as_default(backup):
        return read()


def lacking(decisions: Decisions, held: Decisions) -> Decisions:
    """The decisions that are missing from `held`, or that override the one there."""
    standing = merged(decisions, held)
    return {
        key: each
        for key, each in standing.items()
        if key not in held or (each.value, each.history) != (held[key].value, held[key].history)
    }


def apply(decisions: Decisions) -> set[str]:
    """Applies the decisions, and returns the kinds in which the database differed."""
    with write_transaction():
        held = read()
        wanted = lacking(decisions, held)
        taken = [key for app in hooks.PRIVACY for key in app.apply(wanted)]
        if taken:
            log_change(KEPT, None, histories={key: wanted[key].history for key in taken})
    changed = (key for key in taken if key not in held or held[key].value != wanted[key].value)
    return {key.partition(":")[0] for key in changed}
