"""What one cell holds. The same few values recur, so each is read once."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache

from django.utils.translation import gettext_noop

from club.base.parsing import typed_number
from club.base.text import match_key
from scoring import Refusal

Cell = str | int | float | date | time | timedelta
Row = Sequence[Cell]

cached = lru_cache(maxsize=50_000, typed=True)
ZERO = Decimal(0)

_SAT_OUT = re.compile(r"[-−ー‐–—―/\\.・*]*|休み?|抜け?番?|欠席?|なし|n/?a|none", re.IGNORECASE)
_UNIT = re.compile(r"\s*(?:点|枚|本|回|pts?|p)$", re.IGNORECASE)
# No result has three decimals, so in 42.300 the point can only part thousands.
_GROUPED = re.compile(r"(\D*)(\d{1,3}(?:[. '’]\d{3})+)([,.]\d{1,2})?")
_DECIMAL_COMMA = re.compile(r"(\D*\d+),(\d{1,2})")
# A formula's noise, where a program saved every digit of it.
_NOISY = re.compile(r"(\D*)(\d{1,12}[.,]\d{7,30}|\d{1,6}(?:[.,]\d{1,30})?e[-+]?\d{1,3})")
_NO = re.compile(
    r"0(?:\.0+)?\D{0,3}|false|no?|いいえ|(?:特に|該当者?)?(?:なし|無し?)|ない|☐|□", re.IGNORECASE
)
_CROSSES = frozenset("x×✕✗✘❌☓")
_ERROR = re.compile(r"#(?:n/a|name\?|div/0!|[a-z]{3,8}!|#{2,}|=)|err:5\d\d")


@cached
def text_of(cell: Cell) -> str:
    """The cell's text, on one line."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return re.sub(r"\s*[\r\n\t]\s*", " ", str(cell)).strip().strip("\ufeff\u200b")


@cached
def name_key(cell: Cell) -> str:
    return match_key(text_of(cell))


@cached
def plain(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", text_of(cell)).casefold().strip()


@cached
def is_blank(cell: Cell) -> bool:
    """True for an empty cell, a dash, or a word for sitting out."""
    return isinstance(cell, str) and bool(_SAT_OUT.fullmatch(plain(cell)))


@cached
def number_in(cell: Cell, marks: bool = False) -> Decimal | None:
    """
    >>> [number_in(cell) for cell in ("▲12,5", "42.300", "(7.5)", "１，２００点", 0.1 + 0.2)]
    [Decimal('-12.5'), Decimal('42300'), Decimal('-7.5'), Decimal('1200'), Decimal('0.3')]
    """
    if isinstance(cell, bool) or not isinstance(cell, str | int | float):
        return None
    if not isinstance(cell, str):
        # Formulas leave noise in the last digits.
        is_sane = math.isfinite(cell) and abs(cell) < 1e15
        return Decimal(f"{cell:.6f}".rstrip("0").rstrip(".")) + 0 if is_sane else None
    text = _UNIT.sub("", plain(cell).removeprefix("'").removeprefix("±"))
    if re.fullmatch(r"\(\d[^()]*\)", text):
        text = f"-{text[1:-1]}"
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1] + re.sub(r"\D", "", grouped[2]) + (grouped[3] or "")
    if noisy := _NOISY.fullmatch(text):
        text = f"{noisy[1]}{number_in(float(noisy[2].replace(',', '.')))}"
    if comma := _DECIMAL_COMMA.fullmatch(text):
        text = f"{comma[1]}.{comma[2]}"
    return typed_number(text, marks=marks)


def number_of(cell: Cell, *, marks: bool = False) -> Decimal:
    if (number := number_in(cell, marks)) is None:
        raise Refusal(
            "bad_input", gettext_noop("“%(text)s” is not a number."), text=text_of(cell)[:20]
        )
    return number


@cached
def figure_in(cell: Cell) -> Decimal | None:
    """A number, or marks such as ○3."""
    return number_in(cell, True)


@cached
def is_figure(cell: Cell) -> bool:
    return figure_in(cell) is not None


def has_digit(cell: Cell) -> bool:
    return any(map(str.isdigit, plain(cell)))


@cached
def is_error(cell: Cell) -> bool:
    """True for #N/A and the like, and for a formula that was saved without its value."""
    return isinstance(cell, str) and bool(_ERROR.fullmatch(plain(cell)))


def is_cross(cell: Cell) -> bool:
    return plain(cell) in _CROSSES


@cached
def is_ticked(cell: Cell) -> bool:
    return not (is_blank(cell) or is_cross(cell) or _NO.fullmatch(plain(cell)))
