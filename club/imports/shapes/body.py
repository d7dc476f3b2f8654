"""What reading any shape needs: the rows below the header, each with its date."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from club.imports.cells import Cell, Row, figure_in, is_blank, is_figure, plain
from club.imports.dates import caption_date
from club.imports.headings import is_heading, labels_summary, labels_total
from club.imports.layout import FIGURES, SHARED, Layout

Cells = dict[str, Cell]  # by role, with no blanks
CARRIED = ("date", "year", "month")
_DITTO = ("〃", "同上", "同", "同日", '"', "↑", "ditto")


@dataclass(slots=True)
class RawGame:
    line: int  # its first row, or its column where members run down the side; from 0
    shared: Cells
    players: list[Cells]  # a seat or a place that the headings give is a cell too
    keys: dict[str, Any] = field(default_factory=dict)  # of a game, where they need no reading


def cells_of(row: Row, columns: Mapping[str, int]) -> Cells:
    return {role: row[column] for role, column in columns.items() if not is_blank(row[column])}


def main_figure(player: Cells) -> Decimal:
    return figure_in(player.get("points", player.get("result", ""))) or Decimal(0)


def body_of(rows: Sequence[Row], layout: Layout) -> Iterator[tuple[int, Row, Cells]]:
    """Rows that hold anything of a game. A date may be written once, for the games that follow."""
    shared = {role: column for column, role in enumerate(layout.roles) if role in SHARED}
    own = [column for column, role in enumerate(layout.roles) if role in ("name", *FIGURES)]
    carried: Cells = {}
    in_standings = False
    for line in range(layout.header + 1, len(rows)):
        row = rows[line]
        written = [row[column] for column in own if not is_blank(row[column])]
        in_standings = in_standings and bool(written)  # They end at a blank row.
        if in_standings or (written and all(map(is_heading, written))):
            in_standings = in_standings or _heads_standings(written, rows, layout)
            continue
        if len(written) < 2 and not any(map(is_figure, row)) and _is_caption(row, written, layout):
            if date := next(filter(None, map(caption_date, row)), None):
                carried["date"] = date
            continue
        cells = cells_of(row, shared)
        carried |= {role: cells[role] for role in CARRIED if _is_new(role, cells.get(role, ""))}
        if written:
            yield line, row, cells | carried


def _heads_standings(written: Sequence[Cell], rows: Sequence[Row], layout: Layout) -> bool:
    """True if the row is the header of a table of totals below the games."""
    ours = {cell for row in rows[max(layout.header, 0) : layout.header + 2] for cell in row}
    return len(written) > 1 and any(labels_total(cell) and cell not in ours for cell in written)


def _is_caption(row: Row, written: Sequence[Cell], layout: Layout) -> bool:
    """Words alone in a row, or a date where the table has no column for dates."""
    cells = sum(not is_blank(cell) for cell in row)
    return cells == 1 or (not written and "date" not in layout.roles)


def _is_new(role: str, cell: Cell) -> bool:
    is_label = is_heading(cell) or (role == "date" and labels_summary(cell))
    return not (is_blank(cell) or plain(cell) in _DITTO or is_label)
