"""Applying what the user pointed at: cells to leave out, dates, names and tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from club.imports import balance, rearranging
from club.imports.cells import Cell, figure_in, is_blank, is_figure, text_of
from club.imports.choices import ALL, Area
from club.imports.dates import caption_date, date_in_column, date_in_tab, is_stamp
from club.imports.headings import is_heading, is_word, kind_of
from club.imports.recognition import recognised
from club.imports.shapes import by_member, sampling
from club.imports.shapes.layout import (
    ACROSS,
    DOWN,
    GAME_ROWS,
    PLAYER_ROWS,
    ROLES,
    SCORES,
    SHARED,
    Layout,
    headings_at,
    members_at,
)
from club.imports.sheet import Sheet, Use
from club.imports.table import Table
from club.imports.table_finding import tables_in


def tables_of(sheet: Sheet, events: Mapping[str, str]) -> list[Table]:
    """The sheet's tables: those that are found, as corrected, and those that were pointed out."""
    whole = rearranging.with_event_keys(corrected(sheet), events)
    blocks = [sheet.within(each.area) for each in sheet.said("block")]
    parts = [
        whole.part(slice(a.rows.start, a.rows.stop), a.columns)
        for a in blocks
        if a.rows and a.columns
    ]
    if parts:
        whole = replace(whole, rows=[list(row) for row in whole.rows])
        for row, column in (at for area in blocks for at in product(area.rows, area.columns)):
            whole.rows[row][column] = ""  # type: ignore[index]
    found = [recognised(part) or part for part in parts] + tables_in(whole)
    if not found and sheet.rows and sheet.said("name"):
        found = [whole]
    tables = (with_roles(table) for table in found)
    return sorted(
        (each for each in tables if each.layout.roles), key=lambda each: (each.top, each.columns[0])
    )


def corrected(sheet: Sheet) -> Table:
    """The whole sheet, without the cells to leave out, and with pointed dates made plain."""
    if not sheet.corrections:
        return Table(sheet, sheet.rows, 0, range(sheet.width))
    rows = [list(row) for row in sheet.rows]
    for area in (sheet.within(each.area) for each in sheet.said("ignore")):
        filled = [at for at in product(area.rows, area.columns) if not is_blank(rows[at[0]][at[1]])]
        dates = {at for at in filled if caption_date(rows[at[0]][at[1]])}
        # A row that is no game may still hold the date of those below it.
        is_line = 1 in (len(area.rows), len(area.columns)) and 2 * len(dates) < len(filled)
        sheet.mark(filled, Use.LEFT_OUT)
        for row, column in set(filled) - dates if is_line else filled:
            rows[row][column] = ""
    for area in (sheet.within(each.area) for each in sheet.said("date")):
        for row, column in product(area.rows, area.columns):
            rows[row][column] = _as_date(rows[row][column])
            if column and is_stamp(rows[row][column - 1]):
                rows[row][column - 1] = ""
    return Table(sheet, rows, 0, range(sheet.width))


def _as_date(cell: Cell) -> Cell:
    words = "".join(
        letter if letter.isascii() or letter in "年月日" else " " for letter in text_of(cell)
    )
    written = None if is_blank(cell) else date_in_column(cell) or date_in_tab(text_of(cell))
    if caption_date(cell) or not written:
        return caption_date(cell) or cell
    if written.month and written.day:
        return f"{f'{written.year}年' if written.year else ''}{written.month}月{written.day}日"
    return caption_date(words.strip()) or cell


def with_roles(table: Table) -> Table:
    said = table.sheet.said(*ROLES)
    if names := [
        each.area for each in said if each.meaning == "name" and _touches(table, each.area)
    ]:
        table = _with_names(table, names)
    roles, layout = list(table.layout.roles), table.layout
    for area, role in said if roles else ():
        for column in _columns_in(table, area) if role != "name" else ():
            if role in SHARED:
                roles = ["" if held == role else held for held in roles]
            for kin in [column] if role in SHARED else _kin(table, column):
                roles[kin] = role
    return replace(table, layout=replace(layout, roles=tuple(roles)))


