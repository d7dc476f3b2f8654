"""Dates as people write them. 03/04/2026 is kept undecided until the whole file has been seen."""

import re
from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from openpyxl.utils.datetime import from_excel

from club.base.dates import DAY, FIRST_DAY, HOUR, LAST_DAY
from club.imports.cells import Cell, cached, number_in, plain, text_of
from scoring import Refusal

ORDERS = ("ymd", "dmy", "mdy")
_ERAS = {"令和": 2018, "令": 2018, "r": 2018, "平成": 1988, "平": 1988, "h": 1988, "昭和": 1925}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_ERA = re.compile(rf"(?<![a-z])({'|'.join(_ERAS)})\.?\s*(\d\d?|元)(?=\s*[年./-])")
_WEEKDAY = re.compile(
    r"\([月火水木金土日][^)]{0,4}\)|[月火水木金土日]曜日?|(?<=\d) [月火水木金土日]$"
    r"|\(?\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,)]*"
)
_WEEKDAYS = (*"月火水木金土日", "mon", "tue", "wed", "thu", "fri", "sat", "sun")
_TIME = re.compile(
    r"(?:t|\s|^|(?<=日))(午[前後])?\s*(\d\d?)[:時](\d\d?)?分?(?::(\d\d)(?:\.\d+)?)?\s*([ap]\.?m\.?|午[前後])?"
    r"\s*(?P<zone>z|utc|gmt|jst|(?:gmt|utc)?(?P<hours>[+-]\d\d?)(?::?(?P<minutes>\d\d))?)?$"
)
# The end of 13:00-17:00 is no offset.
_UNTIL = re.compile(r"(?<![t:\d])(\d\d?:\d\d) ?(?:[~〜] ?(?:\d\d?:\d\d)?|[-–] ?[12]\d:\d\d)$")
_KANJI = r"(?:(\d{4}|\d\d?)\s*年度?)?\s*(?:(\d\d?)\s*月)?\s*(?:(\d\d?)\s*日)?"
_STAMP = re.compile(
    r"更新|印刷|作成|出力|現在|時点|改[定訂]|次回|予定|締め?切|期[間限]|まで|[~〜]|^[※*注]|です|ます|ました|。"
    r"|updated|printed|created|exported|generated|saved|保存|as of|\bnext\b|deadline|^note"
    r"|(?:記入|入力|提出|集計|発行)日\W*\d|\d[/月]\d\d?日? ?(?:[-–—ー―]|から|to) ?\d+[/年月]"
)
_FOUNDED = re.compile(
    r"\d{4}年(?:\d\d?月)?に?(?:発足|創[立設部]|設立|結成)"
    r"|(?:発足|創[立設部]|設立|結成|\b(?:since|est|established|founded))\W*\d{4}"
)
# 1/2 is more likely a page's number.
_DAY_IN_TEXT = re.compile(r"(?![1-4]/[1-4](?!\d))(?<!\d)(\d\d?)(?:/|月(?=\d\d?日))(\d\d?)(?![\d/])")
_TAB_DAY = re.compile(
    r"(\d\d(?=[._-]\d+[._-]|\d{4}))?[._-]?(\d\d?(?=[._ -])|\d\d)[._ -]?(\d\d?)(?![\d._-])"
)


