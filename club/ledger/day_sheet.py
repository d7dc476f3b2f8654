"""A day's games laid out as on paper: a grid for each table, with players across the top."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from club.ledger.games import SettledGame, SettledSeat
from club.members.models import Member

MOST_BOXES = 40  # A form takes a limited number of columns, and needs room for newcomers.


class PlayerSum(NamedTuple):
    member: Member
    result: int
    marks: int


class Cell(NamedTuple):
    seat: SettledSeat | None
    columns: int


def sum_for(member: Member, games: Iterable[SettledGame]) -> PlayerSum:
    seats = [seat for game in games for seat in game.seats if seat.member == member]
    return PlayerSum(member, sum(seat.result for seat in seats), sum(seat.marks for seat in seats))


def players_in(games: Iterable[SettledGame]) -> list[Member]:
    """Returns the players in the order in which they first played."""
    return list(dict.fromkeys(seat.member for game in games for seat in game.seats))


@dataclass
class DaySheetTable:
    table: int | None
    players: int  # three- and four-player games never share a total
    games: list[SettledGame] = field(default_factory=list)

    @cached_property
    def members(self) -> list[Member]:
        return players_in(self.games)

    @cached_property
    def with_boxes(self) -> list[Member]:
        """Those for whom a new row has a box: all, or of very many, the last to play."""
        latest = set(players_in(reversed(self.games))[:MOST_BOXES])
        return [member for member in self.members if member in latest]

    @property
    def rows(self) -> list[tuple[SettledGame, list[Cell]]]:
        """Each game with its seat under each player. Blanks side by side are one cell."""
        rows = []
        for game in self.games:
            seats = {seat.member: seat for seat in game.seats}
            runs = groupby(map(seats.get, self.members))
            rows.append((game, [Cell(seat, len(list(run))) for seat, run in runs]))
        return rows

    @cached_property
    def sums(self) -> list[PlayerSum]:
        return [sum_for(member, self.games) for member in self.members]

    @property
    def balance(self) -> int:
        return sum(each.result for each in self.sums)

    @property
    def is_uneven_by_rule(self) -> bool:
        return any(cause.kind == "rule" for game in self.games for _, cause in game.balance_causes)

    @property
    def has_filled(self) -> bool:
        return any(game.revision.filled is not None for game in self.games)

    @property
    def shows_marks(self) -> bool:
        return any(game.rules.marks_apart for game in self.games)


def day_sheet_tables(games: Iterable[SettledGame]) -> dict[tuple[int | None, int], DaySheetTable]:
    tables: dict[tuple[int | None, int], DaySheetTable] = {}
    for game in games:
        key = (game.revision.table, len(game.seats))
        tables.setdefault(key, DaySheetTable(*key)).games.append(game)
    return tables
