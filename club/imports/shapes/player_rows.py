"""A row for each player in a game, with a game number, a round of the day, or neither."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from club.imports import balance
from club.imports.cells import Cell, Row, figure_in, is_blank, is_figure, plain, text_of
from club.imports.dates import date_in
from club.imports.headings import (
    is_name,
    kind_of,
    labels_summary,
    labels_total,
    names_part,
    wind_of,
)
from club.imports.layout import PLAYER_ROWS, SHARED, Layout, headings_at
from club.imports.shapes import sampling
from club.imports.shapes.body import CARRIED, Cells, RawGame, body_of, cells_of

_MOST_ROWS_OF_A_GAME = 5  # four, and a doubled one


def recognise(rows: Sequence[Row], whole: Sequence[Row]) -> Iterator[sampling.LayoutGuess]:
    body = [row for row in rows if any(map(is_figure, row)) and any(map(is_name, row))]
    numeric = sampling.numeric_columns(body)
    body = [row for row in body if 2 * sum(is_figure(row[at]) for at in numeric) >= len(numeric)]
    if len(body) < 3 or not numeric:
        return
    header = sampling.header_above(rows, rows.index(body[0]))
    headings = headings_at(rows, header)
    kinds = list(map(kind_of, headings))
    numeric = sampling.figure_columns(body, kinds)
    parts = [at for at, heading in enumerate(headings) if names_part(heading)]
    seats = {at: "seat" for at in range(len(kinds)) if sampling.share(body, at, _is_wind) > 0.9}
    name = _name_column(body, kinds, seats)
    if name is None:
        return
    names = parts if len(parts) > 1 else [name]
    name = names[0]
    body = [row for row in _with_full_names(body, names) if not labels_total(row[name])]
    if "game" in kinds and sum(a[name] == b[name] for a, b in pairwise(body)) > len(body) / 4:
        body = _with_full_names(_by_game(whole[header + 1 :], kinds), names)  # Sorted by player.
    chosen = max((_figures(body, numeric, kinds, name, by) for by in numeric), key=_adding_up)
    if quality := balance.quality_of(chosen):
        roles = sampling.roles_by_column(body, kinds, chosen, dict.fromkeys(names, "name") | seats)
        yield sampling.LayoutGuess(quality * len(body) / 4, Layout(PLAYER_ROWS, header, roles))


def _with_full_names(rows: Sequence[Row], names: Sequence[int]) -> list[Row]:
    """A given name and a family name, joined in the first of their columns."""
    if len(names) < 2:
        return list(rows)
    at = names[0]
    full = (" ".join(text_of(row[column]) for column in names).strip() for row in rows)
    return [(*row[:at], name, *row[at + 1 :]) for row, name in zip(rows, full, strict=True)]


def _is_wind(cell: Cell) -> bool:
    return wind_of(cell) is not None and len(plain(cell)) <= 5


def _name_column(body: Sequence[Row], kinds: Sequence[str], seats: dict[int, str]) -> int | None:
    def merit(at: int) -> tuple[bool, int]:
        return kinds[at] == "name", sum(a[at] != b[at] for a, b in pairwise(body))

    columns = [
        at
        for at, kind in enumerate(kinds)
        if kind in ("", "name") and at not in seats
        if sampling.share(body, at, is_name) > 0.6 and sampling.filled(body, at) > 0.8
    ]
    name = max(columns, key=merit, default=None)
    # Each name once, and no date or game: a list of members, or standings.
    is_list = name is not None and len({plain(row[name]) for row in body}) == len(body)
    return None if is_list and not {"game", "date", "table"} & set(kinds) else name


def _by_game(rows: Sequence[Row], kinds: Sequence[str]) -> list[Row]:
    keys = [at for at, kind in enumerate(kinds) if kind in ("date", "game", "table")]
    games: dict[tuple[Cell, ...], list[Row]] = {}
    for row in rows:
        games.setdefault(tuple(row[at] for at in keys), []).append(row)
    return [row for game in games.values() for row in game][: sampling.SAMPLE_ROWS]


def _figures(
    body: Sequence[Row], numeric: Sequence[int], kinds: Sequence[str], name: int, by: int
) -> dict[str, balance.Series]:
    """The columns' roles, if games are cut where the column `by` adds up."""
    cutter = _GameSplitter(body, by, name)
    games = [[body[at] for at in game] for game in cutter.cut(range(len(body)))]
    cells = {at: [[row[at] for row in game] for game in games] for at in numeric}
    return balance.roles_of(
        [balance.Series((at,), kinds[at], cells[at], balance.fit_of(cells[at])) for at in numeric]
    )


