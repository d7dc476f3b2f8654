"""An in-memory cache that lasts until the next logged change, shared by all viewers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from django.utils.translation import get_language

from club.members.models import Change, Club

_MAX_ENTRIES = 32
Answer = TypeVar("Answer")


def cache_version(club: Club) -> str:
    """Returns a text that changes with each logged change, each restore and each business day.

    A restore uses ids again, so it shows only in the club's epoch.
    """
    last = Change.objects.order_by("-pk").values_list("pk", "at").first()
    written = f"{last[0]}.{last[1].timestamp()}" if last else ""
    return f"{club.epoch}.{written}.{club.today()}"


@dataclass
class _CacheEntry:
    lock: Lock = field(default_factory=Lock)
    answer: Any = None


@lru_cache(maxsize=1)
def _entries_for(_version: str) -> dict[Hashable, _CacheEntry]:
    return {}


clear_cache = _entries_for.cache_clear


def cached(version: str, key: Hashable, compute: Callable[[], Answer]) -> Answer:
    """Calls `compute` once for each version, key and language. Callers must not modify the result.

    Take `cache_version` before reading anything, so that a result is never older than its version.
    """
    entries, key = _entries_for(version), (key, get_language())
    if key not in entries and len(entries) >= _MAX_ENTRIES:
        return compute()
    entry = entries.setdefault(key, _CacheEntry())
    with entry.lock:
        if entry.answer is None:
            entry.answer = compute()
    answer: Answer = entry.answer
    return answer
