"""Rewriting a table into a plainer one, before its shape is recognised."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from club.imports.cells import Cell, Row, figure_in, is_blank, is_figure, plain, text_of
from club.imports.headings import is_heading, is_word, kind_of, labels_total, names_table
from club.imports.shapes.layout import SCORES
from club.imports.shapes.sampling import MOST_TITLE_ROWS, SAMPLE_ROWS
from club.imports.sheet import Address, Use
from club.imports.table import Table

_ROW_KINDS = ("name", "points", "result", "score", "marks", "place")
_LABEL_COLUMNS = 5  # a stacked game's labels stand near the left
_PLACES = dict(zip("◎○△×〇", (1, 2, 3, 4, 2), strict=True))
_PLACES |= {
    f"{at}{x}": at for at, end in enumerate(("st", "nd", "rd", "th"), 1) for x in (*"位着", end)
}
_WITH_PLACE = re.compile(r"(\W?[\d.,]+) ?\((\d\d?)[位着]?\)")
_PLUS = ("+", "プラス", "勝", "勝ち", "浮", "浮き", "plus", "won")
_MINUS = (*"-−ー‐–—―▲△負沈", "マイナス", "負け", "沈み", "minus", "lost")


def with_event_keys(table: Table, events: Mapping[str, str]) -> Table:
    """Replaces the house's own events in headings by words that `kind_of` knows, given by name."""

    def reworded(cell: Cell) -> Cell:
        for name in sorted(events, key=len, reverse=True):
            if isinstance(cell, str) and plain(name) in plain(cell) and len(cell) < len(name) + 12:
                return plain(cell).replace(plain(name), f" {events[name]} ").strip()
        return cell

    if not events:
        return table
    rows = list(table.rows)
    for line, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if not any(map(is_figure, row)) and sum(not is_blank(cell) for cell in row) > 2:
            rows[line] = list(map(reworded, row))
    return replace(table, rows=rows)


def with_signs(table: Table) -> Table:
    """Joins each player's ＋ and － columns, as printed pads have them, into one."""
    for row in table.rows[:MOST_TITLE_ROWS]:
        pairs = _sign_columns(row)
        if len(pairs) >= 3 or (pairs and any(kind_of(cell) == "name" for cell in row)):
            return _signed(table)
    return table


def _sign_columns(row: Row) -> list[int]:
    words = pairwise(plain(cell).strip("()") for cell in row)
    return [at for at, (left, right) in enumerate(words) if left in _PLUS and right in _MINUS]


def _signed(table: Table) -> Table:
    rows = [list(row) for row in table.rows]
    moved: dict[Address, Sequence[Address]] = {}
    pairs: list[int] = []
    for line, row in enumerate(rows):
        pairs = _sign_columns(row) or pairs
        for at in pairs:
            plus, minus = row[at : at + 2]
            if plain(plus).strip("()") in _PLUS:
                is_marks = line and kind_of(rows[line - 1][at]) == "marks"
                table.sheet.mark([*table.origins(line, at), *table.origins(line, at + 1)], Use.TEXT)
                row[at : at + 2] = "marks" if is_marks else "score", ""
            elif not (is_blank(minus) or is_word(minus)) and (is_blank(plus) or is_figure(plus)):
                lost = figure_in(minus)
                row[at] = minus if lost is None else float((figure_in(plus) or 0) - abs(lost))
                row[at + 1] = ""
                moved[line, at] = [(line, at + 1), *([] if is_blank(plus) else [(line, at)])]
                moved[line, at + 1] = []
    return replace(table, rows=rows, moved=moved)


def with_plain_places(table: Table) -> Table | None:
    """Turns 1位, 2nd and ◎○△× into figures, if the table has such."""
    rows = [[_PLACES.get(plain(cell), cell) for cell in row] for row in table.rows]
    return replace(table, rows=rows) if rows != list(map(list, table.rows)) else None


def without_places(table: Table) -> Table:
    """Makes +46 of +46(1), in each row where the brackets hold the figures' own order."""

    def rewritten(row: Row) -> Row:
        found = {at: x for at, cell in enumerate(row) if (x := _WITH_PLACE.fullmatch(plain(cell)))}
        order = sorted((-(figure_in(x[1]) or 0), int(x[2])) for x in found.values())
        is_order = len(order) > 2 and [place for _, place in order] == [*range(1, len(order) + 1)]
        return [found[at][1] if is_order and at in found else cell for at, cell in enumerate(row)]

    has_any = any(_WITH_PLACE.fullmatch(plain(x)) for x in chain(*table.rows[:MOST_TITLE_ROWS]))
    return replace(table, rows=list(map(rewritten, table.rows))) if has_any else table


