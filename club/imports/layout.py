"""How a sheet is laid out: all that recognising decides, and what a user can set by hand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from club.imports.cells import Cell, Row, figure_in, is_blank, text_of
from club.imports.headings import is_heading, is_name, kind_of, labels_total

GAME_ROWS, PLAYER_ROWS, ACROSS, DOWN = "games", "players", "across", "down"
SHAPES = {
    GAME_ROWS: _("a row for each game"),
    PLAYER_ROWS: _("a row for each player in a game"),
    ACROSS: _("members across the top"),
    DOWN: _("members down the side"),
}
FIGURES = ("points", "result", "marks")
EVENTS = ("yakitori", "yakuman", "chips", "chombo", "busted_by", "discarder")
ROLES = {
    "": _("Not used"),
    "name": _("Name"),
    "points": _("Table points"),
    "result": _("Result"),
    "marks": _("Marks"),
    "place": _("Place"),
    "seat": _("Seats"),
    "date": _("Date"),
    "year": _("Year"),
    "month": _("Month"),
    "time": _("Time"),
    "game": _("Game no."),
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
SHARED = ("date", "year", "month", "time", "game", "table", "rule", "sticks", "note")


@dataclass(frozen=True)
class Layout:
    """A sheet's shape and columns. With members down the side, it describes the transpose."""

    shape: str
    header: int  # the row of headings or members' names, from 0; -1 if there is none
    roles: tuple[str, ...]  # by column

    def columns(self, role: str) -> list[int]:
        return [column for column, held in enumerate(self.roles) if held == role]


def transposed(rows: Sequence[Row]) -> list[Row]:
    return list(zip(*rows, strict=True))


def headings_at(rows: Sequence[Row], header: int) -> list[str]:
    """Each column's heading, joined with one that spans it, such as East over name and score."""
    if header < 0:
        return [""] * len(rows[0])
    lower = [text_of(cell) for cell in rows[header]]
    upper = [text_of(cell) for cell in rows[header - 1]] if header else []
    if sum(map(bool, upper)) < 2 or any(figure_in(cell) for cell in upper):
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
        is_member = (is_name(name) or _is_among_names(names, column)) and not labels_total(name)
        current = name if is_member else current if is_blank(cell) else ""
        found.append((current, text_of(sub) or (suffix if current else text_of(cell))))
    return found


def _is_among_names(names: Row, column: int) -> bool:
    """True if the cell is between two names, where even Oka, 円 or 7777 is a person."""
    beside = names[max(column - 1, 0) : column + 2 : 2]
    is_between = column > 0 and len(beside) == 2 and all(map(is_name, beside))
    is_of_game = kind_of(names[column]) in SHARED
    return (
        is_between
        and not is_of_game
        and not is_blank(names[column])
        and names.count(names[column]) == 1
    )


def _without_suffix(cell: Cell, names: Row) -> tuple[str, str]:
    """Splits a heading such as 佐藤 点 or 佐藤 (pt) into the name and the rest."""
    text = text_of(cell)
    parts = re.fullmatch(r"(.+?)(?:[\s_(（]+|(?=点|ウマ|pt))([^\s_(（)）]+)[)）]?", text[:100])
    if parts and is_heading(parts[2]) and sum(parts[2] in text_of(other) for other in names) > 1:
        return parts[1], parts[2]
    return text, ""
