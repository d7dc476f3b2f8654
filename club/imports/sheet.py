"""One sheet: its layout, and its games as cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain

from club.imports.cells import Row, is_blank, text_of
from club.imports.dates import WrittenDate, date_in_title
from club.imports.files import CellGrid
from club.imports.layout import ACROSS, DOWN, GAME_ROWS, PLAYER_ROWS, Layout, transposed
from club.imports.shapes import by_member, game_rows, player_rows
from club.imports.shapes.body import RawGame
from club.imports.shapes.sampling import SAMPLE_ROWS

MOST_COLUMNS = 60  # looked at in a sheet that is not by member
MOST_MEMBERS = 3000


@dataclass
class ImportedSheet:
    grid: CellGrid
    layout: Layout | None = None  # None where no games were found
    games: list[RawGame] = field(default_factory=list)
    totals: dict[str, Decimal] = field(default_factory=dict)  # its own, by name
    title: WrittenDate = field(default_factory=WrittenDate)
    is_fiscal: bool = False  # its title's year is a 年度, from April to March
    is_used: bool = False
    is_ours: bool = False


def recognise(rows: Sequence[Row]) -> Layout | None:
    """Each shape is tried on the first rows, and the one that finds most games wins."""
    filled = [at for at, row in enumerate(rows[: 20 * SAMPLE_ROWS]) if not all(map(is_blank, row))]
    if not filled:
        return None
    sample = rows[: filled[:SAMPLE_ROWS][-1] + 1]
    narrow = [row[:MOST_COLUMNS] for row in sample]
    found = [*game_rows.recognise(narrow), *player_rows.recognise(narrow, rows)]
    found += by_member.recognise([row[:MOST_MEMBERS] for row in sample], ACROSS)
    if len(rows) <= MOST_MEMBERS:
        found += by_member.recognise(transposed([row[:SAMPLE_ROWS] for row in rows]), DOWN)
    return max(found, key=lambda each: round(each.games, 1)).layout if found else None


def read_sheet(grid: CellGrid, layout: Layout | None) -> ImportedSheet:
    rows = transposed(grid.rows) if layout and layout.shape == DOWN else grid.rows
    if layout is None or not rows or layout.header >= len(rows):
        return ImportedSheet(grid)
    width = len(rows[0])
    layout = replace(layout, roles=(*layout.roles, *[""] * width)[:width])
    titles = _titles(grid, layout)
    sheet = ImportedSheet(
        grid, layout, title=_said_in(titles), is_fiscal=any("年度" in text for text in titles)
    )
    if layout.shape == GAME_ROWS:
        sheet.games = list(game_rows.read(rows, layout))
    elif layout.shape == PLAYER_ROWS:
        sheet.games = list(player_rows.read(rows, layout))
    else:
        sheet.games = list(by_member.read(rows, layout, sheet.totals))
    sheet.is_used = bool(sheet.games)
    return sheet


def _titles(grid: CellGrid, layout: Layout) -> list[str]:
    """What stands above the table, and the sheet's name."""
    above = grid.rows[:3] if layout.shape == DOWN else grid.rows[: layout.header + 1]
    # A name such as May is no month, so of the header only its corner counts.
    cells = [
        *chain.from_iterable(
            row[:1] if row is above[-1] or layout.shape == DOWN else row[:20] for row in above
        )
    ]
    return [*(text_of(cell) for cell in cells if not isinstance(cell, int | float)), grid.name]


def _said_in(titles: Sequence[str]) -> WrittenDate:
    said = list(map(date_in_title, titles))
    fullest = max(said, key=lambda written: (bool(written.day), bool(written.month)))
    years = (each.year for each in [fullest, *said] if each.year)
    return fullest._replace(year=next(years, None))
