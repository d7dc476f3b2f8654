"""From the cells of one member and one period to the figures that are stored."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.imports.cells import Cell, number_of, plain
from club.imports.totals.headings import TOTALS
from scoring import Refusal, Rules
from scoring.figures import POINTS_PER_PT, STEP, TENTHS_PER_MARK
from scoring.game import MAX_STATED
from scoring.standings.past import with_marks

Written = dict[str, Decimal]  # by the heading's key
_WITH_MARKS = re.compile(r"(.*\d)?[\s/(]*([○〇◯×✕]\s*[\d.]+)\)?")


def written_in(cell: Cell, key: str) -> Written:
    """A total's cell may hold the marks too, as in “+12 ○3”."""
    both = _WITH_MARKS.fullmatch(plain(cell)) if key in TOTALS else None
    cells = {key: both[1], "marks": both[2]} if both else {key: cell}
    filled = ((own, text) for own, text in cells.items() if text is not None)
    return {own: number_of(_bare(text), marks=own.startswith("marks")) for own, text in filled}


def _bare(cell: Cell) -> Cell:
    return re.sub(r"(?<=\d)\s*(?:戦|半荘)$", "", cell) if isinstance(cell, str) else cell


def are_in_points(rows: Collection[Written]) -> bool:
    """Whether the totals are written as 62300, and not as 62.3."""
    totals = [row[key] for row in rows for key in TOTALS if row.get(key)]
    if not totals or any(each % STEP for each in totals) or max(map(abs, totals)) < 5000:
        return False
    if len(totals) > 2 and min(totals) > 0:
        sentence = gettext_noop(
            "The totals look like sums of table points. Give each member's result, such as +62.3."
        )
        raise Refusal("bad_input", sentence)
    return True


def figures_of(written: Mapping[str, Decimal], rules: Rules, in_points: bool) -> dict[str, int]:
    """The total in points, the marks in tenths, and the counts."""
    rest = dict(written)
    totals = {key: rest.pop(key) for key in TOTALS if key in rest}
    if "marks_won" in rest or "marks_lost" in rest:
        net = rest.pop("marks_won", 0) - abs(rest.pop("marks_lost", Decimal(0)))
        rest.setdefault("marks", net)
    if "last" in rest:
        rest.setdefault(f"place_{rules.players}", rest.pop("last"))
    marks = rest.pop("marks", None)
    figures = {key: _count(key, count) for key, count in rest.items()}
    is_uma_in_pt = not rules.counts_marks and len(totals) > 1  # It is a part of the total.
    if marks is not None and not is_uma_in_pt:
        figures["marks"] = _whole(marks, TENTHS_PER_MARK)
    if totals:
        key = [*totals][-1 if rules.marks_apart and marks is not None else 0]
        pt = totals[key] / POINTS_PER_PT if in_points else totals[key]
        figures["total"] = _whole(pt, POINTS_PER_PT // STEP) * STEP
        if key == "bare" and rules.counts_marks:
            figures["total"] = with_marks(figures["total"], figures.get("marks", 0), rules)
    return figures


def how_totals_are_read(rows: Collection[Written], rules: Rules) -> Iterator[str]:
    """Says what `figures_of` makes of marks, and of two columns that could each be the total."""
    for keys in {frozenset(row) for row in rows}:
        totals = [key for key in TOTALS if key in keys]
        has_marks = rules.counts_marks and any(key.startswith("marks") for key in keys)
        if len(totals) > 1 and has_marks and rules.marks_apart:
            yield _(
                "The marks are kept apart, so the figure beside them is used, "
                "and not the total of both."
            )
        elif len(totals) > 1:
            yield _("The total is used, and not the figures that it is made of.")
        elif totals == ["bare"] and has_marks and not rules.marks_apart:
            yield _("The marks are added to 点, at %(value)s pt each.") % {
                "value": rules.mark_value
            }
        elif totals and has_marks and not rules.marks_apart:
            yield _("The totals are taken to include the marks.")


def _whole(number: Decimal, tenths: int) -> int:
    if abs(number) > MAX_STATED:
        sentence = gettext_noop("Use a number from %(least)s to %(most)s.")
        raise Refusal("bad_input", sentence, least=-MAX_STATED, most=MAX_STATED)
    if number * tenths % 1:
        sentence = gettext_noop("%(number)s has more than one decimal.")
        raise Refusal("bad_input", sentence, number=number)
    return int(number * tenths)


def _count(key: str, number: Decimal) -> int:
    if number % 1 or (number < 0 and key != "chips"):
        sentence = gettext_noop("%(number)s is not a count.")
        raise Refusal("bad_input", sentence, number=number)
    return _whole(number, 1)
