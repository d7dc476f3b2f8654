"""Keeps the parts of a page that one more game, on the same day and rule, cannot change.

Those are the members, the rules, the seasons, and which days and rules have games. Any other
change starts a new stretch, in which everything is read again.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import partial
from typing import NamedTuple

from django.utils.translation import get_language

from club.base.database import read_snapshot
from club.league.since import since
from club.members.log_marks import PLAY, LogMark
from club.members.memory import Kept, Memory, renewed
from club.members.models import Club

_MOST_PARTS = 100
_parts: ContextVar[Memory | None] = ContextVar("parts", default=None)


class _Stretch(NamedTuple):
    parts: Memory
    today: date
    mark: LogMark
    played: frozenset[tuple[date, int, bool]] = frozenset()  # known to have a game already


def stretch_of(club: Club) -> Memory:
    """For `steadily`. Take it before reading anything, so that nothing kept is older than it."""
    today = club.today()

    def renew(old: _Stretch | None) -> _Stretch:
        with read_snapshot():
            new = _Stretch(Memory(_MOST_PARTS), today, LogMark.latest())
            if not old or old.today != today:
                return new
            if old.mark == new.mark:
                return old
            news = since(club.epoch, old.mark, new.mark)
        if not (news and all(line.code.startswith(PLAY) for line in news.lines)):
            return new
        if any(each.number > 1 for each in news.revisions):
            return new
        played = frozenset((x.day, x.rule_version, x.stays_out) for x in news.revisions)
        parts = old.parts if played <= old.played else new.parts
        return new._replace(parts=parts, played=old.played | played)

    key = (club.epoch, "stretch", get_language())
    return renewed(key, renew, lambda x: 200 * len(x.played)).parts


@contextmanager
def steadily(stretch: Memory | None) -> Iterator[None]:
    token = _parts.set(stretch)
    try:
        yield
    finally:
        _parts.reset(token)


def steady(read: Callable[..., Kept], *args: Hashable, key: Hashable = None) -> Kept:
    """`read(*args)`, which inside `steadily` is called once and must not be modified.

    `key` stands for a `read` that is made anew for each call.
    """
    if (parts := _parts.get()) is None:
        return read(*args)
    return parts.once((key or read, args), partial(read, *args))
