"""The owner's own sheet for the preview, each cell with how it was read.

A long sheet is folded: its first and last rows are shown, and those that need a look.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from club.imports.cells import Cell, text_of
from club.imports.choices import Area, Where, column_name
from club.imports.sheet import Sheet, Use

# A class of import.css for each use, which has a sign or a typeface of its own besides its colour.
LEGEND = {
    "name": _("Name"),
    "figure": _("Score"),
    "date": _("Date"),
    "detail": _("Other part of a game"),
    "agrees": _("A total that agrees"),
    "differs": _("A total that differs"),
    "total": _("A total, not compared yet"),
    "derived": _("Follows from the games, or changes none"),
    "text": _("Title or remark"),
    "left_out": _("Left out"),
    "bad": _("In a row that can't be imported"),
    "open": _("Not understood"),
}
MOST_CELLS = 4000  # of one sheet at a time
_MOST_COLUMNS = 80
_ENDS = 12  # rows at the top and at the foot of a folded sheet
_MOST_LETTERS = 24


class ShownRow(NamedTuple):
    number: int
    cells: list[tuple[str, str]]  # text and class
    hidden_above: int  # rows that are folded away
    first_hidden: str  # the address that unfolds them


class SheetView(NamedTuple):
    columns: list[str]
    rows: list[ShownRow]
    legend: list[tuple[str, str]]
    more: list[tuple[str, str]]  # addresses and letters of the columns that are not shown

    @property
    def size(self) -> int:
        return len(self.columns) * len(self.rows)


def view_of(sheet: Sheet, faulty: Sequence[Where], focus: Area | None) -> SheetView:
    """`focus` is where the user asked to look. Without it, faults decide what is shown."""
    bad_rows, bad_columns = (
        {each.line for each in faulty if each.is_column == kind} for kind in (False, True)
    )
    row, column = (focus.rows.start, focus.columns.start) if focus else (0, 0)
    used = [at for at in range(sheet.width) if any(each[at] != "" for each in sheet.rows)]
    columns = used if len(used) <= _MOST_COLUMNS else _window(used, column)
    most = max(MOST_CELLS // max(len(columns), 1), 3 * _ENDS)
    wanted = range(max(row - 3, 0), row + most) if row else _of_note(sheet, bad_rows)
    shown, rows, last = _folded(len(sheet.rows), wanted, most), [], -1
    for at in shown:
        cells = [
            (
                _text(sheet.rows[at][each]),
                _class(sheet, at, each, at in bad_rows or each in bad_columns),
            )
            for each in columns
        ]
        rows.append(ShownRow(at + 1, cells, at - last - 1, str(sheet.address(last + 1, column))))
        last = at
    seen = {kind for each in rows for _text, kind in each.cells}
    others = [each for each in used[:: _MOST_COLUMNS - 5] if each not in columns]
    return SheetView(
        list(map(column_name, columns)),
        rows,
        [(kind, str(label)) for kind, label in LEGEND.items() if kind in seen],
        [(str(sheet.address(row, each)), column_name(each)) for each in others],
    )


def _window(used: Sequence[int], first: int) -> list[int]:
    """The first columns, which say what a row is, and those from `first` on."""
    return sorted({*used[:3], *[each for each in used if each >= first][: _MOST_COLUMNS - 3]})


def _of_note(sheet: Sheet, bad_rows: set[int]) -> Iterator[int]:
    """Rows with a fault or a question, and their neighbours. Then the rest, from the top."""
    rows = bad_rows | {row for row, _column, _cell in sheet.open_cells()}
    for at, uses in enumerate(sheet.uses):
        if at in rows or Use.DIFFERS in uses:
            yield from (at, at - 1, at + 1)
    yield from range(3 * _ENDS)


def _folded(height: int, wanted: Iterable[int], most: int) -> Sequence[int]:
    if height <= min(most, 150):
        return range(height)
    shown = {*range(_ENDS), *range(height - _ENDS, height)}
    for at in wanted:
        if len(shown) >= min(most, 150):
            break
        shown.add(at)
    return sorted(at for at in shown if 0 <= at < height)


def _text(cell: Cell) -> str:
    text = f"{cell:.10g}" if isinstance(cell, float) else text_of(cell)
    text = text.removesuffix(":00") if isinstance(cell, datetime) else text
    return text if len(text) <= _MOST_LETTERS else f"{text[: _MOST_LETTERS - 1]}…"


def _class(sheet: Sheet, row: int, column: int, is_bad: bool) -> str:
    use = Use(sheet.uses[row][column])
    if sheet.rows[row][column] == "":
        return ""
    return "bad" if is_bad and use.is_of_a_game else use.name.lower()
