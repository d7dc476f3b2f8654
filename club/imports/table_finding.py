"""Finding a sheet's tables, and where each ends above the next."""

from collections.abc import Sequence
from dataclasses import replace

from club.imports.cells import Cell, Row, is_error, is_figure
from club.imports.headings import could_be_name, is_heading, is_label, is_name
from club.imports.recognition import recognised
from club.imports.shapes.layout import FIGURES, PLAYER_ROWS
from club.imports.shapes.titles import without_stamps, without_standings
from club.imports.side_by_side import side_by_side
from club.imports.table import Table


def tables_in(whole: Table) -> list[Table]:
    """The tables that have games, each with its layout. What lies between them is not read."""
    whole = replace(whole, rows=without_stamps(whole.rows))
    rows = without_standings(whole.rows, least=3)
    found = _tables_in(replace(whole, rows=rows))
    # With nothing else on the sheet, a list of three or four may be a game.
    if not found and (more := without_standings(whole.rows, least=5)) != rows:
        return _tables_in(replace(whole, rows=more))
    return found


def _tables_in(whole: Table) -> list[Table]:
    found: list[Table] = []
    rest: Table | None = whole
    while rest and rest.rows:
        parts = side_by_side(rest)
        if not parts:
            break
        if len(parts) > 1 or len(parts[0].columns) < len(rest.columns):
            return found + _in_sections(rest, parts)
        above, table, rest = _section(rest, parts[0])
        found += [*above, table]
    return found


def _in_sections(whole: Table, parts: Sequence[Table]) -> list[Table]:
    """The tables of each band of columns, one below another."""
    found = []
    for part in parts:
        rest: Table | None = whole.part(columns=[whole.columns.index(at) for at in part.columns])
        table: Table | None = part
        while rest and table:
            above, table, rest = _section(rest, table)
            found += [*above, table]
            table = rest and recognised(rest)
    return found


def _section(plain: Table, table: Table) -> tuple[list[Table], Table, Table | None]:
    """Parts a recognised table from those above its header, and from the rest below its end."""
    if table.is_turned:
        return [], table, plain.part(slice(len(table.rows[0]), None))
    scored = [at for at in range(table.layout.header) if sum(map(is_figure, plain.rows[at])) >= 3]
    above = _tables_in(plain.part(slice(scored[-1] + 1))) if scored else []
    end = _end_of(table, plain)
    if above:  # Its lines keep their numbers.
        blank = [[""] * len(table.rows[0])] * (scored[-1] + 1)
        table = replace(table, rows=[*blank, *table.rows[len(blank) :]])
    if end is None:
        return above, table, None
    return above, replace(table, rows=table.rows[:end]), plain.part(slice(end, None))


def _end_of(table: Table, plain: Table) -> int | None:
    """The line after the last game above another kind of table, such as standings."""
    layout, rows = table.layout, table.rows
    own = layout.columns(*FIGURES) or layout.columns("name")
    header = slice(max(layout.header - 1, 0), layout.header + 2)
    ours: set[Cell] = set().union(*rows[header], *plain.rows[header])
    last, listed = None, 0
    for line in range(layout.header + 1, len(rows)):
        row = rows[line]
        is_scored = any(is_figure(row[at]) or is_error(row[at]) for at in own)
        if layout.shape != PLAYER_ROWS and _lists_a_member(row, layout.first_player_column, own):
            listed += 1
        elif is_scored or (not layout.columns(*FIGURES) and not any(map(is_heading, row))):
            last, listed = line, 0
            continue
        if last is not None and (listed >= 3 or _is_another_header(row, ours, table)):
            # A game that was joined from several rows ends with the last of them.
            joined = {at for (at, _column), whence in table.moved.items() if not whence}
            return next((at for at in range(last + 1, line) if at not in joined), line)
    return None


def _lists_a_member(row: Row, first: int, own: Sequence[int]) -> bool:
    """True for a row of standings: one name, and too few figures for a game."""
    if len(own) > 2 and all(is_figure(row[at]) for at in own[:3]):
        return False
    names = [
        at for at, cell in enumerate(row) if cell != "" and is_name(cell) and not is_label(cell)
    ]
    figures = sum(map(is_figure, row[names[0] :])) if len(names) == 1 else 0
    return 0 < figures < 3 or (figures > 0 and names[0] >= first)


def _is_another_header(row: Row, ours: set[Cell], table: Table) -> bool:
    new = [cell for cell in row if cell not in ours and (is_heading(cell) or is_label(cell))]
    if any(map(is_figure, row)):
        return False
    if table.layout.is_by_member:
        return len(new) >= 2 and len(set(filter(could_be_name, row))) < 3
    in_figures = sum(is_name(row[at]) for at in table.layout.columns(*FIGURES))
    is_names = in_figures and len({cell for cell in row if is_name(cell) and cell not in ours}) >= 3
    return bool(is_names) or (
        bool(new) and sum(map(is_heading, row)) + sum(map(is_label, row)) >= 3
    )
