"""How cells look. Figures are black, because red comes out faint on a black-and-white printer."""

from datetime import date, timedelta
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from django.utils.translation import pgettext

from scoring.figures import as_marks, as_pt, plain_number
from scoring.standings import measures

GREEN, WASH, PALE, GREY, BLACK = "17483A", "DDE9E3", "F3F6F4", "555555", "000000"
BODY_SIZE = 10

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


class SheetCell(NamedTuple):
    value: Value
    look: CellStyle
    span: int = 1  # in columns

    def but(self, **changes: object) -> "SheetCell":
        return SheetCell(self.value, self.look._replace(**changes), self.span)  # type: ignore[arg-type]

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

    @property
    def words(self) -> list["SheetCell"]:
        """The pieces between which a line may break."""
        if not isinstance(self.value, str):
            return [self]
        return [self._replace(value=word) for word in self.value.split(" ")]


def text_width(text: str) -> float:
    """The text's width in digits. A double-width character counts as two."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in ",.:":
        return 0.6
    if letter in "MWmw%@" or letter.isupper():
        return 1.5 if letter.isascii() else 2
    return 2 if east_asian_width(letter) in "WFA" else 1


TEXT = CellStyle()
CENTRED = CellStyle(align="center")
TITLE = CellStyle(size=18, bold=True, colour=GREEN, is_boxed=False)
REMARK = CellStyle(colour=GREY, is_boxed=False)
HEADING = CellStyle(align="center", size=9, bold=True, fill=WASH, stacks=True)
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


def text(value: str) -> SheetCell:
    return SheetCell(value or None, TEXT)


def pt(points: int) -> SheetCell:
    return SheetCell(float(as_pt(points)), PT)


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