def by_round(table: Table) -> Table | None:
    """Gives each player a row for each round, where their one row has a 卓 for every round."""
    for line, row in enumerate(table.rows[:MOST_TITLE_ROWS]):
        starts = [at for at, x in enumerate(row) if kind_of(x) == "table" and not names_table(x)]
        kinds = {(*map(kind_of, row[x : x + b - a]),) for a, b in pairwise(starts) for x in (a, b)}
        for top in (line, max(line - 1, 0)) if len(kinds) == 1 else ():
            names = [at for at, cell in enumerate(table.rows[top]) if kind_of(cell) == "name"]
            if len(names) == 1 and not table.moved:
                return _rounds(table, top, line, names[0], starts)
    return None


def _rounds(table: Table, top: int, line: int, name: int, starts: Sequence[int]) -> Table:
    old, own = table.rows, range(starts[1] - starts[0])
    rows = [*old[:top], *[[]] * (line - top), ["game", "name", *old[line][starts[0] : starts[1]]]]
    moved: dict[Address, Sequence[Address]] = {}

    def add(at: int, label: Cell, *columns: int) -> None:  # -1 stands for no cell
        cells = [[(at, x)] if 0 <= x < len(old[at]) else [] for x in (-1, *columns)]
        moved.update({(len(rows), column): each for column, each in enumerate(cells)})
        rows.append([label, old[at][name], *(old[at][x[0][1]] if x else "" for x in cells[2:])])

    people = [at for at in range(line + 1, len(old)) if is_word(old[at][name])]
    for number, start in enumerate(starts, 1):
        for seated, at in sorted((plain(old[at][start]), at) for at in people):
            if not is_blank(seated):
                add(at, number, name, *(start + each for each in own))
    scores = [at for at in own if kind_of(old[line][starts[0] + at]) in (*SCORES, "score")]
    totals = [at for at, cell in enumerate(old[top]) if labels_total(cell)]
    for at in people if scores and totals else ():
        add(at, "total", -1, *[-1] * scores[-1], totals[-1])
    return replace(table, rows=[[*x, *[""] * (len(old[0]) - len(x))] for x in rows], moved=moved)


def unstacked(table: Table) -> Table | None:
    """Makes one row of a game's rows that are labelled 名前, 点数 and pt, if there are such."""
    sample = table.rows[:SAMPLE_ROWS]
    scored = sum(sum(map(is_figure, row)) >= 3 for row in sample)
    for column in range(min(len(sample[0]), _LABEL_COLUMNS)):
        cells = Counter(row[column] for row in sample if is_heading(row[column]))
        labels = [cell for cell in cells if kind_of(cell) in _ROW_KINDS]
        labels = [cell for cell in labels if 2 * cells[cell] > max(map(cells.__getitem__, labels))]
        figures = sum(cells[cell] for cell in labels if kind_of(cell) != "name")
        if len(labels) > 1 and 2 * figures >= scored and not table.moved:
            return _joined(table, column, labels)
    return None


def _joined(table: Table, column: int, labels: Sequence[Cell]) -> Table:
    rows, width = table.rows, len(table.rows[0]) - column - 1
    joined: list[list[Cell]] = []
    moved: dict[Address, Sequence[Address]] = {}
    first = None  # line of the game
    for line, row in enumerate(rows):
        left, label, right = row[:column], row[column], row[column + 1 :]
        joined.append([*left, "", *[""] * (width * len(labels))])
        if label in labels:
            first = line if label == labels[0] or first is None else first
            start = column + 1 + width * labels.index(label)
            if all(map(is_blank, joined[first][start : start + width])):
                joined[first][start : start + width] = right
                moved |= {(line, column + 1 + at): [] for at in range(width) if line != first}
                moved |= {(first, start + at): [(line, column + 1 + at)] for at in range(width)}
        elif first is None and line + 1 < len(rows) and rows[line + 1][column] in labels:
            headed = (
                "" if is_blank(cell) else f"{text_of(cell)} {kind}"
                for kind in labels
                for cell in right
            )
            joined[line][column + 1 :] = headed
        else:
            joined[line][column : column + 1 + width] = row[column:]
    return replace(table, rows=joined, moved=moved)