def _touches(table: Table, area: Area) -> bool:
    height = len(table.rows[0]) if table.is_turned else len(table.rows)
    is_beside = area.rows.start < table.top + height and area.rows.stop > table.top
    return is_beside and any(column in area.columns for column in table.columns)


def _columns_in(table: Table, area: Area) -> list[int]:
    """The table's columns that the area runs down. Where members run down, those are rows."""
    if table.is_turned:
        height = len(table.rows[0]) if len(area.columns) > 1 and area.rows != ALL else 0
        return [at for at in range(height) if table.top + at in area.rows]
    is_down = len(area.rows) > 1 and area.columns != ALL and _touches(table, area)
    return [at for at, column in enumerate(table.columns) if column in area.columns and is_down]


def _kin(table: Table, column: int) -> Iterator[int]:
    """The column, and every other player's that is like it, so that one tap sets them all."""
    layout = table.layout
    if layout.is_by_member:
        headings = [held if name else "" for name, held in members_at(table.rows, layout.header)]
    else:
        headings = list(map(kind_of, headings_at(table.rows, layout.header)))
    held = layout.roles[column]
    for at, (role, heading) in enumerate(zip(layout.roles, headings, strict=True)):
        is_alike = role in SCORES or (heading and heading == headings[column])
        if at == column or (role == held and is_alike and layout.shape != PLAYER_ROWS):
            yield at


def _with_names(table: Table, areas: Sequence[Area]) -> Table:
    """Lays the table out anew: names in a row are members, and in a column are players."""
    layout, upright = table.layout, table.turned() if table.is_turned else table
    lines = sorted(area.rows.start - table.top for area in areas if len(area.rows) == 1)
    columns = sorted({at for area in areas for at in _columns_in(upright, area)})
    if lines and layout.roles and layout.shape == ACROSS and lines[0] >= layout.header:
        return replace(table, layout=replace(layout, more_headers=frozenset(lines)))
    if lines:
        within = [at for at, column in enumerate(table.columns) if column in areas[0].columns]
        return _by_member(upright, lines, ACROSS, within)
    if not columns or (not table.is_turned and set(columns) <= set(layout.columns("name"))):
        return table
    body = [row for row in upright.rows if is_word(row[columns[0]]) and any(map(is_figure, row))]
    if len(columns) == 1 and len({row[columns[0]] for row in body}) == len(body) > 2:
        return _by_member(upright.turned(), columns, DOWN, range(len(upright.rows)))
    if not body:
        return table
    header = sampling.header_above(upright.rows, upright.rows.index(body[0]))
    known = dict.fromkeys(columns, "name")
    beside = [at + 1 for at in columns if at + 1 < len(body[0]) and at + 1 not in known]
    known |= dict.fromkeys(beside, _score_in(body, beside))
    kinds = list(map(kind_of, headings_at(upright.rows, header)))
    roles = sampling.roles_by_column(body, kinds, balance.Figures(), known)
    return replace(
        upright, layout=Layout(GAME_ROWS if len(columns) > 1 else PLAYER_ROWS, header, roles)
    )


def _by_member(table: Table, headers: Sequence[int], shape: str, within: Sequence[int]) -> Table:
    sample = table.rows[: headers[0] + sampling.SAMPLE_ROWS]
    layout = by_member.guess_at(sample, headers[0], shape).layout
    if not layout.columns(*SCORES, "place"):
        names = sample[headers[0]]
        named = [
            at
            for at in within
            if not (is_blank(names[at]) or is_heading(names[at]) or caption_date(names[at]))
        ]
        score = _score_in(sample[headers[0] + 1 :], named)
        layout = replace(
            layout,
            roles=tuple(score if at in named else role for at, role in enumerate(layout.roles)),
        )
    return replace(table, layout=replace(layout, more_headers=frozenset(headers[1:])))


def _score_in(body: Sequence[Sequence[Cell]], columns: Sequence[int]) -> str:
    figures = [float(figure_in(row[at]) or 0) for row in body for at in columns]
    return "points" if 2 * sum(figures) > sum(abs(each) for each in figures) else "result"
