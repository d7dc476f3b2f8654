"""What a draw is made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

Tables = list[list[int]]  # one round, while it is being worked on


class RoundPlan(NamedTuple):
    tables: tuple[tuple[int, ...], ...]  # each in seat order
    resting: tuple[int, ...] = ()

    @property
    def playing(self) -> list[int]:
        return [player for table in self.tables for player in table]


def meetings(rounds: Iterable[RoundPlan]) -> Counter[tuple[int, int]]:
    """How often each pair shares a table, with the lower id first."""
    tables = (sorted(table) for each in rounds for table in each.tables)
    return Counter(pair for table in tables for pair in combinations(table, 2))


def in_tables(players: Sequence[int], seats: int) -> Tables:
    return [list(players[start : start + seats]) for start in range(0, len(players), seats)]
