"""Finding the file's own totals: in a table's lines, and in standings that stand anywhere."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from club.imports.accounting.repeats import is_summary
from club.imports.cells import Cell, figure_in, is_blank, is_figure, text_of
from club.imports.dates import caption_date
from club.imports.headings import (
    is_name,
    is_no_name,
    is_word,
    kind_of,
    labels_period,
    labels_total,
    line_kind,
)
from club.imports.sheet import Address, Sheet, Use
from club.imports.table import OtherLine, Table

_SUMMED = ("points", "result", "marks", "uma", "chips", "running")
_HEADINGS_SOUGHT = 3  # rows above a list of names
_TOTAL_WORDS = re.compile(r"\s*(?:の?[合小総累]?計|totals?)$", re.IGNORECASE)


class StatedFigure(NamedTuple):
    who: str | int  # a name, or a column of the table if it is a seat's total
    value: float
    cells: Sequence[Address]


@dataclass
class StatedTotals:
    """Figures of one kind that the file states for several people."""

    sheet: Sheet
    # total, count or period: they must agree. statistic: they needn't. "": else they are asked.
    kind: str
    label: Cell
    figures: list[StatedFigure]
    table: Table | None = None  # if they are one of its lines
    line: int = 0
    siblings: list["StatedTotals"] = field(default_factory=list)  # of the same standings

    def mark(self, use: Use) -> None:
        self.sheet.mark((at for figure in self.figures for at in figure.cells), use)


def totals_in(table: Table) -> Iterator[StatedTotals]:
    """Accounts for the table's lines that are no games, and yields those to be compared."""
    for other in table.others:
        is_extra = other.kind in ("carry", "chips", "bonus", "uma")
        if other.kind:
            table.mark(other.raw, Use.LEFT_OUT if is_extra else Use.DERIVED)
        else:
            table.sheet.mark(table.cells_of(other.raw, ("name", "place")), Use.TEXT)
        if other.taken_as:
            table.mark(other.raw, Use.DETAIL)
        label = other.label or other.raw.shared.get("date", "")
        for role in () if is_extra else _SUMMED:
            if figures := list(_figures_of(table, other, role)):
                totals = StatedTotals(
                    table.sheet, other.kind, label, figures, table, other.raw.line
                )
                totals.mark(Use.DERIVED if other.kind == "statistic" else Use.TOTAL)
                yield totals


def _figures_of(table: Table, other: OtherLine, role: str) -> Iterator[StatedFigure]:
    for player in other.raw.players:
        if (value := figure_in(player.get(role, ""))) is not None:
            name = _TOTAL_WORDS.sub("", player.name)
            who = name if name and not labels_total(name) else player.columns[role]
            yield StatedFigure(who, float(value), list(table.origins_of(player, role)))


def standings_in(sheet: Sheet, is_player: Callable[[Cell], bool]) -> Iterator[StatedTotals]:
    """Lists of players' names with figures beside them, running down or across."""
    names = [(row, column) for row, column, cell in sheet.open_cells() if is_word(cell)]
    for is_across in (False, True):
        view = _View(sheet, is_across)
        for position, lines in groupby(
            sorted(view.flip(*at)[::-1] for at in names), lambda at: at[0]
        ):
            for run in _runs(
                [line for _position, line in lines if view.is_person(line, position, is_player)],
                is_across,
            ):
                known = sum(is_player(view.at(line, position)) for line in run)
                if known > 1 and 3 * known >= len(run):
                    yield from view.totals_beside(run, position)


def _runs(lines: Sequence[int], is_across: bool) -> Iterator[list[int]]:
    run: list[int] = []
    for line in lines:
        if run and line - run[-1] > 1 + 3 * is_across:  # Across, a member may have several columns.
            yield run
            run = []
        run.append(line)
    yield run


class _View:
    """The sheet, or its transpose, so that a list of names always runs down."""

    def __init__(self, sheet: Sheet, is_across: bool) -> None:
        self.sheet, self.is_across = sheet, is_across
        self.width = len(sheet.rows) if is_across else sheet.width

    def flip(self, line: int, position: int) -> Address:
        return (position, line) if self.is_across else (line, position)

    def at(self, line: int, position: int) -> Cell:
        row, column = self.flip(line, position)
        return self.sheet.rows[row][column]

    def is_open(self, line: int, position: int) -> bool:
        return self.sheet.is_open(*self.flip(line, position))

    def is_person(self, line: int, position: int, is_player: Callable[[Cell], bool]) -> bool:
        cell = self.at(line, position)
        is_label = is_no_name(cell) or line_kind(cell)
        return self.is_open(line, position) and (
            is_player(cell) or (is_name(cell) and not is_label)
        )

    def totals_beside(self, run: Sequence[int], position: int) -> list[StatedTotals]:
        found: list[StatedTotals] = []
        for step in (1, -1):
            for beside in self._positions(run, position, step):
                cells = [(line, self.at(line, beside)) for line in run]
                figures = [
                    StatedFigure(
                        text_of(self.at(line, position)), float(value), [self.flip(line, beside)]
                    )
                    for line, cell in cells
                    if (value := figure_in(cell)) is not None
                ]
                label = self._heading(run[0], beside) or (
                    self._heading(run[0], position, -1) if not found else ""
                )
                if figures:
                    found.append(
                        StatedTotals(
                            self.sheet, self._kind(label, figures), label, figures, siblings=found
                        )
                    )
                    found[-1].mark(Use.TOTAL)
        if found:
            self.sheet.mark((self.flip(line, position) for line in run), Use.TEXT)
        return found

    def _positions(self, run: Sequence[int], position: int, step: int) -> Iterator[int]:
        """Those beside the names, up to a gap, another list of names, or cells that are in use."""
        gaps = 0
        for beside in range(position + step, self.width if step > 0 else -1, step):
            filled = [line for line in run if not is_blank(self.at(line, beside))]
            gaps = 0 if filled else gaps + 1
            cells = (self.at(line, beside) for line in filled)
            names = sum(is_name(cell) and not is_no_name(cell) for cell in cells)
            if gaps > (step > 0) or names > 2 or not all(self.is_open(x, beside) for x in filled):
                return
            yield beside

    def _heading(self, line: int, position: int, skip: int = 0) -> Cell:
        for above in range(line - 1, max(line - 1 - _HEADINGS_SOUGHT, -1), -1):
            cell = self.at(above, position)
            if not is_blank(cell) and not (skip and kind_of(cell) == "name"):
                return cell if self.is_open(above, position) and not is_figure(cell) else ""
        return ""

    def _kind(self, label: Cell, figures: Sequence[StatedFigure]) -> str:
        kind, values = line_kind(label), [figure.value for figure in figures]
        if kind == "statistic" and kind_of(label) == "result":
            return "statistic"
        if kind in ("total", "count") or (
            not kind and kind_of(label) in ("result", "score", "total")
        ):
            return kind or "total"
        if caption_date(label) or labels_period(label):
            return "period" if min(values) < 0 else "statistic"
        is_rank = (
            all(value % 1 == 0 and 0 < value <= len(values) for value in values) and 1 in values
        )
        is_known = kind or kind_of(label) not in ("", "name", "points")
        return "statistic" if is_known or is_rank or is_summary(self.sheet.tab) else ""
