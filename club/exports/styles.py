"""How cells look. Figures are black, because red comes out faint on a black-and-white printer."""

import re
from datetime import date, timedelta
from functools import cache, lru_cache
from math import ceil
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from django.utils.translation import pgettext

from club.base.figures import is_whole
from scoring.figures import as_marks, as_pt, plain_number
from scoring.standings import measures

GREEN, WASH, PALE, GREY, BLACK = "17483A", "DDE9E3", "F3F6F4", "555555", "000000"
MEDALS = ("F3C63F", "CDD3DA", "E2A574")
BODY_SIZE = 10  # and the smallest: see `printing`
_BREAKS = re.compile(" |(?<=[a-z]-)")

Value = str | int | float | date | timedelta | None


class CellStyle(NamedTuple):
    code: str = "@"  # the spreadsheet's number format
    like: str = ""  # a Python format that comes out about as wide
    align: Literal["left", "center", "right"] = "left"
    size: int = BODY_SIZE
    bold: bool = False
    colour: str = BLACK
    fill: str = ""
    is_boxed: bool = True
    line_above: bool = False
    line_left: bool = False
    at_top: bool = False
    stacks: bool = False  # takes more lines rather than a wider column


@cache
def _changed(look: CellStyle, **changes: object) -> CellStyle:
    return look._replace(**changes)  # type: ignore[arg-type]


class SheetCell(NamedTuple):
    value: Value
    look: CellStyle
    span: int = 1  # in columns

    def but(self, **changes: object) -> "SheetCell":
        return SheetCell(self.value, _changed(self.look, **changes), self.span)

    @property
    def width(self) -> float:
        """The cell's width, in digits of ordinary text."""
        value, look = self.value, self.look
        if value is None:
            return 0
        if isinstance(value, str):
            digits = text_width(value)
        else:
            digits = text_width("00:00" if isinstance(value, timedelta) else f"{value:{look.like}}")
        return digits * look.size / BODY_SIZE * (1.08 if look.bold else 1)

    def least_width(self, is_tight: bool) -> float:
        """A cell that stacks breaks at spaces, and on a tight page Japanese breaks in half too."""
        if not (self.look.stacks and isinstance(self.value, str)):
            return self.width
        words = _BREAKS.split(self.value)
        if is_tight and len(words) == 1 and len(self.value) > 2 and not self.value.isascii():
            words = [self.value[: (half := ceil(len(self.value) / 2))], self.value[half:]]
        return max(self._replace(value=word).width for word in words)

    @property
    def words(self) -> list["SheetCell"]:
        """The pieces between which a line may break."""
        if not isinstance(self.value, str):
            return [self]
        return [self._replace(value=word) for word in _BREAKS.split(self.value)]


@lru_cache(maxsize=8192)
def text_width(text: str) -> float:
    """The text's width in digits. A double-width character counts as two."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in ",.:fijlrt":
        return 0.6
    if letter in "MWmw%@" or letter.isupper():
        return 1.5 if letter.isascii() else 2
    return 2 if east_asian_width(letter) in "WFA" else 1


TEXT = CellStyle()
CENTRED = CellStyle(align="center")
TITLE = CellStyle(size=18, bold=True, colour=GREEN, is_boxed=False)
CAPTION = CellStyle(size=13, bold=True, colour=GREEN, is_boxed=False)
REMARK = CellStyle(colour=GREY, is_boxed=False)
HEADING = CellStyle(align="center", bold=True, fill=WASH, stacks=True)
ORDINAL = CellStyle("0", "d", "center")
COUNT = CellStyle("#,##0", ",", "right")
NET_COUNT = CellStyle("+#,##0;-#,##0;0", "+,", "right")
POINTS = CellStyle("#,##0;-#,##0", ",", "right")
PT = CellStyle("+#,##0.0;-#,##0.0;0.0", "+,.1f", "right")
MARKS = CellStyle('"○"General;"×"General;0', "+", "right")
DATE = CellStyle("yyyy-mm-dd", "%Y-%m-%d", "center")
TIME = CellStyle("[h]:mm", align="right")
BLANK = SheetCell(None, TEXT)

BY_STYLE = {
    measures.COUNT: COUNT,
    measures.NET_COUNT: NET_COUNT,
    measures.MARKS: MARKS,
    measures.PT: PT,
    measures.POINTS: POINTS,
    measures.AVERAGE_PT: CellStyle("+#,##0.00;-#,##0.00;0.00", "+,.2f", "right"),
    measures.AVERAGE: CellStyle("0.00", ".2f", "right"),
    measures.RATE: CellStyle("0.0%", ".1%", "right"),
}


@lru_cache(maxsize=1024)
def text(value: str) -> SheetCell:
    return SheetCell(value or None, TEXT)


def figure(number: float | None, look: CellStyle) -> SheetCell:
    """A house whose rule gives whole numbers sees no ".0", as on its pages."""
    is_trimmed = look is PT and number is not None and is_whole() and number % 1 == 0
    return SheetCell(number, NET_COUNT if is_trimmed else look)


def pt(points: int) -> SheetCell:
    return _pt(points, is_whole())


@lru_cache(maxsize=4096)
def _pt(points: int, _is_whole: bool) -> SheetCell:
    return figure(float(as_pt(points)), PT)


@lru_cache(maxsize=1024)
def marks(tenths: int, look: CellStyle = MARKS) -> SheetCell:
    return SheetCell(plain_number(as_marks(tenths)), look)


def clock(seconds: int | None) -> SheetCell:
    return SheetCell(None if seconds is None else timedelta(seconds=seconds), TIME)


def weekday(day: date) -> SheetCell:
    code = pgettext("a day with no year, as an Excel number format", "[$-409]ddd d mmm")
    return SheetCell(day, CellStyle(code, "%a %d %b", "center"))


def foot(cells: list[SheetCell]) -> list[SheetCell]:
    """A row of totals."""
    return [cell.but(bold=True, fill=PALE, line_above=True) for cell in cells]
