"""Each game's day. A date stays on the day written, and what the file leaves open is asked."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.dates import DAY, HOUR
from club.imports.cells import Cell, cached, number_in, plain, text_of
from club.imports.choices import Choices, ImportQuestion
from club.imports.dates import (
    WrittenDate,
    date_in_column,
    date_in_title,
    possible_orders,
    time_in,
)
from club.imports.shapes.body import RawGame
from club.imports.sheet import ImportedSheet
from scoring import Refusal

_JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")


class GameDater:
    """Dates a file's games. Call it in the file's order, from which missing years follow."""

    def __init__(self, sheets: Sequence[ImportedSheet], choices: Choices, day_ends_at: int) -> None:
        self.choices, self.day_ends_at = choices, day_ends_at
        self.questions: dict[str, ImportQuestion] = {}
        cells = {
            game.shared["date"]: 0
            for sheet in sheets
            for game in sheet.games
            if "date" in game.shared
        }
        dates = {written: cell for cell in cells if (written := date_in_column(cell))}
        names = (
            text_of(player.get("name", ""))
            for sheet in sheets
            for game in sheet.games[:20]
            for player in game.players
        )
        orders = possible_orders(dates, is_japanese=any(map(_JAPANESE.search, names)))
        self.order = (choices.date_order or orders[0]) if orders else ""
        if len(orders) > 1 and not choices.date_order:
            example = next(text_of(cell) for written, cell in dates.items() if written.unordered)
            sentence = _(
                "Nothing in the file says which part of “%(date)s” is the day and which the month."
            )
            self._ask("date_order", sentence % {"date": example})
        self._sheet: ImportedSheet | None = None
        self._year = choices.year or (choices.day.year if choices.day else None)
        self._month: int | None = None

    def day_and_time(self, sheet: ImportedSheet, game: RawGame) -> tuple[date | None, int | None]:
        """The game's day and time. The day is None if a question was added to `questions`."""
        if sheet is not self._sheet:
            self._sheet = sheet
            if sheet.title.year and not self.choices.year:
                # Seen from October, January to March are in the next year and April in this.
                self._year, self._month = sheet.title.year, 10 if sheet.is_fiscal else None
        written = self._written(sheet, game)
        day = self._day(written, game) if written else self.choices.day
        if not written and not day:
            self._ask("day", _("Some games have no date."))
        seconds = time_in(game.shared["time"]) if "time" in game.shared else None
        seconds = written.seconds if seconds is None and written else seconds
        if (
            day
            and seconds is not None
            and self.choices.small_hours
            and seconds < self.day_ends_at * HOUR
        ):
            return day - timedelta(days=1), seconds + DAY
        return day, seconds

    def _ask(self, choice: str, sentence: str) -> None:
        self.questions.setdefault(choice, ImportQuestion(choice, sentence))

    def _written(self, sheet: ImportedSheet, game: RawGame) -> WrittenDate | None:
        if "date" not in game.shared:
            return sheet.title if sheet.title.day and not self.choices.day else None
        cells = game.shared["date"], game.shared.get("year", ""), game.shared.get("month", "")
        return _completed(*cells, self.order, sheet.title.month)

    def _day(self, written: WrittenDate, game: RawGame) -> date | None:
        month = written.month or (self.choices.day.month if self.choices.day else None)
        if month is None:
            self._ask("day", _("Some dates give only the day. Give any date in their month."))
            return None
        if not written.year and self._year and self._month and 1 <= month <= 12:
            self._year += round((self._month - month) / 12.1)  # December to January, or back.
        self._year, self._month = written.year or self._year, month
        if self._year is None:
            self._ask("year", _("The dates have no year."))
            return None
        day = written.as_date(self._year, month)
        if day is None:
            raise _not_a_date(game.shared.get("date", ""))
        return day


@cached
def _completed(cell: Cell, year: Cell, month: Cell, order: str, titled: int | None) -> WrittenDate:
    """A date, with what it lacks from the columns for year and month, or from the title."""
    written = date_in_column(cell)
    if written is None:
        raise _not_a_date(cell)
    written = written.ordered(order)
    return written._replace(
        year=written.year or _whole(year, "year"),
        month=written.month or _whole(month, "month") or titled,
    )


def _whole(cell: Cell, role: str) -> int | None:
    number = number_in(cell) if plain(cell) else None
    if number is not None and number % 1 == 0:
        return int(number) + (2000 if role == "year" and number < 100 else 0)
    found: int | None = getattr(date_in_title(text_of(cell)), role)
    return found


def _not_a_date(cell: Cell) -> Refusal:
    sentence = gettext_noop("“%(text)s” is not a date from 1970 to 2099.")
    return Refusal("bad_input", sentence, text=text_of(cell)[:40])