def _adding_up(chosen: dict[str, balance.Series]) -> float:
    return sum(series.fit.quality for role, series in chosen.items() if role != "place")


class _GameSplitter:
    """Cuts rows into games where no number does. A missing or doubled row spoils only one game."""

    def __init__(self, rows: Sequence[Row], figure: int, name: int) -> None:
        self.figures = [figure_in(row[figure]) or Decimal(0) for row in rows]
        self.names = [plain(row[name]) for row in rows]
        sample = self.figures[: sampling.SAMPLE_ROWS]
        runs: Counter[tuple[int, Decimal]] = Counter()
        for size in (4, 3):
            for at in range(max(len(sample) - size, 0) + 1):
                runs[size, sum(sample[at : at + size], Decimal(0))] += size + (at % size == 0)
        self.players, self.total = runs.most_common(1)[0][0]

    def cut(self, lines: Sequence[int]) -> Iterator[Sequence[int]]:
        def is_game(start: int) -> bool:
            table = lines[start : start + self.players]
            adds_up = sum(self.figures[at] for at in table) == self.total
            return adds_up and len({self.names[at] for at in table}) == self.players

        start = 0
        while start < len(lines):
            sizes = (self.players, self.players - 1, self.players + 1, *range(1, self.players - 1))
            in_step = (size for size in sizes if is_game(start + size))
            size = self.players if is_game(start) else next(in_step, self.players)
            yield lines[start : start + size]
            start += size


def read(rows: Sequence[Row], layout: Layout) -> Iterator[RawGame]:
    own = {role: column for column, role in enumerate(layout.roles) if role and role not in SHARED}
    figure = own.get("points", own.get("result"))
    if "name" not in own or figure is None:
        return
    own["name"] = layout.columns("name")[0]
    rows = _with_full_names(rows, layout.columns("name"))
    body = [each for each in body_of(rows, layout) if not _is_total(each[1], own["name"])]
    groups = _groups([shared for _line, _row, shared in body])
    body = [body[at] for _numbered, group in groups for at in group]
    cutter, start = _GameSplitter([row for _line, row, _shared in body], figure, own["name"]), 0
    for is_numbered, group in groups:
        lines, start = range(start, start + len(group)), start + len(group)
        is_one_game = is_numbered and len(group) <= _MOST_ROWS_OF_A_GAME
        for game in [lines] if is_one_game else cutter.cut(lines):
            shared = {role: cell for at in reversed(game) for role, cell in body[at][2].items()}
            yield RawGame(body[game[0]][0], shared, [cells_of(body[at][1], own) for at in game])


def _is_total(row: Row, name: int) -> bool:
    return labels_total(row[name]) or (is_blank(row[name]) and any(map(labels_summary, row)))


def _groups(shared: Sequence[Cells]) -> list[tuple[bool, list[int]]]:
    """Rows of one day, table and game number, which may be written only in a game's first row."""
    groups: dict[tuple[Cell, ...], list[int]] = {}
    game: Cell = ""
    table: Cell = ""
    for at, cells in enumerate(shared):
        table, game = cells.get("table", table), cells.get("game", game)
        day = tuple(_day_only(cells.get(role, "")) for role in CARRIED)
        groups.setdefault((*day, table, game), []).append(at)
    return [(key[-1] != "", group) for key, group in groups.items()]


def _day_only(cell: Cell) -> str:
    """Drops a date's time, since an online form stamps each player's row with its own second."""
    written = date_in(cell)
    return str(written._replace(seconds=None)) if written else plain(cell)
