"""The numbers on a slip, from text and back."""

import unicodedata
from decimal import Decimal

from django.utils.translation import gettext_noop

from club.base.typed import typed_number
from scoring import Refusal, Rules
from scoring.figures import show_points
from scoring.game import MAX_POINTS, MAX_STATED


def is_in_full(text: str, rules: Rules) -> bool:
    """Points are typed in hundreds, but 42300 or 8,000 can only be meant in full."""
    number = typed_number(text)
    has_comma = any(comma in unicodedata.normalize("NFKC", text) for comma in ",、")
    return number is not None and (has_comma or abs(number) * 100 >= _too_many(rules))


def read_points(text: str, field: str, rules: Rules) -> int:
    number = _number(text, field)
    points = number if is_in_full(text, rules) else number * 100
    if points % 100:
        sentence = gettext_noop("Type points in hundreds: 423 for 42,300.")
        raise Refusal("not_hundreds", sentence, field=field)
    _check_range(points, field, -MAX_POINTS, MAX_POINTS)
    return int(points)


def write_points(points: int, rules: Rules) -> str:
    return str(points // 100) if abs(points) < _too_many(rules) else f"{points:,}"


def read_figure(text: str, field: str, *, marks: bool = False) -> Decimal:
    number = _number(text, field, marks=marks)
    if number * 10 % 1:
        raise Refusal("bad_input", gettext_noop("Use at most one decimal."), field=field)
    _check_range(number, field, -MAX_STATED, MAX_STATED)
    return number


def read_count(text: str, field: str, least: int, most: int) -> int:
    """A blank is none."""
    number = _number(text or "0", field)
    if number % 1:
        raise Refusal("bad_input", gettext_noop("Use a whole number."), field=field)
    _check_range(number, field, least, most)
    return int(number)


def _too_many(rules: Rules) -> int:
    return 3 * max(rules.table_total, 100_000)


def _number(text: str, field: str, *, marks: bool = False) -> Decimal:
    number = typed_number(text, marks=marks)
    if number is None:
        sentence = gettext_noop("“%(text)s” is not a number.")
        raise Refusal("bad_input", sentence, field=field, text=text[:20])
    return number


def _check_range(number: Decimal, field: str, least: int, most: int) -> None:
    if not least <= number <= most:
        sentence = gettext_noop("Use a number from %(least)s to %(most)s.")
        limits = {"least": show_points(least), "most": show_points(most)}
        raise Refusal("bad_input", sentence, field=field, **limits)
