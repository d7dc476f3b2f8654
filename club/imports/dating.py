"""Each game's day. A date stays on the day written, and what the file leaves open is asked."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, timezone
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.base.dates import DAY, HOUR
from club.imports.cells import Cell, cached, is_blank, is_figure, number_in, plain, text_of
from club.imports.choices import Choices, ImportQuestion
from club.imports.dates import (
    WrittenDate,
    date_in_column,
    date_in_tab,
    date_in_title,
    not_a_date,
    order_in,
    time_in,
    weekday_in,
)
from club.imports.shapes.titles import is_stamped
from club.imports.table import RawGame, Table
from club.imports.workbook_reader import NO_VALUE
from club.members.models import Club

_JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")
_TWO_YEARS = re.compile(r"年度|20\d\d ?[-/–] ?(?:20\d\d|1[3-9]|[2-9]\d)(?![\d/-])")


class When(NamedTuple):
    day: date | None  # None until a question is answered
    time: int | None = None
    written_day: date | None = None  # as it stands, where a moment falls on another business day


def read_title(table: Table) -> None:
    """Notes what the sheet's name, or else the words above the table, say of the date."""
    tab = date_in_tab(table.sheet.tab)
    above = (
        table.sheet.rows[table.top :][:3]
        if table.is_turned
        else table.rows[: table.layout.header + 1]
    )
    texts = []
    for row in above:
        filled = [at for at, cell in enumerate(row[:40]) if not is_blank(cell)]
        # A name such as May is no month, so of the header only its corner counts.
        filled = filled[:1] if row is above[-1] or table.is_turned else filled
        words = [at for at in filled if not is_stamped(row, at)]
        texts += [text_of(row[at]) for at in words if at == filled[0] or not is_figure(row[at])]
        units = (at for at in words if at and row[at] in ("年", "年度", "月"))
        texts += [f"{text_of(row[at - 1])}{row[at]}" for at in units]
    said = [tab, *map(date_in_title, texts)]
    year = next((each.year for each in said if each.year), None)
    table.title = WrittenDate(
        year, next((each.month for each in said if each.month), None), tab.day
    )
    is_span = any(_TWO_YEARS.search(plain(text)) for text in (table.sheet.tab, *texts))
    table.is_fiscal = is_span and not (tab.year and tab.month)


