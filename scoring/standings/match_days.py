"""Match days (節): the runs of days that each get a column."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

_PERIOD_OF = {
    "day": date.toordinal,
    "week": lambda day: day.toordinal() - day.weekday(),
    "month": lambda day: day.year * 12 + day.month,
}


class MatchDaySpan(NamedTuple):
    number: int
    first: date
    last: date


def as_played(days: Iterable[date], period: str) -> list[MatchDaySpan]:
    """Returns a match day for each day, week (from Monday) or month that has games."""
    runs = [list(run) for _, run in groupby(sorted(set(days)), _PERIOD_OF[period])]
    return [MatchDaySpan(number, run[0], run[-1]) for number, run in enumerate(runs, start=1)]


def as_listed(starts: Sequence[date], last: date | None = None) -> list[MatchDaySpan]:
    """Returns match days that run until the next start or `last`, or for one day without it."""
    ends = [*(start - timedelta(days=1) for start in starts[1:]), last] if last else starts
    runs = zip(starts, ends, strict=False)
    return [MatchDaySpan(number, *run) for number, run in enumerate(runs, start=1)]


def number_on(day: date, match_days: Sequence[MatchDaySpan]) -> int:
    """Returns the number of the day's match day. A day before the first counts in the first."""
    return max(bisect_right(match_days, day, key=attrgetter("first")), 1)
