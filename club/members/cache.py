"""Answers that last until the next logged change, shared by all viewers."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from django.utils.translation import get_language

from club.base.text import fingerprint
from club.members.log_marks import LogMark
from club.members.memory import Kept, Memory
from club.members.models import Club

_MOST_ANSWERS, _MOST_IN_A_BATCH = 32, 4
_SETTINGS = [each.name for each in Club._meta.fields if each.name != "handover_notes"]
_of_batch: ContextVar[Memory | None] = ContextVar("of_batch", default=None)


def cache_version(club: Club) -> str:
    """Returns a text that changes with each logged change, each restore and each business day."""
    last = LogMark.latest()
    written = f"{last.pk}.{last.at.timestamp()}" if last.at else ""
    return f"{settings_version(club)}.{written}.{club.today()}"


def settings_version(club: Club) -> str:
    """The settings as they were read, which may have been just before the log's last change.

    They include the epoch, the only trace of a restore. Viewers see this, so the notes stay out.
    """
    return fingerprint([getattr(club, key) for key in _SETTINGS])


@lru_cache(maxsize=1)
def _answers_of(_version: str) -> Memory:
    return Memory(_MOST_ANSWERS)


def cached(version: str, key: Hashable, compute: Callable[[], Kept]) -> Kept:
    """Calls `compute` once for each version, key and language. Callers must not modify the result.

    Take `cache_version` before reading anything, so that a result is never older than its version.
    """
    return (_of_batch.get() or _answers_of(version)).once((key, get_language()), compute)


@contextmanager
def batch() -> Iterator[None]:
    """For a thread that renders many pages. It gets a cache of its own, and fills no viewer's."""
    token = _of_batch.set(Memory(_MOST_IN_A_BATCH))
    try:
        yield
    finally:
        _of_batch.reset(token)


def is_in_batch() -> bool:
    return _of_batch.get() is not None


def once_in_batch(key: Hashable, compute: Callable[[], Kept]) -> Kept:
    """Inside `batch`, keeps the answers that were used last. Outside it, only calls `compute`."""
    return answers.once(key, compute) if (answers := _of_batch.get()) else compute()
