"""Parsing typed table points: 423, 42300 and 42,300 are the same score.

A round number such as 800 or -1500 can be meant in hundreds or in full. The rest of the row says
which, and where it can't, the row is doubtful and is shown to the typist before it is saved.
"""

import unicodedata
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.ledger.entry.cells import check_range, read_number
from scoring import Refusal, Rules
from scoring.checks import shortfall
from scoring.figures import STEP
from scoring.game import MAX_POINTS

_FOUR_DIGITS = 1000


class TypedScore(NamedTuple):
    """What one box can mean. At least one of the two is there."""

    in_hundreds: int | None
    in_full: int | None

    @property
    def meanings(self) -> set[int]:
        return {points for points in self if points is not None}

    @property
    def looks_full(self) -> bool:
        return self.in_hundreds is None or abs(self.in_full or 0) >= _FOUR_DIGITS


class RowScores(NamedTuple):
    """The points that a row was read as, by seat, with None for a blank box."""

    points: list[int | None]
    in_full: list[bool]
    is_doubtful: bool


def read_score(text: str, field: str, rules: Rules) -> TypedScore:
    plain = unicodedata.normalize("NFKC", text).removesuffix("点")
    number = read_number(plain, field)
    has_comma = "," in plain or "、" in plain
    too_many = 3 * max(rules.table_total, 100_000)
    may_be_hundreds = not (has_comma or number % 1) and abs(number) * STEP < too_many
    if number % STEP and not may_be_hundreds:
        sentence = gettext_noop("Type points in hundreds or in full: 423 or 42300.")
        raise Refusal("not_hundreds", sentence, field=field)
    check_range(number, field, -MAX_POINTS, MAX_POINTS)
    return TypedScore(
        int(number * STEP) if may_be_hundreds else None, None if number % STEP else int(number)
    )


def write_score(points: int) -> str:
    return str(points // STEP) if abs(points) < _FOUR_DIGITS * STEP else f"{points:,}"


def read_row(
    typed: Sequence[TypedScore | None], deposits: int, rules: Rules, *, in_full: bool = False
) -> RowScores:
    """Decides what each box means. The user's `in_full` counts only if no box shows the style."""
    given = [each for each in typed if each and each.meanings != {0}]
    has_hundreds = any(each.in_full is None for each in given)
    has_full = any(each.looks_full for each in given)
    prefers_full = not has_hundreds and (has_full or in_full)
    points = [each and _likelier(each, prefers_full) for each in typed]
    if None in typed:
        # The blank absorbs any typo, so nothing but the look of the row can show one.
        is_doubtful = _is_mixed(typed, points, in_full) or _is_unusual(points, deposits, rules)
    else:
        meanings = product(*(each.meanings for each in typed if each))
        balanced = [list(row) for row in meanings if not shortfall(row, deposits, rules)]
        is_doubtful = len(balanced) == 1 and points != balanced[0]
        points = [*balanced[0]] if is_doubtful else points
    spelling = [
        each.in_hundreds != held if each else in_full
        for each, held in zip(typed, points, strict=True)
    ]
    return RowScores(points, spelling, is_doubtful)


def _likelier(typed: TypedScore, prefers_full: bool) -> int | None:
    is_full = typed.in_full is not None and (prefers_full or typed.looks_full)
    return typed.in_full if is_full else typed.in_hundreds


def _is_mixed(
    typed: Sequence[TypedScore | None], points: Sequence[int | None], in_full: bool
) -> bool:
    """Whether a box is spelt unlike the others, as a stray or missing digit would leave it."""
    read = [(each, held) for each, held in zip(typed, points, strict=True) if each and held]
    full = [held for each, held in read if held == each.in_full]
    is_guessed = not in_full and any(abs(held) < _FOUR_DIGITS for held in full)
    # A bust player's few hundreds are as likely to be read out in full.
    is_round_minus = any(each.in_full and each.in_full != held < 0 for each, held in read)
    return 0 < len(full) < len(read) or is_guessed or is_round_minus


def _is_unusual(points: Sequence[int | None], deposits: int, rules: Rules) -> bool:
    given = [held for held in points if held is not None]
    rest = shortfall(given, deposits, rules)
    if not rules.start:  # Everyone starts on nothing, so half of all scores are below it.
        return False
    is_extreme = (
        min(given, default=0) < -rules.start or 4 * max([*given, rest]) > 3 * rules.table_total
    )
    return is_extreme or rest < 0 or rules.is_bust(rest)
