"""Cutting a sheet into bands of columns, where tables stand side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from club.imports.cells import Row, is_blank
from club.imports.dates import caption_date
from club.imports.headings import could_be_name, is_heading, is_name, kind_of, names_table
from club.imports.recognition import recognised
from club.imports.shapes.layout import ACROSS, GAME_ROWS, PLAYER_ROWS
from club.imports.shapes.sampling import MOST_TITLE_ROWS, SAMPLE_ROWS, share
from club.imports.shapes.titles import is_title
from club.imports.table import Table

_MOST_SIDE_BY_SIDE = 62


def side_by_side(table: Table) -> list[Table]:
    """The table as it is, or cut into bands of columns if that finds as many games."""
    whole = recognised(table)
    best, score = ([whole], whole.score) if whole else ([], 0.0)
    top = table.rows[:MOST_TITLE_ROWS]
    gaps = tuple(_gaps(top, whole))
    for cuts in dict.fromkeys([gaps, *map(tuple, _cuts(top, whole))]):
        parts = _cut(table, cuts) if 0 < len(cuts) < _MOST_SIDE_BY_SIDE else []
        found = sum(part.score for part in parts)
        # A gap may also part the only table from something else to its right.
        is_first = bool(parts) and parts[0].columns[0] == table.columns[0]
        is_preferred = best == [whole] and (len(parts) > 1 or is_first)
        if len(parts) > (cuts != gaps) and found >= score * (0.95 if is_preferred else 1.01):
            best, score = parts, found
    return best


def _full_rows(top: Sequence[Row]) -> list[Row]:
    return [
        row for row in top if sum(not is_blank(cell) for cell in row) >= 3 and not is_title(row)
    ]


def _gaps(top: Sequence[Row], whole: Table | None) -> list[int]:
    """Columns after a blank one, from which on there are names again."""
    lists = (len(set(filter(is_name, column))) >= 3 for column in zip(*top, strict=True))
    if whole and whole.is_turned and sum(lists) < 2:
        return []
    width, full = len(top[0]), _full_rows(top)
    is_gap = [all(row[at] == "" for row in full) for at in range(width)]
    starts = [next(run) for gap, run in groupby(range(width), is_gap.__getitem__) if not gap]
    bands = pairwise([*starts, width])
    named = [a for a, b in bands if len({c for row in top for c in row[a:b] if is_name(c)}) >= 3]
    return [at for at in named[1:] if not _only_repeats_header(top, at, whole)]


def _cuts(top: Sequence[Row], whole: Table | None) -> Iterator[list[int]]:
    """Columns at which another table may begin, though no blank column parts it."""
    full = _full_rows(top)
    for row in top[: top.index(full[0]) + 2 if full else 0]:
        yield [at for at, cell in enumerate(row) if names_table(cell)][1:]
        if not (whole and whole.is_turned):
            yield [at for at, cell in enumerate(row) if caption_date(cell)][1:]
    if whole and not whole.is_turned and not whole.moved:
        yield from _repeated_headings(top, whole)


def _only_repeats_header(top: Sequence[Row], at: int, whole: Table | None) -> bool:
    """True for the same names again with no dates: more figures of the same games."""
    if not whole or whole.layout.shape != ACROSS or not 0 <= whole.layout.header < len(top):
        return False
    row = top[whole.layout.header]
    is_dated = any(caption_date(cell) for each in top for cell in each[at:])
    return not is_dated and is_name(row[at]) and row[at] in row[:at]


def _repeated_headings(top: Sequence[Row], whole: Table) -> Iterator[list[int]]:
    layout = whole.layout
    header = top[layout.header] if 0 <= layout.header < len(top) else ()
    body = top[layout.header + 1 :]
    if layout.shape == PLAYER_ROWS or layout.is_by_member:
        first = next((cell for cell in header if is_heading(cell)), None)
        if layout.shape == PLAYER_ROWS and header.count(first) == 1:
            first = header[layout.first_player_column]
        yield [at for at, cell in enumerate(header) if cell == first and cell != ""][1:]
    named = [at for at in range(len(top[0])) if share(body, at, could_be_name) > 0.6]
    named = [at for at in named if not header or kind_of(header[at]) in ("", "name", "place")]
    if layout.shape == GAME_ROWS and len(named) >= 6:
        for size in (4, 3):
            yield [_start_of(header, at, named[0]) for at in named[size::size]]
    elif layout.shape == PLAYER_ROWS and len(named) == 2:
        yield [_start_of(header, named[1], named[0])]


def _start_of(header: Row, at: int, first: int) -> int:
    """Goes left from a later table's first name while its headings are the first table's."""
    while header and first and header[at - 1] == header[first - 1] != "":
        at, first = at - 1, first - 1
    return at


def _cut(table: Table, cuts: Sequence[int]) -> list[Table]:
    """The bands that have games. One with no dates shares the first band's dates and labels."""
    parts: list[Table] = []
    top = table.rows[:SAMPLE_ROWS]
    for start, stop in pairwise([0, *cuts, len(top[0])]):
        part = recognised(table.part(columns=range(start, stop)))
        is_dated = any(caption_date(cell) for row in top for cell in row[start:stop])
        if part and parts and not (is_dated or part.is_turned or parts[0].is_turned):
            shared = parts[0].columns[: parts[0].layout.first_player_column]
            columns = [*map(table.columns.index, shared), *range(start, stop)]
            part = recognised(table.part(columns=columns)) or part
        parts += [part] if part else []
    return parts