class GameDater:
    """Dates a file's games. Call it in the file's order, from which missing years follow."""

    def __init__(self, tables: Sequence[Table], choices: Choices, club: Club) -> None:
        self.choices, self.club = choices, club
        self.questions: dict[str, ImportQuestion] = {}
        cells = {raw.shared.get("date", ""): 0 for table in tables for raw in table.games}
        dates = {written: cell for cell in cells if (written := date_in_column(cell))}
        names = (each.name for table in tables for raw in table.games[:20] for each in raw.players)
        self.order, doubt = order_in(cells, choices.date_order, any(map(_JAPANESE.search, names)))
        if doubt:
            self._ask("date_order", doubt)
        # Spreadsheets write a plain date as its midnight.
        self._has_moments = any(written.seconds for written in dates)
        titles = {table.title for table in tables if table.title.day}
        self._has_one_date = len(dates) + len(titles) <= 1
        self._table: Table | None = None
        self._year = choices.year or (choices.day.year if choices.day else None)
        self._month: int | None = None
        self._runs_forward = False

    def when(self, table: Table, raw: RawGame) -> When:
        if table is not self._table:
            self._begin(table)
        written = self._written(table, raw)
        day = self._day(written, raw) if written else self.choices.day
        if not written and not day:
            self._ask("day", _("Some games have no date."))
        seconds = time_in(raw.shared["time"]) if "time" in raw.shared else None
        if seconds is None and day and written and self._has_moments:
            seconds = written.seconds
            zone = None if written.offset is None else timezone(timedelta(seconds=written.offset))
            if seconds is not None and seconds < DAY:  # 25:30 already says whose evening it is.
                moment = datetime.combine(day, time(), zone) + timedelta(seconds=seconds)
                return When(*self.club.day_and_time(moment), day)
        is_small = seconds is not None and seconds < self.club.day_ends_at * HOUR
        if day and seconds is not None and is_small and self.choices.small_hours:
            return When(day - timedelta(days=1), seconds + DAY)
        return When(day, seconds)

    def _begin(self, table: Table) -> None:
        title, is_new_sheet = table.title, not self._table or self._table.sheet is not table.sheet
        self._table = table
        if title.year and not self.choices.year:
            # Seen from October, January to March are in the next year and April in this.
            self._year, self._month = title.year, 10 if table.is_fiscal else title.month
        cells = dict.fromkeys(raw.shared.get("date", "") for raw in table.games)
        days = [
            written.ordered(self.order)[1:3] for cell in cells if (written := date_in_column(cell))
        ]
        steps = [b > a for a, b in pairwise(days) if a != b and None not in (*a, *b)]
        self._runs_forward = sum(steps) > 1 and 3 * sum(steps) >= 2 * len(steps)
        self._is_first = is_new_sheet or bool(title.year)

    def _ask(self, choice: str, sentence: str) -> None:
        self.questions.setdefault(choice, ImportQuestion(choice, sentence))

    def _ask_about_date(self, table: Table, raw: RawGame, sentence: str, *answers: str) -> None:
        cell = table.sheet.address(*next(table.origins_of(raw.shared, "date")))
        sentence %= {"cell": cell, "text": text_of(raw.shared["date"])[:40]}
        self.questions.setdefault(str(cell), ImportQuestion.about(cell, sentence, *answers))

    def _written(self, table: Table, raw: RawGame) -> WrittenDate | None:
        shared, title = raw.shared, table.title
        source = shared.borrowed.get("date")
        is_title = "date" not in shared or (source is not None and source[0] <= table.layout.header)
        if is_title and self.choices.day and self._has_one_date:
            return None
        if "date" not in shared:
            return title if title.day else None
        if source and date_in_column(shared["date"]) is None:
            sentence = _(
                "%(cell)s, “%(text)s”, is not a date, and the games below it take their day from "
                "it. Mend it in the file."
            )
            if shared["date"] == NO_VALUE:
                sentence = _(
                    "The date in %(cell)s is a formula that was saved without its value, and the "
                    "games below it take their day from it. Open the file in Excel and save it "
                    "again."
                )
            self._ask_about_date(table, raw, sentence)
        cells = shared["date"], shared.get("year", ""), shared.get("month", "")
        written = _completed(*cells, self.order, title.month)
        if is_title and title.day not in (None, written.day) and not table.sheet.said("date"):
            sentence = _("The date in %(cell)s, “%(text)s”, is not the one in the sheet's name.")
            self._ask_about_date(table, raw, sentence, "ignore", "date")
        return written

    def _day(self, written: WrittenDate, raw: RawGame) -> date | None:
        month = written.month or (self.choices.day.month if self.choices.day else None)
        if month is None:
            self._ask("day", _("Some dates give only the day. Give any date in their month."))
            return None
        if written.may_be_reiwa and written.year:
            if not self._year:
                self._ask("year", _("The years may be those of Reiwa. Give the top row's in full."))
                return None
            written = written._replace(year=written.year + 18 * (self._year > 2018))
        if not written.year and self._year and self._month and 1 <= month <= 12:
            self._year += self._years_on(self._month, month)
        self._year, self._month, self._is_first = written.year or self._year, month, False
        title = self._table.title if self._table and self._table.is_fiscal else WrittenDate()
        is_before = (self._year or 0) < (title.year or 0) and not (
            written.year or self.choices.year
        )
        if self._year is None or is_before:
            self._ask("year", _("The dates have no year."))
            return None
        day = written.as_date(self._year, month)
        if day is None:
            raise not_a_date(raw.shared.get("date", ""))
        is_guessed = not (written.year or self.choices.year)
        if is_guessed and weekday_in(raw.shared.get("date", "")) not in (None, day.weekday()):
            sentence = _("In %(year)s, “%(date)s” is another day of the week. Which year is it?")
            self._ask("year", sentence % {"year": day.year, "date": text_of(raw.shared["date"])})
        return day

    def _years_on(self, last: int, month: int) -> int:
        """1 from December to January, and -1 back. October after January keeps a title's year."""
        table, years = self._table, round((last - month) / 12.1)
        is_titled = table and not table.is_fiscal and table.title.year == self._year
        goes_on = self._runs_forward or (is_titled and (last - month) % 12 > 2)
        return max(years, 0) if goes_on and not self._is_first else years


@cached
def _completed(cell: Cell, year: Cell, month: Cell, order: str, titled: int | None) -> WrittenDate:
    """A date, with what it lacks from the columns for year and month, or from the title."""
    written = date_in_column(cell)
    if written is None:
        raise not_a_date(cell)
    written = written.ordered(order)
    return written._replace(
        year=written.year or _whole(year, "year"),
        month=written.month or _whole(month, "month") or titled,
        may_be_reiwa=written.may_be_reiwa or bool(re.fullmatch(r"0?\d", plain(year))),
    )


def _whole(cell: Cell, role: str) -> int | None:
    number = number_in(cell) if plain(cell) else None
    if number is not None and number % 1 == 0:
        return int(number) + (2000 if role == "year" and number < 100 else 0)
    found: int | None = getattr(date_in_title(text_of(cell)), role)
    return found
