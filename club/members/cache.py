"""Knowing that nothing has been written since, so that a whole room can share one answer."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from django.utils.translation import get_language

from club.members.models import Change, Club

_MOST_KEPT = 32
Answer = TypeVar("Answer")


def cache_version(club: Club) -> str:
    """Every write leaves a Change, and a restore, which uses ids again, renews the epoch."""
    last = Change.objects.order_by("-pk").values_list("pk", "at").first()
    written = f"{last[0]}.{last[1].timestamp()}" if last else ""
    return f"{club.epoch}.{written}.{club.today()}"


@dataclass
class _Kept:
    turn: Lock = field(default_factory=Lock)
    answer: Any = None


@lru_cache(maxsize=1)
def _kept_under(_stamp: str) -> dict[Hashable, _Kept]:
    return {}


forget = _kept_under.cache_clear


def cached(stamp: str, key: Hashable, work_out: Callable[[], Answer]) -> Answer:
    """Worked out once for each stamp and language. Nobody may change the answer.

    Take the stamp before reading anything, so that an answer is never older than its stamp.
    """
    everything, key = _kept_under(stamp), (key, get_language())
    if key not in everything and len(everything) >= _MOST_KEPT:
        return work_out()
    kept = everything.setdefault(key, _Kept())
    with kept.turn:
        if kept.answer is None:
            kept.answer = work_out()
    answer: Answer = kept.answer
    return answer
