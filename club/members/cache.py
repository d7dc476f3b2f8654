"""An in-memory cache that lasts until the next logged change, shared by all viewers."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from django.utils.translation import get_language

from club.members.memory import LogMark
from club.members.models import Club

_MAX_ENTRIES, _MAX_IN_A_BATCH = 32, 4
Answer = TypeVar("Answer")
_of_batch: ContextVar[dict[Hashable, Any] | None] = ContextVar("of_batch", default=None)


def cache_version(club: Club) -> str:
    """Returns a text that changes with each logged change, each restore and each business day.

    A restore uses ids again, so it shows only in the club's epoch.
    """
    last = LogMark.latest()
    written = f"{last.pk}.{last.at.timestamp()}" if last.at else ""
    return f"{club.epoch}.{written}.{club.today()}"


@dataclass
class _CacheEntry:
    lock: Lock = field(default_factory=Lock)
    answer: Any = None


@lru_cache(maxsize=1)
def _entries_for(_version: str) -> dict[Hashable, _CacheEntry]:
    return {}


def cached(version: str, key: Hashable, compute: Callable[[], Answer]) -> Answer:
    """Calls `compute` once for each version, key and language. Callers must not modify the result.

    Take `cache_version` before reading anything, so that a result is never older than its version.
    """
    if is_in_batch():
        return once_in_batch(key, compute)
    entries, key = _entries_for(version), (key, get_language())
    if key not in entries and len(entries) >= _MAX_ENTRIES:
        return compute()
    entry = entries.setdefault(key, _CacheEntry())
    with entry.lock:
        if entry.answer is None:
            entry.answer = compute()
    answer: Answer = entry.answer
    return answer


@contextmanager
def batch() -> Iterator[None]:
    """For a thread that renders many pages. It gets a cache of its own, and fills no viewer's."""
    token = _of_batch.set({})
    try:
        yield
    finally:
        _of_batch.reset(token)


def is_in_batch() -> bool:
    return _of_batch.get() is not None


def once_in_batch(key: Hashable, compute: Callable[[], Answer]) -> Answer:
    """Inside `batch`, keeps the answers that were used last. Outside it, only calls `compute`."""
    if (kept := _of_batch.get()) is None:
        return compute()
    answer: Answer = kept.pop(key) if key in kept else compute()
    kept[key] = answer
    if len(kept) > _MAX_IN_A_BATCH:
        del kept[next(iter(kept))]
    return answer
