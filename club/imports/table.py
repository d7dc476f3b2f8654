"""A table within a sheet, and the cells that are taken from it.

A shape gets values only as `Cells`, which know where they stand. So a cell counts as part of a
game only if a game holds it, and whatever a shape passes over stays open in the sheet's account.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from club.imports.cells import ZERO, Cell, Row, figure_in, is_blank, text_of
from club.imports.choices import ALL, Area, Where
from club.imports.dates import WrittenDate
from club.imports.headings import place_of
from club.imports.shapes.layout import FIGURES, GAME_ROWS, Layout, transposed
from club.imports.sheet import Address, Sheet, Use

_USES = {"name": Use.NAME, "running": Use.TOTAL} | dict.fromkeys(FIGURES, Use.FIGURE)
_USES |= dict.fromkeys(("date", "year", "month", "time"), Use.DATE)
Settled = Mapping[str, tuple[int, ...]]  # by name: see `totals.settled_figures`
_NONE: Mapping[str, Address] = {}


class Cells(dict[str, Cell]):
    """Values by role, with no blanks. One that a heading gives, such as a seat, has no address."""

    __slots__ = ("borrowed", "columns", "line")

    def __init__(self, row: Row, line: int, columns: Mapping[str, int]) -> None:
        self.line, self.columns, self.borrowed = line, columns, _NONE
        for role, column in columns.items():
            if not is_blank(cell := row[column]):
                self[role] = cell

    def borrow(self, role: str, cell: Cell, address: Address) -> None:
        """Adds a value from another line, such as a name in the header or a date above."""
        self[role], self.borrowed = cell, {**self.borrowed, role: address}

    def address(self, role: str) -> Address | None:
        if role in self.borrowed:
            return self.borrowed[role]
        return (self.line, self.columns[role]) if role in self.columns else None

    def is_own(self, role: str) -> bool:
        return role in self and role not in self.borrowed

    @property
    def name(self) -> str:
        return text_of(self.get("name", ""))

    @property
    def score(self) -> Decimal:
        return figure_in(self.get("points", self.get("result", ""))) or ZERO

    @property
    def place(self) -> Decimal:
        cell = self.get("place", "")
        return figure_in(cell) or Decimal(place_of(cell) or 0)


@dataclass(slots=True, eq=False)
class RawGame:
    """A line of names and figures, as cells. `triage` decides whether it is a game at all."""

    line: int  # its first
    shared: Cells
    players: list[Cells]
    block: int = 0  # the line of the header or caption above it
    keys: dict[str, Any] = field(default_factory=dict)  # of a game, where they need no reading
    fault: str = ""  # why it is a bad row
    day: date | None = None
    settled: Settled | None = None


class OtherLine(NamedTuple):
    """A line of figures that is no game."""

    kind: str  # see `headings.line_kind`; "" if it has no label
    label: str
    raw: RawGame
    taken_as: str = ""  # "chips" or "adjustment", if the user said so


@dataclass(eq=False)
class Table:
    sheet: Sheet
    rows: Sequence[Row]  # as they are read: corrected, rearranged, and turned if members run down
    top: int  # the sheet's row of the first line
    columns: Sequence[int]  # the sheet's column of each
    moved: Mapping[Address, Sequence[Address]] = field(
        default_factory=dict
    )  # whence, if rearranged
    is_turned: bool = False
    layout: Layout = field(default=Layout(GAME_ROWS, -1, ()))
    score: float = 0  # the games in its first rows, weighed by how well they add up
    games: list[RawGame] = field(default_factory=list)
    others: list[OtherLine] = field(default_factory=list)
    title: WrittenDate = field(default_factory=WrittenDate)
    is_fiscal: bool = False  # its title's year is a 年度 or 2025-26, taken as April to March
    is_ours: bool = False
    copies: int = 0  # games that were left out because another table has them

    def part(self, lines: slice = slice(None), columns: Sequence[int] | None = None) -> "Table":
        rows, top = self.rows[lines], self.top + (lines.start or 0)
        if columns is None:
            return Table(self.sheet, rows, top, self.columns)
        rows = [[row[at] for at in columns] for row in rows]
        return Table(self.sheet, rows, top, [self.columns[at] for at in columns])

    def turned(self) -> "Table":
        return replace(self, rows=transposed(self.rows), is_turned=not self.is_turned)

    def origins(self, line: int, column: int) -> list[Address]:
        """The sheet's cells that this one was made from."""
        if self.is_turned:
            line, column = column, line
        return [
            (self.top + row, self.columns[at])
            for row, at in self.moved.get((line, column), [(line, column)])
            if at < len(self.columns)
        ]

    def origins_of(self, cells: Cells, *roles: str) -> Iterator[Address]:
        for role in roles or cells:
            if role in cells and (address := cells.address(role)):
                yield from self.origins(*address)

    def mark(self, raw: RawGame, use: Use | None = None) -> None:
        """Accounts for the line's cells. With no `use` it is a game, and borrowed cells count."""
        uses, top, columns = self.sheet.uses, self.top, self.columns
        is_plain = not (self.moved or self.is_turned or self.is_ours)
        for cells in (raw.shared, *raw.players):
            own, borrowed = cells.columns, cells.borrowed
            for role in cells:
                marked = use or _USES.get(role, Use.DETAIL)
                if role in borrowed:
                    self.sheet.mark([] if use else self.origins(*borrowed[role]), marked)
                elif role in own and is_plain:
                    uses[top + cells.line][columns[own[role]]] = marked
                elif role in own:
                    self.sheet.mark(self.origins(cells.line, own[role]), marked)

    def is_taken(self, raw: RawGame) -> bool:
        cells = (at for each in raw.players[:1] for at in self.origins_of(each, "points", "result"))
        return any(self.sheet.uses[row][column] == Use.FIGURE for row, column in cells)

    def cells_of(self, raw: RawGame, roles: Sequence[str] = FIGURES) -> Iterator[Address]:
        return (at for each in raw.players for at in self.origins_of(each, *roles))

    def where(self, line: int) -> Where:
        # A line that was made from a player's row has their name second.
        row, _column = (self.moved.get((line, 1)) or [(line, 1)])[0]
        at = self.columns[line] if self.is_turned else self.top + row
        return Where(self.sheet.position, self.sheet.name, at, self.is_turned)

    @property
    def captions(self) -> list[Cell]:
        """The sheet's name, and the cells that stand alone in the rows just above the header."""
        header = max(self.layout.header, 0)
        above = self.rows[max(header - 3, 0) : header]
        if self.is_turned:
            above = self.sheet.rows[self.top : self.top + 2]
        filled = ([cell for cell in row if not is_blank(cell)] for row in above)
        return [self.sheet.tab, *(cells[0] for cells in filled if len(cells) == 1)]

    @property
    def area(self) -> Area:
        """The cells from its first game to its last."""
        cells = [at for raw in self.games for at in self.cells_of(raw, ())]
        rows, columns = (range(min(each), max(each) + 1) for each in zip(*cells, strict=True))
        return Area(self.sheet.name, rows, columns)

    @property
    def is_called_games(self) -> bool:
        """Whether the user said so of its lines, from the first to the last."""
        areas = [each.area for each in self.sheet.said("games")]
        return all(any(self._is_in(self.games[at], area) for area in areas) for at in (0, -1))

    def _is_in(self, raw: RawGame, area: Area) -> bool:
        return any(row in area.rows and at in area.columns for row, at in self.cells_of(raw))

    def said_of(self, raw: RawGame, *meanings: str) -> str:
        """Which of these the user said that the line is, or "".

        Calling a whole table games says nothing of the totals and the like among its lines.
        """
        for area, meaning in reversed(self.sheet.said(*meanings) if self.sheet.corrections else ()):
            is_whole_column = area.columns != ALL if self.is_turned else area.rows != ALL
            is_table = all(each != ALL and len(each) > 1 for each in (area.rows, area.columns))
            if (not is_table if meaning == "games" else is_whole_column) and self._is_in(raw, area):
                return meaning
        return ""
