"""Rounds with no repeated pair, by turning one round.

Players stand in circles of equal length, and the few left over stand still. Each round is the one
before with every circle turned a step. Turning keeps the gap between two players, so it is enough
to find a first round in which no gap occurs twice: a far smaller search than for all the rounds.
"""

from collections.abc import Iterator
from math import comb
from random import Random

from scoring.seating.rounds import Tables

_WORK_FOR_A_LENGTH = 1_500_000  # players looked at
_WORK_FOR_A_START = 50_000
_WORK_FOR_A_TRY = 4
_LENGTHS_TRIED = 2
_NEVER = 1  # the gap of two players whom turning would bring together again


def rotated_rounds(players: int, seats: int, rounds: int) -> list[Tables]:
    """At least that many rounds, or none if the search finds none."""
    lengths = [size for size in range(max(rounds, 2), players) if _has_room(players, seats, size)]
    for length in lengths[:_LENGTHS_TRIED]:
        if first := _FirstRoundSearch(players, seats, length).first_round():
            return list(_turns(first, players, length))
    return []


def _has_room(players: int, seats: int, length: int) -> bool:
    circles, still = divmod(players, length)
    tables = players // seats
    if still > tables or (still and circles < seats - 1) or players % seats > circles:
        return False
    gaps = circles * ((length - 1) // 2) + comb(circles, 2) * length
    return tables * comb(seats, 2) - still * (seats - 1) <= gaps


def _turns(first: Tables, players: int, length: int) -> Iterator[Tables]:
    moving = players - players % length
    for step in range(length):
        turned = [p - p % length + (p + step) % length for p in range(moving)]
        turned += range(moving, players)
        yield [[turned[player] for player in table] for table in first]


def _gaps(players: int, length: int) -> list[list[int]]:
    """One bit for each set of pairs that turn into each other."""
    moving, bits = players - players % length, dict[tuple[int, ...], int]()

    def gap(low: int, high: int) -> int:
        ahead = (high - low) % length
        if low >= moving:
            return _NEVER
        if high >= moving:
            key: tuple[int, ...] = (low // length, high)
        elif low // length != high // length:
            key = (low // length, high // length, ahead)
        elif 2 * ahead % length:
            key = (low // length, low // length, min(ahead, length - ahead))
        else:
            return _NEVER
        return bits.setdefault(key, 2 << len(bits))

    return [[gap(min(a, b), max(a, b)) for b in range(players)] for a in range(players)]


class _FirstRoundSearch:
    """Backtracking with restarts. Its random seed is fixed, so no draw's seed can make it fail."""

    def __init__(self, players: int, seats: int, length: int) -> None:
        self.seats, self.gaps = seats, _gaps(players, length)
        resting = range(0, players % seats * length, length)  # one from each of some circles
        self.still = list(range(players - players % length, players))
        self.moving = [p for p in range(players - len(self.still)) if p not in resting]
        self.work_left = 0

    def first_round(self) -> Tables | None:
        rng = Random(0)
        for _start in range(_WORK_FOR_A_LENGTH // _WORK_FOR_A_START):
            rng.shuffle(self.moving)
            self.work_left = _WORK_FOR_A_START
            if found := self._seat(self.still + self.moving, _NEVER):
                return found
        return None

    def _seat(self, waiting: list[int], used: int) -> Tables | None:
        if not waiting:
            return []
        for table, now_used in self._tables(waiting[:1], waiting[1:], used):
            others = self._seat([p for p in waiting if p not in table], now_used)
            if others is not None:
                return [table, *others]
        return None

    def _tables(
        self, table: list[int], free: list[int], used: int
    ) -> Iterator[tuple[list[int], int]]:
        """Every way to fill the table with gaps that are not used yet."""
        if len(table) == self.seats:
            yield table, used
            return
        newest = self.gaps[table[-1]]
        self.work_left -= len(free)
        free = [player for player in free if not newest[player] & used]
        for index, player in enumerate(free):
            self.work_left -= _WORK_FOR_A_TRY
            if self.work_left < 0:
                return
            gaps, now_used = self.gaps[player], used
            for other in table:
                if gaps[other] & now_used:
                    break
                now_used |= gaps[other]
            else:
                yield from self._tables([*table, player], free[index + 1 :], now_used)
