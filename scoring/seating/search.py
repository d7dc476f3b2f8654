"""Improving rounds by swapping two players at a time, for players numbered from 0."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from scoring.seating.rounds import Tables

_STEP_OVERHEAD = 12  # what a step costs besides the swaps that it weighs
_TABU_STEPS = (2, 8)
_MOVERS = 3  # A step tries to move this many of the worst off, and as many others.

Swap = tuple[list[int], int, list[int], int]  # a table and its player, twice


class Costs(NamedTuple):
    first: list[list[int]]  # of a pair's first meeting in these rounds
    repeat: int  # how much dearer each further meeting is than the one before


class TabuSearch:
    """A tabu search. Nobody is moved into or out of a round, so sitting out stays as it was."""

    def __init__(self, rounds: Sequence[Tables], costs: Costs, rng: Random) -> None:
        self.repeat, self.rng = costs.repeat, rng
        self.price = [list(row) for row in costs.first]  # of one more meeting
        self.rounds = _copy(rounds)
        self.cost = 0
        for tables in self.rounds:
            for table in tables:
                for a, b in combinations(table, 2):
                    self._meet(a, [b])
        self.best, self.best_cost = _copy(rounds), self.cost
        self.tabu: dict[tuple[int, int], int] = {}
        self.steps = 0

    def run(self, work: int, floor: int = 0) -> None:
        """Until it has weighed about `work` swaps, or nothing can be better."""
        if len(self.rounds[0]) < 2:
            return
        while work > 0 and self.best_cost > floor:
            work -= self._step(self.rng.randrange(len(self.rounds)))
            if self.cost < self.best_cost:
                self.best, self.best_cost = _copy(self.rounds), self.cost

    def _step(self, number: int) -> int:
        """Makes the round's best swap that is not tabu, and returns the work done."""
        tables, price = self.rounds[number], self.price
        paid = self.repeat * (len(tables[0]) - 1)
        burden = {p: sum([price[p][q] for q in table]) - paid for table in tables for p in table}
        movers = [(table, p) for table in tables for p in table if burden[p] > 0]
        if not movers:
            return len(burden)
        self.steps += 1
        if len(movers) > 2 * _MOVERS:
            self.rng.shuffle(movers)
            movers.sort(key=lambda mover: -burden[mover[1]])
            movers = movers[:_MOVERS] + self.rng.sample(movers[_MOVERS:], _MOVERS)
        if swaps := self._best_swaps(number, movers, burden):
            self._swap(number, *self.rng.choice(swaps))
        return (len(movers) + 2) * len(burden) + _STEP_OVERHEAD

    def _best_swaps(
        self, number: int, movers: list[tuple[list[int], int]], burden: dict[int, int]
    ) -> list[Swap]:
        tables, price = self.rounds[number], self.price
        held = {p for p in burden if self.tabu.get((number, p), 0) >= self.steps}
        record = self.best_cost - self.cost  # A swap that beats it is never tabu.
        least: int | None = None
        swaps: list[Swap] = []
        for home, mover in movers:
            mine = price[mover]
            joining = list(map(sum, zip(*[price[p] for p in home if p != mover], strict=True)))
            for table in tables:
                if table is home:
                    continue
                moving = sum([mine[p] for p in table]) - burden[mover]
                for other in table:
                    change = moving - mine[other] + joining[other] - burden[other]
                    if least is not None and change > least:
                        continue
                    if change >= record and (mover in held or other in held):
                        continue
                    if change != least:
                        least, swaps = change, []
                    swaps.append((home, mover, table, other))
        return swaps

    def _swap(self, number: int, home: list[int], mover: int, table: list[int], other: int) -> None:
        for at, leaving, coming in ((home, mover, other), (table, other, mover)):
            staying = [player for player in at if player != leaving]
            self._part(leaving, staying)
            self._meet(coming, staying)
            at[at.index(leaving)] = coming
            self.tabu[number, leaving] = self.steps + self.rng.randint(*_TABU_STEPS)

    def _meet(self, player: int, others: list[int]) -> None:
        for other in others:
            self.cost += self.price[player][other]
            self.price[player][other] += self.repeat
            self.price[other][player] += self.repeat

    def _part(self, player: int, others: list[int]) -> None:
        for other in others:
            self.price[player][other] -= self.repeat
            self.price[other][player] -= self.repeat
            self.cost -= self.price[player][other]


def _copy(rounds: Sequence[Tables]) -> list[Tables]:
    return [[table[:] for table in tables] for tables in rounds]
