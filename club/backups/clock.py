"""Noticing that the PC's clock has jumped, before it dates a game or ages a backup."""

import sys
import time
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ValidationError

from club.backups.files import replacing
from club.ledger.models import Revision

LEEWAY = timedelta(hours=3)
_WRITTEN_EVERY = timedelta(minutes=10)
_WEEK, _MONTH = timedelta(days=7), timedelta(days=30)
_DAYS_STUDIED, _DAYS_FOR_A_HABIT = 60, 4
_BREAK_OF_A_NEW_CLUB = timedelta(days=100)


class _Trusted(BaseModel):
    at: AwareDatetime
    jumped_since: bool = False


# By data folder: a time that this process trusted, and `_seconds_running` at that moment.
_anchors: dict[Path, tuple[datetime, float]] = {}


def doubt() -> datetime | None:
    """Returns the last trusted time if the clock has jumped since, or else None."""
    now, anchor = timezone.now(), _anchors.get(_file())
    if anchor:
        expected = anchor[0] + timedelta(seconds=_seconds_running() - anchor[1])
        if abs(now - expected) < LEEWAY:
            return None
    trusted = _load()
    if trusted is None:
        return anchor[0] if anchor else None
    gap = now - trusted.at
    if abs(gap) < LEEWAY:
        return None
    if anchor or trusted.jumped_since or gap < timedelta(0):
        return trusted.at
    return trusted.at if gap > _WEEK and gap > _longest_break(trusted.at) else None


def look() -> None:
    """Records the clock's time as trusted, unless it has jumped."""
    last = doubt()
    if last is None:
        trust()
    elif _file() in _anchors:  # Or a restart would pass the jump off as a few days' break.
        _save(_Trusted(at=last, jumped_since=True))


def trust() -> None:
    now, trusted = timezone.now(), _load()
    _anchors[_file()] = now, _seconds_running()
    if trusted is None or trusted.jumped_since or abs(now - trusted.at) > _WRITTEN_EVERY:
        _save(_Trusted(at=now))


def _longest_break(until: datetime) -> timedelta:
    """How long the PC can be off with no question asked, going by how often the club plays."""
    played = Revision.objects.filter(day__lte=until.date() + timedelta(days=1)).order_by("-day")
    days = []
    with suppress(DatabaseError):
        days = list(played.values_list("day", flat=True).distinct()[:_DAYS_STUDIED])
    usual = max((later - earlier for later, earlier in pairwise(days)), default=timedelta(0))
    allowed = usual * 1.5 + min(usual, _MONTH) + _WEEK
    return allowed if len(days) >= _DAYS_FOR_A_HABIT else max(allowed, _BREAK_OF_A_NEW_CLUB)


def _seconds_running() -> float:
    """A counter that runs on while the PC sleeps, and is not moved by setting the clock."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _load() -> _Trusted | None:
    try:
        return _Trusted.model_validate_json(_file().read_bytes())
    except (OSError, ValidationError):
        return None


def _save(trusted: _Trusted) -> None:
    with suppress(OSError), replacing(_file()) as partial:  # The backups report a full disk.
        partial.write_text(trusted.model_dump_json())


def _file() -> Path:
    return Path(settings.DATA_DIR, "clock.json")
