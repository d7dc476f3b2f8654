"""What a sheet holds, before any of it is written."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from club.exports.styles import HEADING, SheetCell

_PADDING = 1.2

Row = list[SheetCell]


@dataclass(frozen=True)
class Bars:
    """A bar chart of one column of a sheet against another. Columns count from 0."""

    title: str
    sheet: "SheetContents"
    names: int
    values: int
    pale: Collection[int] = ()  # the rows whose bars are only outlined


@dataclass
class SheetContents:
    """One table. Without a title, its header is the first row and it can be filtered."""

    name: str
    title: str = ""
    remarks: Sequence[str] = ()
    header: Sequence[Row] = ()
    rows: Sequence[Row] = field(default_factory=list)
    frozen_columns: int = 0
    page_starts: Sequence[int] = ()  # indexes of rows
    chart: Bars | None = None  # below the table, on the same page
    is_landscape: bool | None = None  # None leaves it to the width
    narrowest: int = 4
    widest: int = 44  # longer text wraps

    @property
    def header_start(self) -> int:
        """The header's first row, counted from 1."""
        return len(self.remarks) + 2 if self.title else 1

    @property
    def body_start(self) -> int:
        return self.header_start + len(self.header)

    @cached_property
    def widths(self) -> list[float]:
        """Each column's width. A cell that spans columns claims an equal part of each."""
        needs = (
            max(
                part.width / cell.span
                for cell in set(column)
                for part in (cell.words if cell.look.stacks else [cell])
            )
            for column in zip(*map(spread, (*self.header, *self.rows)), strict=True)
        )
        return [min(max(ceil(need + _PADDING), self.narrowest), self.widest) for need in needs]

    def lines_in(self, row: Row) -> int:
        """How many lines of text the row's tallest cell takes."""
        covered = zip(spread(row), self.widths, strict=True)
        return max(lines_of(cell, width * cell.span) for cell, width in covered)


def lines_of(cell: SheetCell, width: float) -> int:
    room = width - _PADDING
    if not isinstance(cell.value, str) or cell.width <= room:
        return 1
    lines, used = 1, 0.0
    for word in cell.words:
        if used and used + word.width > room:
            lines, used = lines + 1, 0
        more = max(ceil(word.width / room) - 1, 0)
        lines, used = lines + more, used + word.width - more * room + 1
    return lines


def spread(row: Row) -> Row:
    """The cell that covers each column."""
    if all(cell.span == 1 for cell in row):
        return row
    return [cell for cell in row for _ in range(cell.span)]


def headings(*labels: str) -> Row:
    return [SheetCell(label, HEADING) for label in labels]


def without_empty(header: Row, rows: Sequence[Row], keep: int) -> tuple[Row, list[Row]]:
    """Drops the columns that no row uses, apart from the first `keep`."""
    used = [
        column
        for column in range(len(header))
        if column < keep or any(row[column].value is not None for row in rows)
    ]
    return [header[column] for column in used], [[row[column] for column in used] for row in rows]
