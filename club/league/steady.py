"""Keeps the parts of a page that one more game, on the same day and rule, cannot change.

Those are the members, the rules, the seasons, and which days and rules have games. Any other
change starts a new `Stretch`, in which everything is read again.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import get_language

from club.base.database import read_snapshot
from club.league.since import since
from club.members.memory import LogMark, renewed
from club.members.models import Club

_PLAY = ("game.recorded", "hands.", "fee.", "submission.")
_MOST_KEPT = 100
Answer = TypeVar("Answer")
_stretch: ContextVar[Hashable] = ContextVar("stretch", default=None)


class _Stretch(NamedTuple):
    first: LogMark
    last: LogMark
    played: frozenset[tuple[date, int, bool]] = frozenset()  # known to have a game already


def stretch_of(club: Club) -> Hashable:
    """For `steadily`. Take it before reading anything, so that nothing kept is older than it."""

    def renew(old: _Stretch | None) -> _Stretch:
        with read_snapshot():
            now = LogMark.latest()
            if old and old.last == now:
                return old
            news = old and since(club.epoch, old.last, now)
        if not (old and news and all(line.code.startswith(_PLAY) for line in news.lines)):
            return _Stretch(now, now)
        if any(each.number > 1 for each in news.revisions):
            return _Stretch(now, now)
        played = frozenset((x.day, x.rule_version, x.stays_out) for x in news.revisions)
        first = old.first if played <= old.played else now
        return _Stretch(first, now, old.played | played)

    kept = renewed((club.epoch, "stretch"), renew, lambda x: 200 * len(x.played))
    return club.epoch, kept.first, club.today(), get_language()


@contextmanager
def steadily(stretch: Hashable) -> Iterator[None]:
    token = _stretch.set(stretch)
    try:
        yield
    finally:
        _stretch.reset(token)


def steady(read: Callable[..., Answer], *args: Hashable, key: Hashable = None) -> Answer:
    """`read(*args)`, which inside `steadily` is called once and must not be modified.

    `key` stands for a `read` that is made anew for each call.
    """
    if (stretch := _stretch.get()) is None:
        return read(*args)
    if not (kept := _kept(stretch, key or read, args)):
        kept.append(read(*args))
    answer: Answer = kept[0]
    return answer


@lru_cache(maxsize=_MOST_KEPT)
def _kept(*_key: Hashable) -> list[Any]:
    return []
