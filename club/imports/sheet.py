"""A sheet of the file, and the account of how each of its cells was read."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from club.imports.cells import Cell
from club.imports.choices import Area, Choices, Correction
from club.imports.files import CellGrid

Address = tuple[int, int]  # row and column, from 0


class Use(IntEnum):
    """How a cell was read. One that is still `OPEN` at the end is a question: see `accounting`."""

    OPEN = 0
    NAME = 1
    FIGURE = 2
    DATE = 3
    DETAIL = 4  # of a game: its number, table, note or events
    TEXT = 5  # a title, a heading or a remark
    DERIVED = 6  # an average, a rank, a check sum or a hand's detail
    TOTAL = 7  # not compared yet
    AGREES = 8
    DIFFERS = 9
    LEFT_OUT = 10

    @property
    def is_of_a_game(self) -> bool:
        return Use.NAME <= self <= Use.DETAIL


class Sheet:
    def __init__(self, position: int, grid: CellGrid, choices: Choices) -> None:
        self.position, self.name, self.rows = position, grid.name, grid.rows
        self.tab, self.hides_errors = grid.tab, grid.hides_errors
        self.is_hidden, self.struck = grid.is_hidden, grid.struck
        self.is_used = choices.used.get(position, not grid.is_hidden)
        self.corrections = [
            each for each in choices.corrections if each.area.sheet in ("", self.name)
        ]
        self.width = len(self.rows[0]) if self.rows else 0
        self.uses = [bytearray(self.width) for _row in self.rows]

    def said(self, *meanings: str) -> list[Correction]:
        return [each for each in self.corrections if each.meaning in meanings]

    def mark(self, cells: Iterable[Address], use: Use) -> None:
        for row, column in cells:
            self.uses[row][column] = use

    def mark_rest(self, use: Use) -> None:
        self.uses = [row.replace(b"\0", bytes([use])) for row in self.uses]

    def is_open(self, row: int, column: int) -> bool:
        return not self.uses[row][column]

    def open_cells(self) -> Iterator[tuple[int, int, Cell]]:
        for at, (row, uses) in enumerate(zip(self.rows, self.uses, strict=True)):
            if 0 in uses:
                yield from (
                    (at, x, cell) for x, cell in enumerate(row) if cell != "" and not uses[x]
                )

    def within(self, area: Area) -> Area:
        """The part of the area that the sheet has."""
        return Area(
            self.name,
            range(len(self.rows))[area.rows.start : area.rows.stop],
            range(self.width)[area.columns.start : area.columns.stop],
        )

    def address(self, row: int, column: int) -> Area:
        return Area.of_cell(self.name, row, column)
