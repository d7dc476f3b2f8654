"""Sharing out the seats: an equitable edge colouring of the graph of players and tables.

Take two seats, and let each table be an arrow from whoever has the first to whoever has the second.
Swapping the two seats along a path of arrows changes only the counts of its two ends. When no path
helps any more, nobody has one seat two more times than another (de Werra's theorem). Seats of
earlier rounds count, but can't be swapped, so with them the result is only as even as they allow.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from scoring.seating.rounds import RoundPlan, Tables

Counts = Counter[tuple[int, int]]  # by player and seat


def balance_seats(rounds: Sequence[Tables], earlier: Iterable[RoundPlan] = ()) -> None:
    """Reorders each table in place."""
    tables = [table for each in rounds for table in each]
    fixed = [table for each in earlier for table in each.tables]
    counts = Counter((p, seat) for table in fixed for seat, p in enumerate(table))
    for table in tables:
        if fixed:
            table[:] = _least_had(table, counts)
        counts.update((player, seat) for seat, player in enumerate(table))
    pairs = list(permutations(range(len(tables[0])), 2))
    while sum(_even_out(tables, counts, first, second) for first, second in pairs):
        pass


def _least_had(table: list[int], counts: Counts) -> tuple[int, ...]:
    return min(permutations(table), key=lambda row: sum(counts[p, i] for i, p in enumerate(row)))


def _even_out(tables: Tables, counts: Counts, first: int, second: int) -> bool:
    """Swaps two seats wherever that evens their counts, and returns whether any moved."""
    arrows: defaultdict[int, Tables] = defaultdict(list)
    for table in tables:
        arrows[table[first]].append(table)
    has_changed = False
    for player in list(arrows):
        for table in _helpful_path(player, arrows, counts, first, second):
            giver, taker = table[first], table[second]
            table[first], table[second] = taker, giver
            counts.subtract([(giver, first), (taker, second)])
            counts.update([(giver, second), (taker, first)])
            arrows[giver] = [other for other in arrows[giver] if other is not table]
            arrows[taker].append(table)
            has_changed = True
    return has_changed


def _helpful_path(
    start: int, arrows: defaultdict[int, Tables], counts: Counts, first: int, second: int
) -> Tables:
    surplus = counts[start, first] - counts[start, second]
    if surplus <= 0:  # Such a path is found from its other end, with the seats exchanged.
        return []
    paths: dict[int, Tables] = {start: []}
    queue = [start]
    for player in queue:
        if surplus - (counts[player, first] - counts[player, second]) > 2:
            return paths[player]
        for table in arrows[player]:
            if table[second] not in paths:
                paths[table[second]] = [*paths[player], table]
                queue.append(table[second])
    return []
