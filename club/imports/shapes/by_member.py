"""Members across the top, with a blank for whoever sat out. Turned on its side it is the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, pairwise, takewhile

from club.imports import balance
from club.imports.cells import Row, figure_in, is_blank, is_figure, text_of
from club.imports.dates import date_in
from club.imports.headings import (
    is_label,
    is_name,
    kind_of,
    labels_period,
    labels_summary,
    labels_total,
)
from club.imports.layout import DOWN, EVENTS, FIGURES, SHARED, Layout, members_at
from club.imports.shapes import sampling
from club.imports.shapes.body import Cells, RawGame, body_of, cells_of, main_figure

Figures = dict[str, Decimal]  # by name


def recognise(rows: Sequence[Row], shape: str) -> Iterator[sampling.LayoutGuess]:
    for header, row in enumerate(rows[: sampling.MOST_TITLE_ROWS]):
        members, held = zip(*members_at(rows, header), strict=True) if row else ((), ())
        if len(set(members) - {""}) < 3 or all(is_label(name) for name in members if name):
            continue
        if shape == DOWN and _is_a_row_for_each_player(row, rows):
            continue
        body = [row for row in rows[header + 1 :] if _looks_like_a_game(row, members)]
        block = list(takewhile(lambda row: not _names_others(row), rows[header + 1 :]))
        games = [row for row in block if _looks_like_a_game(row, members)]
        kinds = list(map(kind_of, held))
        chosen = balance.roles_of([_series(games, slot, kinds) for slot in _slots(games, members)])
        if quality := balance.quality_of(chosen):
            # Under a member's name only an event can follow from the heading.
            unused = {at: "" for at, name in enumerate(members) if name and kinds[at] not in EVENTS}
            dates = {at for at in unused if sampling.share(rows[header + 1 :], at, date_in) > 0.5}
            known = {at: role for at, role in unused.items() if at not in dates}
            roles = sampling.roles_by_column(rows[header + 1 :], kinds, chosen, known)
            yield sampling.LayoutGuess(quality * len(body), Layout(shape, header, roles))
            return


def _is_a_row_for_each_player(names: Row, columns: Sequence[Row]) -> bool:
    """True if names repeat side by side, or recur beside a column headed as a score."""
    if any(a == b and is_name(a) for a, b in pairwise(names)):
        return True
    people = list(filter(is_name, names))
    if len(set(people)) == len(people):
        return False
    above = names.index(people[0])
    return any(kind_of(cell) in ("score", *FIGURES) for each in columns for cell in each[:above])


def _names_others(row: Row) -> bool:
    """True if the row is a further header of names, such as each evening's own."""
    return len(set(filter(is_name, row))) >= 3 and sum(map(is_figure, row)) < 2


def _looks_like_a_game(row: Row, members: Sequence[str]) -> bool:
    figures = sum(is_figure(cell) for cell, name in zip(row, members, strict=True) if name)
    first = next(at for at, name in enumerate(members) if name)
    return figures >= 3 and not _is_summary(row[: first + 1])


def _is_summary(labels: Row) -> bool:
    is_period = any(map(labels_period, labels)) and not any(map(date_in, labels))
    return is_period or any(map(labels_summary, labels))


def _slots(body: Sequence[Row], members: Sequence[str]) -> list[tuple[int, ...]]:
    """Every member's first column, every member's second, and so on."""
    slots: dict[int, list[int]] = {}
    seen: Counter[str] = Counter()
    for column, name in enumerate(members):
        if name and (
            not sampling.filled(body, column) or sampling.share(body, column, is_figure) > 0.5
        ):
            slots.setdefault(seen[name], []).append(column)
            seen[name] += 1
    return [tuple(slot) for slot in slots.values() if 2 * len(slot) > len(seen)][:8]


def _series(body: Sequence[Row], slot: tuple[int, ...], kinds: Sequence[str]) -> balance.Series:
    """The slot's figures, without a running number or check sum that passed for a member."""
    suspects = [column for column in slot if sampling.filled(body, column) > 0.8]
    suspects = sorted({*suspects[:3], *suspects[-3:]})
    constant = {at for at in suspects if len(body) > 2 and len({row[at] for row in body}) == 1}
    choices = (dropped for count in range(3) for dropped in combinations(suspects, count))
    spans = (tuple(at for at in slot if at not in dropped) for dropped in choices)
    return max(
        (sampling.series_across(body, span, kinds) for span in spans if len(span) >= 3),
        key=lambda series: (round(series.fit.quality, 1), -len(constant & {*series.columns})),
        default=balance.Series(slot, "", [], balance.BalanceFit()),
    )


