"""Values that a process keeps in memory, within limits.

`renewed` is for figures that cost too much to work out again at each change in a club of thousands.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

MOST_BYTES = 110_000_000  # by the estimates that callers give
Kept = TypeVar("Kept")


@dataclass
class _Slot:
    lock: Lock = field(default_factory=Lock)
    value: Any = None
    size: int = 0


class Memory:
    """Readers of one key wait for the first. Nobody may modify a value, as others may hold it."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.slots: dict[Hashable, _Slot] = {}  # the one that was read longest ago first
        self._lock = Lock()

    def renewed(
        self,
        key: Hashable,
        renew: Callable[[Kept | None], Kept],
        size: Callable[[Kept], int] = lambda _value: 0,
    ) -> Kept:
        """Keeps what `renew` makes of the last value. `size` estimates the bytes."""
        with self._lock:
            slot = self.slots[key] = self.slots.pop(key, _Slot())
        with slot.lock:
            value = slot.value = renew(slot.value)
            slot.size = size(value)
        with self._lock:
            slot = self.slots.pop(key, slot)  # Whatever `renew` has read is now older.
            if slot.size <= MOST_BYTES // 2:  # A larger one would push out everything else.
                self.slots[key] = slot
            while (
                len(self.slots) > self.most or sum(x.size for x in self.slots.values()) > MOST_BYTES
            ):
                del self.slots[next(iter(self.slots))]
        return value

    def once(self, key: Hashable, compute: Callable[[], Kept]) -> Kept:
        kept: list[Kept] = self.renewed(key, lambda old: old or [compute()])
        return kept[0]

    def drop(self, keys: list[Hashable]) -> None:
        with self._lock:
            for key in keys:
                self.slots.pop(key, None)


figures = Memory(200)
_to_drop: ContextVar[list[Hashable] | None] = ContextVar("to_drop", default=None)


def renewed(
    key: Hashable, renew: Callable[[Kept | None], Kept], size: Callable[[Kept], int]
) -> Kept:
    """`Memory.renewed`, among the figures that all pages share."""
    if key not in figures.slots and (to_drop := _to_drop.get()) is not None:
        to_drop.append(key)
    return figures.renewed(key, renew, size)


@contextmanager
def briefly() -> Iterator[None]:
    """For work that goes through many periods once. What it adds is dropped when it ends."""
    added: list[Hashable] = []
    token = _to_drop.set(added)
    try:
        yield
    finally:
        _to_drop.reset(token)
        figures.drop(added)
