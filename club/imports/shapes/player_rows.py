"""A row for each player in a game, with a game number, a round of the day, or neither."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import dropwhile, pairwise

from club.imports import balance
from club.imports.cells import (
    Cell,
    Row,
    cached,
    figure_in,
    is_blank,
    is_error,
    is_figure,
    plain,
    text_of,
)
from club.imports.dates import date_in
from club.imports.headings import (
    could_be_name,
    is_heading,
    is_name,
    is_no_name,
    kind_of,
    labels_total,
    line_kind,
    names_part,
    wind_of,
)
from club.imports.shapes import sampling
from club.imports.shapes.body import CARRIED, Body
from club.imports.shapes.layout import FIGURES, PLAYER_ROWS, SHARED, WORKING, Layout, headings_at
from club.imports.shapes.titles import is_title
from club.imports.table import Cells, RawGame

_MOST_CUTS = 60  # columns by whose sums cutting the rows into games is tried
_MOST_ROWS_OF_A_GAME = 5  # four, and a doubled one


def recognise(rows: Sequence[Row], whole: Sequence[Row]) -> Iterator[sampling.LayoutGuess]:
    body = [row for row in rows if any(map(is_figure, row)) and any(map(could_be_name, row))]
    body = list(dropwhile(is_title, body))
    numeric = sampling.numeric_columns(body)
    body = [row for row in body if 2 * sum(is_figure(row[at]) for at in numeric) >= len(numeric)]
    if len(body) < 3 or not numeric:
        return
    header = sampling.header_above(rows, rows.index(body[0]))
    headings = headings_at(rows, header)
    kinds = list(map(kind_of, headings))
    numeric = sampling.figure_columns(body, kinds)
    parts = [at for at, heading in enumerate(headings) if names_part(heading)]
    unnamed = (at for at, kind in enumerate(kinds) if kind != "name")
    seats = {at: "seat" for at in unnamed if sampling.share(body, at, _is_wind) > 0.9}
    name = _name_column(body, kinds, seats)
    if name is None:
        return
    names = parts if len(parts) > 1 else [name]
    name = names[0]
    body = [row for row in _with_full_names(body, names) if not _is_total(row, name)]
    if "game" in kinds and sum(a[name] == b[name] for a, b in pairwise(body)) > len(body) / 4:
        body = _with_full_names(_by_game(whole[header + 1 :], kinds), names)  # Sorted by player.
    readings = (_figures(body, numeric, kinds, name, by) for by in numeric[:_MOST_CUTS])
    chosen = max(readings, key=_adding_up)
    if chosen.has_scores or (chosen.quality and {"game", "table", "date"} & set(kinds)):
        roles = sampling.roles_by_column(body, kinds, chosen, dict.fromkeys(names, "name") | seats)
        yield sampling.LayoutGuess(
            chosen.quality * len(body) / 4, Layout(PLAYER_ROWS, header, roles)
        )


def _with_full_names(rows: Sequence[Row], names: Sequence[int]) -> list[Row]:
    """A given name and a family name, joined in the first of their columns."""
    if len(names) < 2:
        return list(rows)
    at = names[0]
    full = (" ".join(text_of(row[column]) for column in names).strip() for row in rows)
    return [(*row[:at], name, *row[at + 1 :]) for row, name in zip(rows, full, strict=True)]


def _is_wind(cell: Cell) -> bool:
    return wind_of(cell) is not None and len(plain(cell)) <= 5


def _is_person(cell: Cell) -> bool:
    return is_name(cell) and not is_no_name(cell)


def _name_column(body: Sequence[Row], kinds: Sequence[str], seats: dict[int, str]) -> int | None:
    def merit(at: int) -> tuple[bool, int]:
        return kinds[at] == "name", sum(a[at] != b[at] for a, b in pairwise(body))

    columns = [
        at
        for at, kind in enumerate(kinds)
        if kind in ("", "name") and at not in seats
        if sampling.share(body, at, _is_person) > 0.6 and sampling.filled(body, at) > 0.8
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
) -> balance.Figures:
    """The columns' roles, if games are cut where the column `by` adds up."""
    cutter = _GameSplitter(body, by, name)
    games = [[body[at] for at in game] for game in cutter.cut(range(len(body)))]
    cells = {at: [[row[at] for row in game] for game in games] for at in numeric}
    series = [
        balance.Series((at,), kinds[at], cells[at], balance.fit_of(cells[at])) for at in numeric
    ]
    return balance.roles_of(series, [[row[name] for row in game] for game in games])


