"""What recognising any shape needs: judging columns by a sample of their cells."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from club.imports.balance import Figures, Series, fit_of
from club.imports.cells import Cell, Row, has_digit, is_blank, is_error, is_figure, number_in
from club.imports.dates import date_in, time_in
from club.imports.headings import hand_in, is_round
from club.imports.shapes.body import is_date_like
from club.imports.shapes.layout import SHARED, Layout, is_event

SAMPLE_ROWS = 240
MOST_TITLE_ROWS = 40
ADDED_UP = 60  # games enough to see whether columns balance


class LayoutGuess(NamedTuple):
    games: float  # weighed by how well they add up
    layout: Layout


def filled(rows: Sequence[Row], column: int) -> float:
    return sum(not is_blank(row[column]) for row in rows) / max(len(rows), 1)


def share(rows: Sequence[Row], column: int, holds: Callable[[Cell], object]) -> float:
    """The fraction of the column's filled cells for which `holds` is true."""
    cells = [row[column] for row in rows if not is_blank(row[column])]
    return sum(bool(holds(cell)) for cell in cells) / max(len(cells), 1)


def numeric_columns(body: Sequence[Row]) -> list[int]:
    return [
        at
        for at in range(len(body[0]) if body else 0)
        if share(body, at, is_figure_or_error) > 0.6 and share(body, at, is_figure)
    ]


def is_figure_or_error(cell: Cell) -> bool:
    return is_figure(cell) or is_error(cell)


def figure_columns(body: Sequence[Row], kinds: Sequence[str]) -> list[int]:
    said = (
        at for at, kind in enumerate(kinds) if kind == "result" and share(body, at, has_digit) > 0.6
    )
    return sorted({*numeric_columns(body), *said})


def series_across(body: Sequence[Row], columns: tuple[int, ...], kinds: Sequence[str]) -> Series:
    """These columns as a `Series`, for the shapes in which a row is a game."""
    headings = {kinds[column] for column in columns}
    cells = [[row[column] for column in columns] for row in body[:ADDED_UP]]
    return Series(columns, headings.pop() if len(headings) == 1 else "", cells, fit_of(cells))


def header_above(rows: Sequence[Row], first_game: int) -> int:
    """The nearest row of words. Rows between it and the first game are games with faults."""
    for at in range(first_game - 1, max(first_game - MOST_TITLE_ROWS, -1), -1):
        words = [cell for cell in rows[at] if not is_blank(cell) and not is_figure(cell)]
        has_values = any(abs(float(number_in(cell) or 0)) > 4 or date_in(cell) for cell in rows[at])
        if len(words) >= 2 and not has_values:
            return at
    return -1


def roles_by_column(
    body: Sequence[Row], kinds: Sequence[str], chosen: Figures, known: dict[int, str]
) -> tuple[str, ...]:
    """With the names and figures settled, finds the date and whatever else headings offer."""

    def unlikeliness(at: int) -> tuple[bool, ...]:
        return kinds[at] == "timestamp", not share(body, at, date_in), kinds[at] != "date"

    roles = known | chosen.by_column
    dated = [at for at, kind in enumerate(kinds) if at not in roles and _is_dates(body, at, kind)]
    if dated:
        roles[min(dated, key=unlikeliness)] = "date"
    for column, kind in enumerate(kinds):
        if not kind and share(body, column, _is_time) > 0.8:
            kind = "time"
        elif kind in ("", "game", "detail") and _is_hands(body, column):
            kind = "hand"
        elif not kind and share(body, column, is_round) > 0.7:
            kind = "game"
        is_first = kind in (*SHARED, "seat") and kind != "date" and kind not in roles.values()
        if column not in roles and (is_event(kind) or is_first):
            roles[column] = kind
    return tuple(roles.get(column, "") for column in range(len(kinds)))


def _is_dates(body: Sequence[Row], column: int, kind: str) -> bool:
    body = [row for row in body if is_date_like(row[column])]
    if kind == "date":
        # Those that can't be read are then reported.
        return share(body, column, lambda cell: has_digit(cell) or is_error(cell)) > 0.3
    body = [row for row in body if not is_error(row[column])]
    return kind != "note" and share(body, column, date_in) > 0.5


def _is_hands(body: Sequence[Row], column: int) -> bool:
    """With only a hand or two noted for each game, many lines are labelled as its end."""
    hands = share(body, column, hand_in)
    return hands > 0.3 and hands + share(body, column, lambda cell: not has_digit(cell)) > 0.7


def _is_time(cell: Cell) -> bool:
    return time_in(cell) is not None and not date_in(cell)
