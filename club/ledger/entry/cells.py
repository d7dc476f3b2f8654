"""Parsing the entry form's numbers, other than table points: for those, see `scores`."""

from decimal import Decimal

from django.utils.translation import gettext_noop

from club.base.parsing import typed_number
from scoring import Refusal
from scoring.figures import show_points
from scoring.game import MAX_STATED


def read_figure(text: str, field: str, *, marks: bool = False) -> Decimal:
    number = read_number(text, field, marks=marks)
    if number * 10 % 1:
        raise Refusal("bad_input", gettext_noop("Use at most one decimal."), field=field)
    check_range(number, field, -MAX_STATED, MAX_STATED)
    return number


def read_count(text: str, field: str, least: int, most: int) -> int:
    """Returns 0 for an empty box."""
    number = read_number(text or "0", field)
    if number % 1:
        raise Refusal("bad_input", gettext_noop("Use a whole number."), field=field)
    check_range(number, field, least, most)
    return int(number)


def read_number(text: str, field: str, *, marks: bool = False) -> Decimal:
    number = typed_number(text, marks=marks)
    if number is None:
        sentence = gettext_noop("“%(text)s” is not a number.")
        raise Refusal("bad_input", sentence, field=field, text=text[:20])
    return number


def check_range(number: Decimal, field: str, least: int, most: int) -> None:
    if not least <= number <= most:
        sentence = gettext_noop("Use a number from %(least)s to %(most)s.")
        limits = {"least": show_points(least), "most": show_points(most)}
        raise Refusal("bad_input", sentence, field=field, **limits)
