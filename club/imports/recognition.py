"""Which shape a table has: each is tried on its first rows, and the most games win."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from club.imports import rearranging
from club.imports.balance import PLACES_ONLY
from club.imports.cells import Cell, Row, figure_in, is_blank, is_figure, plain
from club.imports.dates import caption_date
from club.imports.headings import could_be_name, is_heading, is_round, is_word, line_kind
from club.imports.shapes import by_member, game_rows, player_rows
from club.imports.shapes.layout import ACROSS, DOWN, GAME_ROWS, transposed
from club.imports.shapes.sampling import MOST_TITLE_ROWS, SAMPLE_ROWS
from club.imports.shapes.titles import is_title
from club.imports.table import Table


def recognised(table: Table) -> Table | None:
    """The table with the layout that finds most games in its first rows."""
    if not table.rows:
        return None
    table = rearranging.with_signs(rearranging.without_places(table))
    if (rounds := rearranging.by_round(table)) and (found := _best(rounds)):
        return found
    stacked = rearranging.unstacked(table)
    if stacked and (found := _best(stacked)) and found.layout.shape in (GAME_ROWS, ACROSS):
        return found
    if found := _best(table):
        return found
    places = rearranging.with_plain_places(table)
    found = places and _best(places)
    if not (found and found.layout.is_by_member and "place" in found.layout.roles):
        return None
    return found if found.score > PLACES_ONLY else None  # One order alone is a ranking.


def _best(table: Table) -> Table | None:
    rows = table.rows
    filled = (at for at, row in enumerate(rows) if not all(map(is_blank, row)))
    sample = rows[: max(islice(filled, SAMPLE_ROWS), default=-1) + 1]
    found = [*game_rows.recognise(sample), *player_rows.recognise(sample, rows)]
    found += by_member.recognise(sample, ACROSS)
    block = _first_block_of_members(rows)
    found += by_member.recognise(transposed([row[:SAMPLE_ROWS] for row in block]), DOWN)
    # Members down the side are judged by one evening's block, and the other shapes by them all.
    blocks = sum(map(_numbers_games, sample)) if any(map(_numbers_games, block)) else 1
    best = max(
        found,
        key=lambda each: round(each.games * (blocks if each.layout.shape == DOWN else 1), 1),
        default=None,
    )
    if not (best and best.games):
        return None
    table = replace(table, rows=block).turned() if best.layout.shape == DOWN else table
    return replace(table, layout=best.layout, score=best.games)


def _numbers_games(row: Row) -> bool:
    """True for a header that runs 1, 2, 3 or 1回戦, 2回戦."""
    figures = [figure_in(cell) for cell in row[:SAMPLE_ROWS] if is_figure(cell)]
    is_counting = len(figures) > 1 and figures == list(range(1, len(figures) + 1))
    return (is_counting and not _member_in(row)) or sum(map(is_round, row[:SAMPLE_ROWS])) > 1


def _first_block_of_members(rows: Sequence[Row]) -> list[Row]:
    """The rows of a table with members down the side, if this is one. Titles above are blanked."""
    names = [_member_in(row) for row in rows[:MOST_TITLE_ROWS]]
    first = next(
        (at for at, name in enumerate(names[:-1]) if name and any(names[at + 1 : at + 4])), None
    )
    if first is None or sum(sum(map(is_figure, row)) > 2 for row in rows[:first]) > 3:
        return []
    seen: set[Cell] = set()
    end = first
    for at in range(first, len(rows)):
        name = _member_in(rows[at])
        is_header = end < at - 1 and sum(map(is_heading, rows[at - 1])) > 1
        is_apart = len(seen) > 2 and end - first < len(seen) and all(map(is_blank, rows[at - 1]))
        if name and name in seen and at == end + 1:
            return []  # A row for each player.
        if name and (name in seen or is_header or is_apart):
            break
        if name or (
            at == end + 1 and any(map(is_figure, rows[at])) and not any(map(caption_date, rows[at]))
        ):
            seen.add(name)
            end = at
    blank = [""] * len(rows[0])
    return [
        *(blank if _is_above_table(row) else row for row in rows[:first]),
        *rows[first : end + 1],
    ]


def _member_in(row: Row) -> Cell:
    """The name that begins a row of figures, or ""."""
    words = [at for at, cell in enumerate(row[:MOST_TITLE_ROWS]) if is_word(cell)]
    is_seated = len(words) == 2 and re.fullmatch("[a-z]卓?", plain(row[words[0]]))  # at table A
    at = words[bool(is_seated)] if words else None
    if at is None or is_round(row[at]) or line_kind(row[at]) in ("carry", "total") or is_title(row):
        return ""
    has_figures = any(map(is_figure, row[at:])) and sum(map(is_word, row[:SAMPLE_ROWS])) < 5
    return row[at] if has_figures and could_be_name(row[at]) else ""


def _is_above_table(row: Row) -> bool:
    filled = [cell for cell in row if not is_blank(cell)]
    return is_title(row) or (len(filled) == 1 and not caption_date(filled[0]))