class WrittenDate(NamedTuple):
    """What is known for certain, or `unordered` numbers whose meaning the file has to decide."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    unordered: tuple[int, ...] = ()
    seconds: int | None = None
    offset: int | None = None  # of the time, in seconds east of UTC
    may_be_reiwa: bool = False  # as in 8.4.11, where the year is 2008 or 2026

    def ordered(self, order: str) -> "WrittenDate":
        if not self.unordered:
            return self
        letters = order if len(self.unordered) == 3 else order.replace("y", "")
        parts = dict(zip(letters, self.unordered, strict=True))
        found = _year_first(parts.get("y", self.year), parts["m"], parts["d"])
        is_short = found.may_be_reiwa and order == "ymd"
        return found._replace(seconds=self.seconds, offset=self.offset, may_be_reiwa=is_short)

    def as_date(self, year: int | None = None, month: int | None = None) -> date | None:
        try:
            found = date(self.year or year or 0, self.month or month or 0, self.day or 0)
        except ValueError:
            return None
        return found if FIRST_DAY <= found <= LAST_DAY else None


@cached
def date_in(cell: Cell) -> WrittenDate | None:
    """Reads a cell that looks like a date by itself. See `date_in_column` for bare numbers."""
    if isinstance(cell, datetime):
        return WrittenDate(cell.year, cell.month, cell.day, (), time_in(cell.time()) or None)
    if isinstance(cell, date):
        return WrittenDate(cell.year, cell.month, cell.day)
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    text = _WEEKDAY.sub(" ", _with_western_year(plain(cell))).strip(" ,")
    text = _UNTIL.sub(r"\1", text)
    clock = _TIME.search(text)
    written = _date(text[: clock.start()].strip(" ,") if clock else text)
    if written and clock:
        return written._replace(seconds=_seconds(clock), offset=_offset(clock))
    return written


@cached
def date_in_column(cell: Cell) -> WrittenDate | None:
    """In a column of dates, 20260410, Excel's 46122 and a bare 10 are dates too."""
    written, number = date_in(cell), number_in(cell)
    if written or number is None:
        return written
    if 19700101 <= number <= 20991231:
        return WrittenDate(int(number) // 10000, int(number) // 100 % 100, int(number) % 100)
    if 100101 <= number <= 691231:
        return date_in_column(int(number) + 20_000_000)
    if 25569 <= number <= 73050:
        return date_in(from_excel(round(number * DAY) / DAY))
    return WrittenDate(day=int(number)) if number in range(1, 32) else None


def date_in_title(text: str) -> WrittenDate:
    """Whatever a title or a sheet's name says of the year, the month and the day."""
    title = _FOUNDED.sub("", _with_western_year(plain(text)))
    if is_stamp(text):
        return WrittenDate()
    for pattern in (
        r"((?:19|20)\d\d)\s*[年/._-]\s*(1[0-2]|0?[1-9])(?!\d)(?:\s*[月/._-]\s*(\d\d?)(?!\d))?",
        r"(?<!\d)(20\d\d)(0[1-9]|1[0-2])([0-3]\d)?(?!\d)",
    ):
        if found := re.search(pattern, title):
            return WrittenDate(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)
    year = re.search(r"(?<![\d,])(20\d\d)(?![\d点])", title)
    known = int(year[1]) if year else None
    if found := re.search(r"(?<!\d)(1[0-2]|0?[1-9])月(?:(\d\d?)日)?", title):
        return WrittenDate(known, int(found[1]), int(found[2]) if found[2] else None)
    name = re.search(_MONTH_NAME, title)
    return WrittenDate(known, _MONTHS.index(name[0][:3]) + 1 if name else None)


def date_in_tab(name: str) -> WrittenDate:
    """As `date_in_title`, and the short forms of names that can't hold a slash: 2.7, 0207, 26.2."""
    written, text = date_in_title(name), _WEEKDAY.sub("", plain(name))
    if written.month and not written.day and (whole := _with_month_name(text.strip())):
        return whole
    if written.month or is_stamp(name):
        return written
    short = re.search(r"(?<![\da-z._-])" + _TAB_DAY.pattern, text)
    if short and not (written.year and short[0] == str(written.year)):
        year, first, second = short[1], int(short[2]), int(short[3])
        if 1 <= first <= 12 and 1 <= second <= 31 and len(short[0]) > 2 + short[0].isdigit():
            return WrittenDate(_full_year(int(year)) if year else written.year, first, second)
        if not year and first > 12 and 1 <= second <= 12 and len(short[0]) > 3:
            return WrittenDate(_full_year(first), second)
    return (
        written._replace(day=int(day[1])) if (day := re.fullmatch(r"(\d\d?)日", text)) else written
    )


@cached
def is_stamp(cell: Cell) -> bool:
    """True for words whose date is no game's: 更新日, a period, the next meeting, a sentence."""
    return isinstance(cell, str) and bool(_STAMP.search(_WEEKDAY.sub("", plain(cell))))


@cached
def caption_date(cell: Cell) -> Cell | None:
    """The date in a line such as 第2回例会 2026年4月9日, as a cell that holds nothing else.

    A line with two days is given back whole, so that it is asked about if games depend on it.
    """
    if date_in(cell):
        return cell
    if not isinstance(cell, str) or is_stamp(cell):
        return None
    if len(set(_DAY_IN_TEXT.findall(plain(cell)))) > 1:
        return cell
    year, month, day, *_rest = date_in_title(text_of(cell))
    if month and day:
        return f"{year}年{month}月{day}日" if year else f"{month}月{day}日"
    found = re.search(r"(?<![\d/])\d\d?/\d\d?(?:/\d\d(?:\d\d)?)?(?![\d/])", plain(cell))
    is_apart = found and year and "年" in cell and found[0].count("/") == 1  # 2025年 箱根(5/3)
    return found and (f"{year}/{found[0]}" if is_apart else found[0])


@cached
def weekday_in(cell: Cell) -> int | None:
    """The day of the week that is written with a date, Monday being 0."""
    found = _WEEKDAY.search(plain(cell))
    word = found[0].strip("( ") if found else ""
    return next((at % 7 for at, each in enumerate(_WEEKDAYS) if word.startswith(each)), None)


@cached
def time_in(cell: Cell) -> int | None:
    if isinstance(cell, time):
        return cell.hour * HOUR + cell.minute * 60 + cell.second
    if isinstance(cell, timedelta):
        return round(cell.total_seconds()) if 0 <= cell.total_seconds() < 1.5 * DAY else None
    if isinstance(cell, str) and (clock := _TIME.fullmatch(plain(cell))):
        return _seconds(clock)
    written = date_in(cell)
    return written.seconds if written else None


def possible_orders(dates: Collection[WrittenDate], is_japanese: bool) -> list[str]:
    """The date orders that fit. With several the user is asked; with none it doesn't matter."""
    doubtful = [written for written in dates if written.unordered]
    if not doubtful:
        return []
    has_year = any(written.year for written in doubtful)
    readings = {
        order: [written.ordered(order).as_date(year=2024) for written in doubtful]
        for order in (ORDERS[1:] if has_year else ORDERS)
    }
    fewest_impossible = min(days.count(None) for days in readings.values())
    valid = {
        order: days for order, days in readings.items() if days.count(None) == fewest_impossible
    }
    # With no year among the numbers, 12/6 and 1/10 only seem eleven months apart.
    is_yearless = all(len(written.unordered) == 2 for written in doubtful)
    likely = {
        x: days for x, days in valid.items() if is_yearless or not _years_apart(days)
    } or valid
    if is_japanese and "ymd" in likely:
        return ["ymd"]
    return list({tuple(days): order for order, days in likely.items()}.values())


def order_in(cells: Iterable[Cell], chosen: str, is_japanese: bool) -> tuple[str, str]:
    """The order of a column's dates, and the question to ask if it is only a guess."""
    dates = {written: cell for cell in cells if (written := date_in_column(cell))}
    orders = possible_orders(dates, is_japanese)
    if len(orders) < 2 or chosen:
        return (chosen or orders[0]) if orders else "", ""
    sentence = _(
        "Nothing in the file says which part of “%(date)s” is the day and which the month."
    )
    return orders[0], sentence % {"date": next(text_of(dates[x]) for x in dates if x.unordered)}


def not_a_date(cell: Cell) -> Refusal:
    sentence = gettext_noop("“%(text)s” is not a date from 1970 to 2099.")
    return Refusal("bad_input", sentence, text=text_of(cell)[:40])


def _years_apart(days: list[date | None]) -> bool:
    """True if the days are about a year apart, as when days are misread as years."""
    gaps = [(b - a).days for a, b in pairwise(sorted({day for day in days if day}))]
    return bool(gaps) and median(gaps) > 300


def _with_western_year(text: str) -> str:
    return _ERA.sub(lambda era: str(_ERAS[era[1]] + (1 if era[2] == "元" else int(era[2]))), text)


def _full_year(year: int) -> int:
    return year if year > 99 else year + (1900 if year >= 70 else 2000)


def _year_first(year: int | None, month: int | None, day: int) -> WrittenDate:
    full = None if year is None else _full_year(year)
    return WrittenDate(full, month, day, may_be_reiwa=year in range(1, 15))


def _date(text: str) -> WrittenDate | None:
    if text and (found := re.fullmatch(_KANJI, text)):
        year, month, day = (int(part) if part else None for part in found.groups())
        return _year_first(year, month, day) if day else None
    if found := re.fullmatch(r"(\d{4}) ?[-/.] ?(\d\d?) ?[-/.] ?(\d\d?)\.?", text):
        return WrittenDate(int(found[1]), int(found[2]), int(found[3]))
    if found := re.fullmatch(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})", text):  # Only ever day first.
        return WrittenDate(int(found[3]), int(found[2]), int(found[1]))
    if found := re.fullmatch(r"(\d\d?)[-/](\d\d?)[-/](\d{4})", text):
        return WrittenDate(int(found[3]), unordered=(int(found[1]), int(found[2])))
    if re.fullmatch(r"\d\d?[-/.]\d\d?[-/.]\d\d?|\d\d?/\d\d?", text):
        return WrittenDate(unordered=tuple(map(int, re.findall(r"\d+", text))))
    return _with_month_name(text)


