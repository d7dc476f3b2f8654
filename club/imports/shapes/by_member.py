"""Members across the top, with a blank for whoever sat out. Turned on its side it is the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, pairwise, takewhile

from club.imports import balance
from club.imports.cells import (
    Cell,
    Row,
    figure_in,
    has_digit,
    is_blank,
    is_error,
    is_figure,
    text_of,
)
from club.imports.dates import date_in
from club.imports.headings import (
    could_be_name,
    hand_in,
    is_heading,
    is_label,
    is_name,
    is_word,
    kind_of,
    labels_period,
    labels_total,
    line_kind,
)
from club.imports.shapes import sampling
from club.imports.shapes.body import Body
from club.imports.shapes.layout import DOWN, FIGURES, SHARED, Layout, is_event, members_at
from club.imports.table import Cells, RawGame

_OWN = (*FIGURES, "running")


def recognise(rows: Sequence[Row], shape: str) -> Iterator[sampling.LayoutGuess]:
    for header, row in enumerate(rows[: sampling.MOST_TITLE_ROWS]):
        if sum(map(is_word, row)) < 3 or (shape == DOWN and _is_a_row_for_each_player(row, rows)):
            continue
        names = [name for name, _held in members_at(rows, header) if name]
        is_a_game = sum(map(is_figure, row)) >= sum(map(is_word, row)) and shape != DOWN
        if len(set(names)) < 3 or is_a_game or not any(map(_is_no_seat, names)):
            continue
        guess, members = guess_at(rows, header, shape), members_at(rows, header)
        if guess.games and any(_is_no_seat(members[at][0]) for at in guess.layout.columns(*_OWN)):
            yield guess
            return


def _is_no_seat(name: str) -> bool:
    """Columns that are all headed like seats are nobody's. Where 卓 has a score, it is a name."""
    return not is_label(name) or kind_of(name) == "table"


def guess_at(rows: Sequence[Row], header: int, shape: str) -> sampling.LayoutGuess:
    """The layout, if this row holds the names."""
    members, held = zip(*members_at(rows, header), strict=True)
    below, kinds = rows[header + 1 :], list(map(kind_of, held))
    for at, name in enumerate(members):  # Under each member, "Game" heads that game's score.
        if name and kinds[at] == "game" and held.count(held[at]) > 2:
            kinds[at] = "score"
    labels = set(chain(*below)) if shape == DOWN else ()
    if any(map(line_kind, labels)) or sum(map(_names_a_score, labels)) > 1:
        # Beside ranks, totals or other scores, a column that is headed as a score is no game.
        below = [row for row in below if not any(map(_names_a_score, row))]
    counted = [(row, count) for row in below if (count := _figures_of_game(row, members))]
    block = takewhile(lambda row: not _names_others(row), below)
    sizes = {_figures_of_game(row, members) for row in block}
    # Under a later header, some of a game's figures may stand beyond the first header's members.
    games = [row for row, count in counted if count in sizes]
    slots = _slots(games, members, [bool(a or b) for a, b in zip(rows[header], held, strict=True)])
    series = [_series(games, slot, kinds, rows[header]) for slot in slots[:1]]
    series += [sampling.series_across(games, slot, kinds) for slot in slots[1:]]
    chosen = balance.roles_of(series)
    # Under a member's name only an event can follow from the heading.
    known = {at: "" for at, name in enumerate(members) if name and not is_event(kinds[at])}
    for at in list(known):
        if is_heading(members[at]) and not any(at in each.columns for each in series):
            kinds[at] = kind_of(members[at])
            del known[at]
        elif sampling.share(below, at, lambda cell: date_in(cell) or hand_in(cell)) > 0.5:
            del known[at]
    roles = sampling.roles_by_column([row for row, _count in counted], kinds, chosen, known)
    tables = len(counted) * (1 + chosen.has_several_tables)
    return sampling.LayoutGuess(chosen.quality * tables, Layout(shape, header, roles))


def _names_a_score(cell: Cell) -> bool:
    return is_heading(cell) and kind_of(cell) in ("points", "result", "score")


def _is_a_row_for_each_player(names: Row, columns: Sequence[Row]) -> bool:
    """True if names repeat side by side, or recur beside a column headed as a score."""
    if any(a == b and is_name(a) for a, b in pairwise(names)):
        return True
    people = list(filter(is_name, names))
    if len(set(people)) == len(people):
        return False
    if len(people) > 2 * len(set(people)):
        return True
    above = names.index(people[0])
    return any(kind_of(cell) in ("score", *FIGURES) for each in columns for cell in each[:above])


def _names_others(row: Row) -> bool:
    """True if the row is a further header of names, such as each evening's own."""
    return sum(map(is_figure, row)) < 2 and len(set(filter(could_be_name, row))) >= 3


def _figures_of_game(row: Row, members: Sequence[str]) -> int:
    """How many figures stand under the members, or 0 if the row doesn't look like a game."""
    figures = sum(is_figure(cell) for cell, name in zip(row, members, strict=True) if name)
    if figures < 3:
        return 0
    labels = row[: next(at for at, name in enumerate(members) if name) + 1]
    is_period = any(map(labels_period, labels)) and not any(map(date_in, labels))
    return 0 if is_period or any(map(line_kind, labels)) else figures


