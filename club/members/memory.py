"""Figures that stay in memory from one change to the next, and are brought up to date when read.

Unlike `cache`, which forgets everything at each change, this is for what costs too much to work
out again in a club of thousands.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from club.members.models import Change, Club

MOST_BYTES = 110_000_000  # by the estimates that callers give
MOST_KEPT = 200
MOST_CHANGES = 1000
# What an ordinary evening logs. These change results only through revisions, and otherwise
# concern no member but the one in their `data`. After anything else, everything is read afresh.
_ROUTINE = (
    *("game.recorded", "game.corrected", "game.voided", "game.reinstated", "game.recharged"),
    *("member.added", "member.changed", "adjustment.", "tournament.clock_"),
    *("submission.", "hands.", "seating.", "evening.", "fee.", "floor.", "pocket."),
    "publishing.",
)
Kept = TypeVar("Kept")


class LogMark(NamedTuple):
    """The last line of the log that some figures take in.

    A rollback uses ids again, so the line is also known by its time.
    """

    pk: int = 0
    at: datetime | None = None

    @classmethod
    def latest(cls) -> "LogMark":
        """In SQL, as a page asks several times, and building the query is most of its cost."""
        found = Change.objects.raw("SELECT id, at FROM members_change ORDER BY id DESC LIMIT 1")
        return next((cls(line.pk, line.at) for line in found), cls())

    def routine_since(self) -> list[Change] | None:
        """This line and all later ones, or None unless the later ones are few and routine."""
        lines = list(Change.objects.filter(pk__gte=self.pk).order_by("pk")[:MOST_CHANGES])
        if not 0 < len(lines) < MOST_CHANGES or LogMark(lines[0].pk, lines[0].at) != self:
            return None
        return lines if all(line.code.startswith(_ROUTINE) for line in lines[1:]) else None


def epoch() -> UUID | None:
    """For keys: a restore renews it, and uses other ids again."""
    return Club.objects.values_list("epoch", flat=True).first()


@dataclass
class _Slot:
    lock: Lock = field(default_factory=Lock)
    value: Any = None
    size: int = 0


_slots: dict[Hashable, _Slot] = {}  # the one that was read longest ago first
_lock = Lock()
_to_drop: ContextVar[list[Hashable] | None] = ContextVar("to_drop", default=None)


def renewed(
    key: Hashable, renew: Callable[[Kept | None], Kept], size: Callable[[Kept], int]
) -> Kept:
    """Keeps what `renew` makes of the last value, which it must not modify, as others may hold it.

    `size` estimates the bytes.
    """
    with _lock:
        if key not in _slots and (to_drop := _to_drop.get()) is not None:
            to_drop.append(key)
        slot = _slots[key] = _slots.pop(key, _Slot())
    with slot.lock:
        value = slot.value = renew(slot.value)
        slot.size = size(value)
    with _lock:
        if slot.size > MOST_BYTES // 2:  # It would push out everything else.
            _slots.pop(key, None)
        while len(_slots) > MOST_KEPT or sum(x.size for x in _slots.values()) > MOST_BYTES:
            del _slots[next(iter(_slots))]
    return value


@contextmanager
def briefly() -> Iterator[None]:
    """For work that goes through many periods once. What it adds is dropped when it ends."""
    added: list[Hashable] = []
    token = _to_drop.set(added)
    try:
        yield
    finally:
        _to_drop.reset(token)
        with _lock:
            for key in added:
                _slots.pop(key, None)


def forget() -> None:
    with _lock:
        _slots.clear()