def _with_month_name(text: str) -> WrittenDate | None:
    name = re.search(_MONTH_NAME, text)
    rest = (
        re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", "", text.replace(name[0], " ")) if name else ""
    )
    found = re.fullmatch(r"\W*(\d{4}|\d\d?)(?:\W+(\d{4}|\d\d?))?\W*", rest)
    if not (name and found):
        return None
    first, second = int(found[1]), int(found[2]) if found[2] else None
    day, year = (second, first) if first > 99 else (first, second)
    return (
        WrittenDate(year and _full_year(year), _MONTHS.index(name[0][:3]) + 1, day) if day else None
    )


def _offset(clock: re.Match[str]) -> int | None:
    if hours := clock["hours"]:
        seconds = int(hours) * HOUR + int(f"{hours[0]}{clock['minutes'] or 0}") * 60
        return seconds if abs(seconds) < DAY else None
    return None if not clock["zone"] else 9 * HOUR if clock["zone"] == "jst" else 0


def _seconds(clock: re.Match[str]) -> int | None:
    hour, minute, second = (int(part or 0) for part in clock.group(2, 3, 4))
    if half := clock[1] or clock[5]:
        hour = hour % 12 + 12 * (half[0] == "p" or half == "午後")
    return hour * HOUR + minute * 60 + second if hour < 36 and max(minute, second) < 60 else None