def _adding_up(chosen: balance.Figures) -> tuple[float, float]:
    scores = (series for role, series in chosen.roles.items() if role != "place")
    return sum(series.fit.quality for series in scores), chosen.quality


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
    own = {role: at for at, role in enumerate(layout.roles) if role not in ("", WORKING, *SHARED)}
    figure = own.get("points", own.get("result", own.get("place")))
    if "name" not in own or figure is None:
        return
    name = own["name"] = layout.columns("name")[0]
    own |= {f"name {at}": at for at in layout.columns("name")[1:]}
    rows = _with_full_names(rows, layout.columns("name"))
    body, entries = Body(rows, layout), []
    for line, row, shared in body:
        entry = RawGame(line, shared, [Cells(row, line, own)], body.block)
        if not _is_written(entry.players[0], shared):
            continue
        if _is_total(row, name):
            yield entry
        else:
            entries.append(entry)
    groups = _groups(entries)
    entries = [entry for _size, group in groups for entry in group]
    cutter, start = _GameSplitter([rows[entry.line] for entry in entries], figure, name), 0
    for most, group in groups:
        lines, start = range(start, start + len(group)), start + len(group)
        for game in [lines] if len(group) <= most else cutter.cut(lines):
            yield _joined([entries[at] for at in game])


def _is_written(player: Cells, shared: Cells) -> bool:
    """False for a caption, a repeated header, or a row that is only prepared."""
    figures = [player[role] for role in FIGURES if role in player]
    if any(is_figure(cell) or is_error(cell) for cell in figures):
        return "name" in player or bool(player.score)
    is_filled = bool(figures) or shared.is_own("date") or shared.is_own("game")
    return is_filled and could_be_name(player.name) and not any(map(is_heading, figures))


def _joined(entries: Sequence[RawGame]) -> RawGame:
    game = entries[0]
    for entry in entries[1:]:
        game.players += entry.players
        for role in entry.shared.keys() - game.shared.keys():
            game.shared.borrow(role, entry.shared[role], entry.shared.address(role) or (0, 0))
    return game


def _is_total(row: Row, name: int) -> bool:
    return labels_total(row[name]) or (is_blank(row[name]) and any(map(line_kind, row)))


def _groups(entries: Sequence[RawGame]) -> list[tuple[int, list[RawGame]]]:
    """Rows of one day, table and game number, and the most that are one line and not to be cut.

    A number, or a label such as 合計, may be written only in the first row that it stands for.
    """
    groups: dict[tuple[Cell, ...], list[RawGame]] = {}
    said: dict[str, Cell] = dict.fromkeys(("table", "hand", "game", *CARRIED), "")
    for entry in entries:
        cells = entry.shared
        if cells.is_own("date") and line_kind(said["game"]):
            said["game"] = ""
        said |= {role: cells[role] for role in said if role in cells}
        if label := cells.get("caption", said["date"] if line_kind(said["date"]) else ""):
            said["game"] = label
        numbers = (plain(said[role]) for role in ("table", "hand", "game"))
        block = entry.block if "caption" in cells or not said["game"] else 0
        groups.setdefault(
            (*(_day_only(said[role]) for role in CARRIED), block, *numbers), []
        ).append(entry)
        said["game"] = "" if "caption" in cells else said["game"]
    return [
        (
            len(group) if line_kind(key[-1]) else _MOST_ROWS_OF_A_GAME if key[-1] != "" else 0,
            group,
        )
        for key, group in groups.items()
    ]


@cached
def _day_only(cell: Cell) -> str:
    """Drops a date's time, since an online form stamps each player's row with its own second."""
    written = date_in(cell)
    return str(written._replace(seconds=None)) if written else plain(cell)
