"""Ready-made rounds in which no pair meets twice, and giving their numbered parts to players."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from scoring.seating.rotation import rotated_rounds
from scoring.seating.rounds import RoundPlan, Tables, meetings
from scoring.seating.seats import balance_seats
from scoring.seating.transversal import transversal_rounds

_TRIES_WITH_EXTRAS = 60
_WORK_FOR_REASSIGNING = 600_000
_ROOMY = 8  # With this many players to a round, an ordinary search has no trouble.


@lru_cache(maxsize=32)
def design(players: int, seats: int, rounds: int) -> tuple[RoundPlan, ...]:
    """Rounds in which no pair meets twice: more than were asked for, or fewer, or none.

    Where it can, it is the same for any number of rounds, so that an evening which is drawn a
    round at a time can stay on it.
    """
    best: list[Tables] = []
    for found in _candidates(players, seats, rounds):
        best = max(best, found, key=len)
        if len(best) >= rounds:
            break
    for start in range(0, len(best), seats):
        balance_seats(best[start : start + seats])
    everyone = set(range(players))
    return tuple(
        RoundPlan(tuple(map(tuple, tables)), tuple(sorted(everyone.difference(*tables))))
        for tables in best
    )


def _candidates(players: int, seats: int, rounds: int) -> Iterator[list[Tables]]:
    tables, extras = divmod(players, seats)
    even = transversal_rounds(tables, seats)
    yield _with_extras(even[:rounds], players) if even and extras else even
    if players > _ROOMY * rounds and tables > 10:
        return
    usual = tables - 1
    if rounds < usual <= 9:
        yield rotated_rounds(players, seats, usual)
    yield rotated_rounds(players, seats, rounds)
    if extras and len(even) < rounds:
        yield _with_extras(rotated_rounds(players - extras, seats, rounds)[:rounds], players)
    yield rotated_rounds(players, seats, min(rounds - 1, usual + 1))


def _with_extras(rounds: list[Tables], players: int) -> list[Tables]:
    """As many of the rounds as the players left over can be worked into."""
    rng, best = Random(0), list[Tables]()
    for _try in range(_TRIES_WITH_EXTRAS):
        best = max(best, list(_standing_in(rounds, players, rng)), key=len)
        if len(best) == len(rounds):
            break
    return best


def _standing_in(rounds: list[Tables], players: int, rng: Random) -> Iterator[Tables]:
    """After the first round, each extra takes the seat of someone who has not rested yet."""
    if not rounds:
        return
    extras = range(sum(map(len, rounds[0])), players)
    rested, met = set(extras), {extra: set[int]() for extra in extras}
    yield [list(table) for table in rounds[0]]
    for original in rounds[1:]:
        tables = [list(table) for table in original]
        for extra in extras:
            chances = [
                (table, player)
                for table in tables
                for player in table
                if player not in rested and met[extra].intersection(table) <= {player}
            ]
            if not chances:
                return
            table, player = rng.choice(chances)
            rested.add(player)
            table[table.index(player)] = extra
            met[extra].update(table)
            for other in met.keys() & table:
                met[other].add(extra)
        yield tables


def assign_players(
    design: Sequence[RoundPlan], players: Sequence[int], resting: Sequence[Sequence[int]]
) -> list[int]:
    """The player for each part: in the order given, but so that both rest in the same round."""
    chosen: dict[int, int] = {}
    for each, due in zip(design, resting, strict=False):
        for part, player in zip(each.resting, due, strict=True):
            if part not in chosen and player not in chosen.values():
                chosen[part] = player
    others = (player for player in players if player not in chosen.values())
    return [chosen[part] if part in chosen else next(others) for part in range(len(players))]


def improve_assignment(
    design: Sequence[RoundPlan], parts: list[int], costs: list[list[int]], rng: Random
) -> list[int]:
    """Exchanges whole parts, which can lower the costs but never makes a pair meet twice."""
    parts, opponents = list(parts), [list[int]() for _part in parts]
    for a, b in meetings(design):
        opponents[a].append(b)
        opponents[b].append(a)

    def cost_of(part: int) -> int:
        row = costs[parts[part]]
        return sum([row[parts[other]] for other in opponents[part]])

    resting = {part for each in design for part in each.resting}
    free = [part for part in range(len(parts)) if part not in resting]
    if len(free) < 2 or not any(map(cost_of, free)):
        return parts
    for _try in range(min(_WORK_FOR_REASSIGNING // (len(design) * 12 + 40), 8 * len(free) ** 2)):
        a, b = rng.sample(free, 2)
        before = cost_of(a) + cost_of(b)
        parts[a], parts[b] = parts[b], parts[a]
        if cost_of(a) + cost_of(b) > before:
            parts[a], parts[b] = parts[b], parts[a]
    return parts


def played_by(each: RoundPlan, parts: Sequence[int], resting: Sequence[int]) -> Tables:
    """Anyone who is due to rest, but whose part plays, gives the seat to someone who isn't."""
    spare = (parts[part] for part in each.resting if parts[part] not in resting)
    return [
        [next(spare) if parts[part] in resting else parts[part] for part in table]
        for table in each.tables
    ]
