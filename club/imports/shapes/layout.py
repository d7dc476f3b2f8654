"""How a sheet is laid out: all that recognising decides, and what a user can set by hand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from club.imports.cells import Cell, Row, cached, figure_in, is_blank, text_of
from club.imports.dates import caption_date
from club.imports.headings import (
    could_be_name,
    is_heading,
    is_name,
    kind_of,
    labels_total,
    names_table,
)
from club.imports.shapes.titles import is_title

GAME_ROWS, PLAYER_ROWS, ACROSS, DOWN, TYPED = "games", "players", "across", "down", "typed"
SHAPES = {
    GAME_ROWS: _("a row for each game"),
    PLAYER_ROWS: _("a row for each player in a game"),
    ACROSS: _("members across the top"),
    DOWN: _("members down the side"),
    TYPED: _("typed text"),
}
FIGURES = ("points", "result", "marks", "uma", "bonus", "place")
SCORES = ("points", "result")
EVENTS = ("yakitori", "yakuman", "chips", "chombo", "busted_by", "discarder")
ROLES = {
    "name": _("Name"),
    "points": _("Table points"),
    "result": _("Result"),
    "marks": _("Marks"),
    "uma": _("Uma, to add to the result"),
    "bonus": _("A bonus, to add to the result"),
    "running": _("Running total"),
    "place": _("Place"),
    "seat": _("Seats"),
    "date": _("Date"),
    "year": _("Year"),
    "month": _("Month"),
    "time": _("Time"),
    "game": _("Game no."),
    "hand": _("Hand"),
    "table": _("Table"),
    "rule": _("Rule"),
    "yakitori": _("Yakitori"),
    "yakuman": _("Yakuman"),
    "discarder": _("Discarder"),
    "busted_by": _("Busted by"),
    "chips": _("Chips"),
    "chombo": _("Chombo"),
    "sticks": _("Sticks left"),
    "note": _("Note"),
}
# Those that belong to the game, and not to one of its players.
SHARED = ("date", "year", "month", "time", "game", "hand", "table", "rule", "sticks", "note")
UNSURE_UMA = "uma?"  # too few games to tell whether the results hold it
_COUNTS = "回戦局節年月日席名点"  # Before the first name these are headings. 卓 may be either.
WORKING = "working"  # a column that only follows from the others, such as points less the start


@cached
def is_event(role: str) -> bool:
    return role in EVENTS or role.startswith("event:")


@dataclass(frozen=True)
class Layout:
    """A sheet's shape and columns. With members down the side, it describes the transpose."""

    shape: str
    header: int  # the row of headings or members' names, from 0; -1 if there is none
    roles: tuple[str, ...]  # by column; "" where none is known
    more_headers: frozenset[int] = frozenset()  # further rows that the user says are names

    def columns(self, *roles: str) -> list[int]:
        return [column for column, held in enumerate(self.roles) if held in roles]

    @property
    def is_by_member(self) -> bool:
        return self.shape in (ACROSS, DOWN)

    @property
    def first_player_column(self) -> int:
        return min(self.columns("name", "running", WORKING, UNSURE_UMA, *FIGURES), default=0)


def transposed(rows: Sequence[Row]) -> list[Row]:
    return list(zip(*rows, strict=True))


def headings_at(rows: Sequence[Row], header: int) -> list[str]:
    """Each column's heading, joined with one that spans it, such as East over name and score."""
    if header < 0:
        return [""] * len(rows[0])
    lower = [text_of(cell) for cell in rows[header]]
    upper = [text_of(cell) for cell in rows[header - 1]] if header else []
    upper = ["" if caption_date(cell) or names_table(cell) else cell for cell in upper]
    if sum(map(bool, upper)) < 2 or any(map(figure_in, upper)) or is_title(upper):
        return lower
    above, joined = "", []
    for top, bottom in zip(upper, lower, strict=True):
        above = top or (above if lower.count(bottom) > 1 or len(bottom) < 3 else "")
        joined.append(f"{above} {bottom}".strip() if bottom or top else "")
    return joined


def members_at(rows: Sequence[Row], header: int) -> list[tuple[str, str]]:
    """Each column's member and subheading. A member's name may span several columns."""
    names = rows[header]
    below = rows[header + 1] if header + 1 < len(rows) else ()
    if sum(map(is_heading, below)) < 3:
        below = [""] * len(names)
    found, current = [], ""
    for column, (cell, sub) in enumerate(zip(names, below, strict=True)):
        name, suffix = _without_suffix(cell, names)
        is_member = is_name(name) or _is_among_names(names, column)
        is_member = is_member or (could_be_name(name) and bool(current or name not in _COUNTS))
        is_member = is_member and not labels_total(name)
        current = name if is_member else current if is_blank(cell) else ""
        found.append((current, text_of(sub) or (suffix if current else text_of(cell))))
    return found


def _is_among_names(names: Row, column: int) -> bool:
    """True if the cell is between two names, where even Oka, 円 or 7777 is a person."""
    beside = names[max(column - 1, 0) : column + 2 : 2]
    is_between = column > 0 and len(beside) == 2 and all(map(is_name, beside))
    is_of_game = kind_of(names[column]) in SHARED or is_event(kind_of(names[column]))
    is_unique = not is_blank(names[column]) and names.count(names[column]) == 1
    return is_between and is_unique and not is_of_game


def _without_suffix(cell: Cell, names: Row) -> tuple[str, str]:
    """Splits a heading such as 佐藤 点 or 佐藤 (pt) into the name and the rest."""
    text = re.sub(r"^(\w+) \[(.+)\]$", r"\2 \1", text_of(cell))  # A form's grid: 点数 [佐藤]
    parts = re.fullmatch(r"(.+?)(?:[\s_(（]+|(?=点|ウマ|pt))([^\s_(（)）]+)[)）]?", text[:100])
    if parts and is_heading(parts[2]) and sum(parts[2] in text_of(other) for other in names) > 1:
        return parts[1], parts[2]
    return text_of(cell), ""