def read(rows: Sequence[Row], layout: Layout, totals: Figures) -> Iterator[RawGame]:
    """Yields the games, and fills `totals` with the sheet's own totals by name."""
    figure_columns = [column for column, role in enumerate(layout.roles) if role in FIGURES]
    if layout.header < 0 or not figure_columns:
        return
    members, of_game = _columns_by_member(rows, layout.header, layout)
    sums = _Sums()
    for line, row, shared in body_of(rows, layout):
        if not any(is_figure(row[column]) for column in figure_columns) and _names_others(row):
            members, _same = _columns_by_member(rows, line, _widened(layout, rows, line))
            sums.restart()
            continue
        if line == layout.header + 1 and not any(map(is_figure, row)):
            continue  # Headings under the names.
        players = [{"name": name} | cells_of(row, columns) for name, columns in members.items()]
        players = [player for player in players if player.keys() & {"points", "result"}]
        figures = {text_of(player["name"]): main_figure(player) for player in players}
        labels = row[: figure_columns[0]]
        if any(map(labels_total, labels)) or sums.are(figures):
            sums.note_total(figures, players, totals)
        elif not _is_summary(labels) and not _is_unused(players):
            sums.add(figures)
            yield RawGame(line, shared | cells_of(row, of_game), players)


def _widened(layout: Layout, rows: Sequence[Row], header: int) -> Layout:
    """Extends the layout for a later header that names more people than the first."""
    own = [column for column, role in enumerate(layout.roles) if role in FIGURES]
    each = len({layout.roles[column] for column in own})
    roles = list(layout.roles)
    for column, (name, _held) in enumerate(members_at(rows, header)):
        if column > own[-1] and name and is_blank(rows[layout.header][column]):
            roles[column] = roles[column - each]
    return replace(layout, roles=tuple(roles))


def _is_unused(players: Sequence[Cells]) -> bool:
    """True for a row of zeros, which formulas fill in before its game is played."""
    return all(figure_in(each.get("points", each.get("result", ""))) == 0 for each in players)


def _columns_by_member(
    rows: Sequence[Row], header: int, layout: Layout
) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
    members: dict[str, dict[str, int]] = {}
    of_game: dict[str, int] = {}
    for column, (name, _held) in enumerate(members_at(rows, header)):
        role = layout.roles[column]
        if role in FIGURES and (not name or role in members.get(name, {})):
            # Figures with no name of their own must come to light, not vanish.
            name = "" if name else text_of(rows[header][column])
            name += " " * sum(not known.strip() for known in members) if not name else ""
            members[name] = {role: column}
        elif role and role not in SHARED:
            (members.setdefault(name, {}) if name else of_game)[role] = column
    return members, of_game


class _Sums:
    """Each member's figures so far, to know a line of totals that has no label."""

    def __init__(self) -> None:
        self.all: Figures = {}
        self.recent: Figures = {}  # since the last subtotal
        self.games = self.recent_games = 0

    def add(self, figures: Figures) -> None:
        self.games, self.recent_games = self.games + 1, self.recent_games + 1
        for sums in (self.all, self.recent):
            for name, figure in figures.items():
                sums[name] = sums.get(name, 0) + figure

    def restart(self) -> None:
        self.recent, self.recent_games = {}, 0

    def are(self, figures: Figures) -> bool:
        """True if the figures are the sums of two or more games. Two equal games stay two."""
        runs = ((self.all, self.games), (self.recent, self.recent_games))
        return any(figures.values()) and any(n > 1 and _same(figures, sums) for sums, n in runs)

    def note_total(self, figures: Figures, players: Sequence[Cells], totals: Figures) -> None:
        """Updates `totals`: a subtotal adds to those before it, and a grand total replaces them."""
        is_subtotal = self.recent_games and not _same(figures, self.all)
        for player in players:
            name, total = (
                text_of(player["name"]),
                figure_in(player.get("result", player.get("points", ""))),
            )
            if total is not None:
                totals[name] = total + (totals.get(name, 0) if is_subtotal else 0)
        self.restart()


def _same(figures: Figures, sums: Figures) -> bool:
    if any(sums.get(name, 0) != figure for name, figure in figures.items()):
        return False
    return not any(total for name, total in sums.items() if name not in figures)
