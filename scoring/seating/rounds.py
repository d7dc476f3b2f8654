"""What a draw is made of, and whose turn it is to sit out."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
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


def seated_together(
    rounds: Iterable[RoundPlan], groups: Iterable[Collection[int]]
) -> list[tuple[int, int]]:
    """The pairs who share a table though they are in one of the `groups`, lower id first."""
    sets = [set(group) for group in groups]
    return [pair for pair in meetings(rounds) if any(group.issuperset(pair) for group in sets)]


def table_numbers(plan: RoundPlan, free: Iterable[int], kept: Mapping[int, int]) -> list[int]:
    """A number for each table: the one that a player there keeps, or else the next of `free`.

    The list is short if the free numbers run out.
    """
    claimed: dict[int, int] = {}
    for at, table in enumerate(plan.tables):
        wanted = (kept[player] for player in table if player in kept)
        if number := next((each for each in wanted if each not in claimed.values()), None):
            claimed[at] = number
    others = (number for number in free if number not in claimed.values())
    numbers = (claimed.get(at) or next(others, 0) for at in range(len(plan.tables)))
    return list(filter(None, numbers))


def in_tables(players: Sequence[int], seats: int) -> Tables:
    return [list(players[start : start + seats]) for start in range(0, len(players), seats)]


def resting_by_round(
    players: Sequence[int], seats: int, rounds: int, earlier: Sequence[RoundPlan] = ()
) -> list[list[int]]:
    """Those who have sat out least go first, and a late arrival joins the back of the queue.

    Among equals it is whoever has played most, then sat out longest ago, then is listed first.
    """
    rests, games, last_rest = dict[int, int](), Counter[int](), Counter[int]()
    chosen = []
    for number, past in enumerate([*earlier, *[None] * rounds], start=1):
        present = [*past.playing, *past.resting] if past else players
        most = max((rests.get(player, 0) for player in present), default=0)
        rests = dict.fromkeys(present, most) | rests
        in_turn = sorted(present, key=lambda p: (rests[p], -games[p], last_rest[p]))
        resting = list(past.resting) if past else in_turn[: len(players) % seats]
        games.update(player for player in present if player not in resting)
        for player in resting:
            rests[player] += 1
            last_rest[player] = number
        chosen.append(resting)
    return chosen[len(earlier) :]
