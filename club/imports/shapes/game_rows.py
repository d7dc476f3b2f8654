"""A row for each game: names and figures in pairs or in groups, by seat, by place or numbered."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise

from club.imports import balance
from club.imports.cells import Row, figure_in, plain
from club.imports.headings import (
    is_name,
    kind_of,
    labels_summary,
    place_of,
    wind_of,
)
from club.imports.layout import FIGURES, GAME_ROWS, SHARED, Layout, headings_at
from club.imports.shapes import sampling
from club.imports.shapes.body import Cells, RawGame, body_of, cells_of, main_figure
from scoring.game import SEATS


def recognise(rows: Sequence[Row]) -> Iterator[sampling.LayoutGuess]:
    body = list(filter(_looks_like_a_game, rows))
    if not body:
        return
    header = sampling.header_above(rows, rows.index(body[0]))
    kinds = list(map(kind_of, headings_at(rows, header)))
    numeric = sampling.figure_columns(body, kinds)
    for names in _name_columns(body, kinds):
        spans = dict.fromkeys([*_evenly_spaced(numeric, len(names)), *_alike(kinds, len(names))])
        chosen = balance.roles_of([sampling.series_across(body, span, kinds) for span in spans])
        if quality := balance.quality_of(chosen):
            roles = sampling.roles_by_column(body, kinds, chosen, dict.fromkeys(names, "name"))
            yield sampling.LayoutGuess(quality * len(body), Layout(GAME_ROWS, header, roles))


def _looks_like_a_game(row: Row) -> bool:
    figures = [figure for cell in row if (figure := figure_in(cell)) is not None]
    # Headings can be the numbers 1 to 4, but those are never all of a game's figures.
    return len(figures) >= 3 and sum(map(is_name, row)) >= 3 and not set(figures) <= {1, 2, 3, 4}


def _name_columns(body: Sequence[Row], kinds: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The likeliest 4 and 3 name columns: the same people in all, and none twice in a row."""
    people = {
        column: [plain(row[column]) if is_name(row[column]) else "" for row in body]
        for column, kind in enumerate(kinds)
        if kind in ("", "name", "place", "seat") and sampling.share(body, column, is_name) > 0.6
    }

    def likeliness(columns: tuple[int, ...]) -> tuple[float, ...]:
        tables = [
            list(filter(None, table)) for table in zip(*map(people.get, columns), strict=True)
        ]
        distinct = sum(len(set(table)) == len(table) >= 3 for table in tables) / len(body)
        mixing = sum(bool({*people[a]} & {*people[b]} - {""}) for a, b in combinations(columns, 2))
        is_even = len({b - a for a, b in pairwise(columns)}) == 1
        return round(distinct, 1), is_even, mixing, sum(kinds[at] == "name" for at in columns)

    for players in (4, 3):
        if choices := list(combinations(list(people)[:12], players)):
            yield max(reversed(choices), key=likeliness)


def _evenly_spaced(columns: Sequence[int], count: int) -> Iterator[tuple[int, ...]]:
    for first, second in combinations(columns, 2):
        span = tuple(first + (second - first) * step for step in range(count))
        if set(span) <= set(columns):
            yield span


def _alike(kinds: Sequence[str], count: int) -> Iterator[tuple[int, ...]]:
    for kind in ("points", "result", "score", "marks"):
        if kinds.count(kind) == count:
            yield tuple(column for column, held in enumerate(kinds) if held == kind)


def read(rows: Sequence[Row], layout: Layout) -> Iterator[RawGame]:
    headings = headings_at(rows, layout.header)
    seats, of_game = _columns_by_seat(layout, headings)
    given = _seats_or_places([headings[seat["name"]] for seat in seats])
    header = rows[layout.header] if layout.header >= 0 else None
    sums = [Decimal(0)] * len(seats)
    for line, row, shared in body_of(rows, layout):
        players = [cells_of(row, seat) for seat in seats]
        if row == header or _is_no_game(row, players, sums):
            continue
        sums = [total + main_figure(player) for total, player in zip(sums, players, strict=True)]
        seated = [known | cells for known, cells in zip(given, players, strict=True)]
        played = [player for player in seated if "name" in player or main_figure(player)]
        yield RawGame(line, shared | cells_of(row, of_game), played)


def _is_no_game(row: Row, players: Sequence[Cells], sums: Sequence[Decimal]) -> bool:
    """A line of totals, or one that formulas have filled in ahead of the games."""
    named = sum("name" in player for player in players)
    if named >= 3:
        return False
    figures = list(map(main_figure, players))
    is_unused = len(set(figures)) == 1 or not any(main_figure(p) for p in players if "points" in p)
    return any(map(labels_summary, row)) or (not named and (figures == sums or is_unused))


def _columns_by_seat(
    layout: Layout, headings: Sequence[str]
) -> tuple[list[dict[str, int]], dict[str, int]]:
    """Each player's columns, and those of events that name a player instead."""
    players = len(layout.columns("name"))
    seats: list[dict[str, int]] = [{} for _ in range(players)]
    of_game = {}
    names = [headings[column] for column in layout.columns("name")]
    is_by_wind = _are_the_winds(names)
    for role in set(layout.roles) - {"", *SHARED}:
        columns = layout.columns(role)
        if len(columns) == players:
            own = [headings[column] for column in columns]
            winds = own if _are_the_winds(own) else names  # Else figures stand in the names' order.
            for at, column in enumerate(columns):
                seats[(wind_of(winds[at]) or 0) if is_by_wind else at][role] = column
        elif role not in FIGURES:
            of_game[role] = columns[0]
    return seats, of_game


def _are_the_winds(headings: Sequence[str]) -> bool:
    return set(map(wind_of, headings)) == set(range(len(headings)))


def _seats_or_places(headings: Sequence[str]) -> list[Cells]:
    if _are_the_winds(headings):
        return [{"seat": letter} for letter in SEATS[: len(headings)]]
    places = list(map(place_of, headings))
    return [{"place": place} if place and all(places) else {} for place in places]
