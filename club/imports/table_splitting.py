"""Sheets that are not one plain table: tables side by side, and games that take several rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from club.imports.cells import Cell, Row, is_blank, text_of
from club.imports.files import CellGrid
from club.imports.headings import is_heading, kind_of
from club.imports.layout import ACROSS, GAME_ROWS
from club.imports.shapes.sampling import SAMPLE_ROWS, filled
from club.imports.sheet import MOST_COLUMNS, recognise

_ROW_KINDS = ("name", "points", "result", "score", "marks", "place")
_LABEL_COLUMNS = 5  # a stacked game's labels stand near the left


def tables_in(grids: Sequence[CellGrid]) -> list[CellGrid]:
    """Splits the sheets into plain tables. Rows keep their numbers, for error messages."""
    return [_unstacked(part) for grid in grids for part in _side_by_side(grid)]


def _side_by_side(grid: CellGrid) -> list[CellGrid]:
    """Splits tables that stand side by side, if each has dates or names and isn't just totals."""
    sample = grid.rows[:SAMPLE_ROWS]
    width = min(len(sample[0]) if sample else 0, 10 * MOST_COLUMNS)
    runs = groupby(range(width), lambda column: filled(sample, column) > 0)
    spans = [span for is_used, run in runs if len(span := list(run)) >= 4 and is_used]
    if not 2 <= len(spans) <= 31:
        return [grid]
    parts = [
        CellGrid(grid.name, [row[span[0] : span[-1] + 1] for row in grid.rows]) for span in spans
    ]
    layouts = [(part, layout) for part in parts if (layout := recognise(part.rows))]
    whole = [
        part for part, layout in layouts if layout.shape == GAME_ROWS or "date" in layout.roles
    ]
    return whole if len(whole) > 1 else [grid]


def _unstacked(grid: CellGrid) -> CellGrid:
    """Rows labelled 名前, 点数 and pt become the columns of one row."""
    sample = grid.rows[:SAMPLE_ROWS]
    for column in range(min(len(sample[0]) if sample else 0, _LABEL_COLUMNS)):
        cells = Counter(row[column] for row in sample if is_heading(row[column]))
        labels = [
            cell for cell, count in cells.items() if count > 1 and kind_of(cell) in _ROW_KINDS
        ]
        if len(labels) > 1:
            rows = _joined(grid.rows, column, labels)
            if (layout := recognise(rows)) and layout.shape in (GAME_ROWS, ACROSS):
                return CellGrid(grid.name, rows)
    return grid


def _joined(rows: Sequence[Row], column: int, labels: Sequence[Cell]) -> list[Row]:
    width = len(rows[0]) - column - 1
    joined: list[list[Cell]] = []
    game: list[Cell] = []
    for at, row in enumerate(rows):
        left, label, right = row[:column], row[column], row[column + 1 :]
        joined.append([*left, "", *[""] * (width * len(labels))])
        if label in labels:
            game = joined[at] if label == labels[0] or not game else game
            start = column + 1 + width * labels.index(label)
            game[start : start + width] = right
        elif not game and at + 1 < len(rows) and rows[at + 1][column] in labels:
            headed = (
                "" if is_blank(cell) else f"{text_of(cell)} {kind}"
                for kind in labels
                for cell in right
            )
            joined[at][column + 1 :] = headed
        else:
            joined[at][column : column + 1 + width] = row[column:]
    return list(joined)
