"""Business days, months, and times of day that run past 24:00."""

import calendar
import re
import unicodedata
from datetime import date, datetime
from typing import NamedTuple, Self

from django.utils.dateparse import parse_date
from django.utils.translation import gettext_noop

from scoring import Refusal

FIRST_DAY = date(1970, 1, 1)
LAST_DAY = date(2099, 12, 31)
HOUR = 3600
DAY = 24 * HOUR


class Month(NamedTuple):
    year: int
    month: int

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, day.month)

    @classmethod
    def from_code(cls, code: int) -> Self:
        return cls(*divmod(code, 100))

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"(\d{4})[-/](0?[1-9]|1[0-2])", _narrow(text), re.ASCII)
        if not found or not FIRST_DAY.year <= int(found[1]) <= LAST_DAY.year:
            sentence = gettext_noop("“%(text)s” is not a month from 1970 to 2099, such as 2026-04.")
            raise Refusal("bad_input", sentence, field="month", text=text[:40])
        return cls(int(found[1]), int(found[2]))

    @property
    def code(self) -> int:
        return self.year * 100 + self.month

    @property
    def first(self) -> date:
        return date(self.year, self.month, 1)

    @property
    def last(self) -> date:
        return date(self.year, self.month, calendar.monthrange(self.year, self.month)[1])

    def shifted(self, months: int) -> "Month":
        year, index = divmod(self.year * 12 + self.month - 1 + months, 12)
        return Month(year, index + 1)

    def __str__(self) -> str:
        return f"{self.year}-{self.month:02}"


def parse_year(text: str) -> int:
    digits = _narrow(text)
    if not re.fullmatch(r"[0-9]{4}", digits) or not FIRST_DAY.year <= int(digits) <= LAST_DAY.year:
        sentence = gettext_noop("“%(text)s” is not a year from 1970 to 2099, such as 2026.")
        raise Refusal("bad_input", sentence, field="year", text=text[:40])
    return int(digits)


def parse_day(text: str, field: str = "day") -> date:
    try:
        day = parse_date(_narrow(text).replace("/", "-"))
    except ValueError:
        day = None
    if day is None:
        sentence = gettext_noop("“%(text)s” is not a date such as 2026-04-01.")
        raise Refusal("bad_input", sentence, field=field, text=text[:40])
    check_day(day, field)
    return day


def check_day(day: date, field: str = "day") -> None:
    if not FIRST_DAY <= day <= LAST_DAY:
        sentence = gettext_noop("Dates run from 1970 to 2099, and %(day)s is outside that.")
        raise Refusal("bad_input", sentence, field=field, day=day)


def parse_time(text: str, day_ends_at: int) -> int:
    """Returns seconds from the business day's midnight. 1:30 and 25:30 give the same."""
    found = re.fullmatch(r"(\d\d?):?([0-5]\d)", _narrow(text), re.ASCII)
    if not found or int(found[1]) >= 24 + day_ends_at:
        sentence = gettext_noop("“%(text)s” is not a time such as 19:30 or 25:30.")
        raise Refusal("bad_input", sentence, field="time", text=text[:40])
    seconds = int(found[1]) * HOUR + int(found[2]) * 60
    return seconds + DAY if seconds < day_ends_at * HOUR else seconds


def show_time(seconds: int | None) -> str:
    """
    >>> show_time(25 * HOUR + 1800), show_time(None)
    ('25:30', '')
    """
    return "" if seconds is None else f"{seconds // HOUR}:{seconds % HOUR // 60:02}"


def milliseconds(instant: datetime) -> int:
    """The instant as JavaScript has it."""
    return int(instant.timestamp() * 1000)


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()