def _slots(
    body: Sequence[Row], members: Sequence[str], headed: Sequence[bool]
) -> list[tuple[int, ...]]:
    """Every member's first column, every member's second, and so on."""
    slots: dict[int, list[int]] = {}
    seen: Counter[str] = Counter()
    for column, name in enumerate(members):
        is_unused = headed[column] and not sampling.filled(body, column)
        if name and (is_unused or sampling.share(body, column, sampling.is_figure_or_error) > 0.5):
            slots.setdefault(seen[name], []).append(column)
            seen[name] += 1
    return [tuple(slot) for slot in slots.values() if 2 * len(slot) > len(seen)][:8]


def _series(
    body: Sequence[Row], slot: tuple[int, ...], kinds: Sequence[str], names: Row
) -> balance.Series:
    """The slot's figures, without a running number or check sum that passed for a member."""
    full = [at for at in slot if len(body) > 1 and sampling.filled(body, at) > 0.8]
    words = [at for at in slot if is_heading(names[at])][:3]
    last = [at for at in slot[-2:] if len(body) > 1 and sampling.filled(body, at)]
    # A member's column that is headed as a score stays, though it adds up only with the uma.
    scored = {at for at in slot if is_name(names[at]) and kinds[at] in ("points", "score")}
    suspects = sorted({*full[:3], *full[-3:], *words, *last} - scored)
    constant = {
        at for at in suspects if len(body) > 2 and all(figure_in(row[at]) == 0 for row in body)
    }
    constant |= {at for at in words if not sampling.filled(body, at) and at in (slot[0], slot[-1])}
    whole = sampling.series_across(body, slot, kinds)
    if whole.fit.quality == 1 and not constant:
        return whole
    choices = (dropped for count in range(3) for dropped in combinations(suspects, count))
    spans = (tuple(at for at in slot if at not in dropped) for dropped in choices)
    return max(
        (sampling.series_across(body, span, kinds) for span in spans if len(span) >= 3),
        key=lambda series: (round(series.fit.quality, 1), -len(constant & {*series.columns})),
        default=whole,
    )


def read(rows: Sequence[Row], layout: Layout) -> Iterator[RawGame]:
    if layout.header < 0 or not layout.columns(*FIGURES):
        return
    header, body = _Header(rows, layout.header, layout), Body(rows, layout)
    for line in range(layout.header):  # Totals are often kept in sight, above the names.
        if len(players := header.players(rows[line], line)) >= 3 and all(map(_has_figure, players)):
            yield RawGame(line, Cells(rows[line], line, {}), players, line)
    for line, row, shared in body:
        players = header.players(row, line)
        is_scored = any(map(_has_figure, players))
        if line in layout.more_headers or (
            not is_scored and len(set(filter(could_be_name, row))) >= 3
        ):
            header, body.block = _Header(rows, line, layout), line
        elif is_scored or sum(map(_has_bad_figure, players)) >= 3:
            for role in header.displaced:
                shared.pop(role, None)
            for role, column in header.of_game.items():
                if not is_blank(row[column]):
                    shared.borrow(role, row[column], (line, column))
            yield RawGame(line, shared, players, body.block)


def _has_figure(player: Cells) -> bool:
    return any(is_figure(player[role]) for role in _OWN if role in player)


def _has_bad_figure(player: Cells) -> bool:
    return any(is_error(cell) or has_digit(cell) for cell in map(player.get, _OWN) if cell)


class _Header:
    """A row of names: each member's columns, and those of events that name a player instead."""

    def __init__(self, rows: Sequence[Row], line: int, layout: Layout) -> None:
        self.line, self.names = line, rows[line]
        self.members: dict[str, tuple[int, dict[str, int]]] = {}
        self.of_game: dict[str, int] = {}
        own, roles = layout.columns(*_OWN), list(layout.roles)
        first = layout.columns(roles[own[0]])
        step = first[1] - first[0] if len(first) > 1 else 1
        for column, (name, _held) in enumerate(members_at(rows, line)):
            cell = self.names[column]
            if line != layout.header and name and column not in own and column >= step:
                # A later header may name more people than the first, or stand further right.
                is_new = step > 1 if is_blank(cell) else cell != rows[layout.header][column]
                is_free = could_be_name(cell) or not roles[column]
                if is_new and is_free and roles[column - step] not in SHARED:
                    roles[column] = roles[column - step]
            if column in first and not (
                name or is_blank(cell) or is_heading(cell) or labels_total(cell)
            ):
                name = text_of(cell)
            if (role := roles[column]) and role not in SHARED:
                if name:
                    self.members.setdefault(name, (column, {}))[1].setdefault(role, column)
                elif is_event(role):
                    self.of_game[role] = column
        self.displaced = [old for old, new in zip(layout.roles, roles, strict=True) if old != new]
        self._scored = [
            (column, name)
            for name, (_at, held) in self.members.items()
            for role, column in held.items()
            if role in _OWN
        ]

    def players(self, row: Row, line: int) -> list[Cells]:
        found = []
        for name in {name: 0 for column, name in self._scored if not is_blank(row[column])}:
            at, columns = self.members[name]
            while at and is_blank(self.names[at]):
                at -= 1
            found.append(player := Cells(row, line, columns))
            player.borrow("name", name, (self.line, at))
        return found
