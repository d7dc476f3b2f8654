"""When a game was played: as programs write it, and as the ledger stores it."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.base.dates import check_day, parse_day, parse_time
from club.ledger.drafts import GameEntry
from club.ledger.models import Revision
from club.members.models import LATEST_DAY_END, Club
from scoring import Refusal

_SMALL_HOURS = re.compile(r"(.{8,10})[T ]((?:2[4-9]|3\d):\d\d)(?::00)?")
# A device's clock may run ahead. Further than this, the date itself is wrong.
_MOST_AHEAD = timedelta(days=1)


class PlayedAt(NamedTuple):
    day: date | None = None
    time: int | None = None
    at: datetime | None = None  # only where the text has an offset


class PlayTime(NamedTuple):
    """The fields of a revision that place it in the order of play."""

    day: date
    time: int | None
    at: datetime | None
    clocks_back: int

    def apply_to(self, revision: Revision) -> Revision:
        revision.day, revision.time, revision.at, revision.clocks_back = self
        return revision


def read_played_at(text: str | None, club: Club, *, is_resend: bool = False) -> PlayedAt:
    """Parses `played_at`. A date alone is that business day, and 25:30 belongs to it."""
    if text is None:
        return PlayedAt()
    text = unicodedata.normalize("NFKC", text).replace("/", "-")
    if found := _SMALL_HOURS.fullmatch(text):
        day_end = LATEST_DAY_END if is_resend else club.day_ends_at  # It may have been moved.
        return PlayedAt(parse_day(found[1], "played_at"), parse_time(found[2], day_end))
    with suppress(ValueError):
        return PlayedAt(date.fromisoformat(text))
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        sentence = gettext_noop(
            "“played_at” must look like 2026-04-01T19:30, and “%(text)s” doesn't."
        )
        raise Refusal("bad_input", sentence, field="played_at", text=text[:40]) from None
    check_day(moment.date(), "played_at")
    return PlayedAt(*club.day_and_time(moment), moment if moment.tzinfo else None)


def when_played(entry: GameEntry, club: Club, now: datetime) -> PlayTime:
    """Dates a new game. A missing day or time comes from `entry.at` or now, if on the same day."""
    if entry.day and entry.time is not None:
        return as_written(entry, entry.day, club)
    given = entry.at or now
    for at in (now if now < given <= now + _MOST_AHEAD else given, now):
        check_day(at.date())
        day, time = club.day_and_time(at)
        if entry.day in (None, day):
            return _on(day, time, at, club) if entry.time is None else as_written(entry, day, club)
    assert entry.day
    return as_written(entry, entry.day, club)


def when_corrected(entry: GameEntry, old: Revision, club: Club) -> PlayTime:
    """Dates a correction from the entry and the old revision, never from the current time."""
    new = as_written(entry, entry.day or old.day, club)
    is_same_instant = new.at is None or (
        old.at is not None and abs(new.at - old.at) < timedelta(seconds=1)
    )
    if (new.day, new.time) == (old.day, old.time) and is_same_instant:
        return PlayTime(old.day, old.time, old.at, old.clocks_back)
    return new


def as_written(entry: GameEntry, day: date, club: Club) -> PlayTime:
    return _on(day, entry.time, entry.at if is_exact(entry, club) else None, club)


def is_exact(entry: GameEntry, club: Club) -> bool:
    """Whether `entry.at` is exactly the entry's `day` and `time`."""
    return entry.at is not None and club.day_and_time(entry.at) == (entry.day, entry.time)


def check_has_come(day: date, today: date) -> None:
    if day > today:
        sentence = gettext_noop("That day has not come yet: %(day)s is after today, %(today)s.")
        raise Refusal("bad_input", sentence, field="day", day=day, today=today)


def _on(day: date, time: int | None, at: datetime | None, club: Club) -> PlayTime:
    check_day(day)
    if time is None:
        return PlayTime(day, None, None, 0)
    midnight = datetime(day.year, day.month, day.day, tzinfo=club.zone)
    began = midnight + timedelta(hours=club.day_ends_at)
    # With no instant, a time in the repeated hour is taken as its first passing.
    local = at.astimezone(club.zone) if at else midnight + timedelta(seconds=time)
    back = (began.utcoffset() or timedelta()) - (local.utcoffset() or timedelta())
    return PlayTime(day, time, at and at.astimezone(UTC), max(0, int(back.total_seconds())))
