"""Ready-made rounds in which no pair meets twice, for players numbered from 0."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from scoring.seating.rotation import rotated_rounds
from scoring.seating.rounds import RoundPlan, Tables
from scoring.seating.seats import balance_seats
from scoring.seating.transversal import transversal_rounds

_TRIES_WITH_EXTRAS = 60
_ROOMY = 8  # With this many players to a round, an ordinary search has no trouble.


@lru_cache(maxsize=32)
def design(players: int, seats: int, rounds: int) -> tuple[RoundPlan, ...]:
    """It may have more rounds than were asked for, or fewer, or none.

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
    dice, best = Random(0), list[Tables]()
    for _try in range(_TRIES_WITH_EXTRAS):
        best = max(best, list(_standing_in(rounds, players, dice)), key=len)
        if len(best) == len(rounds):
            break
    return best


def _standing_in(rounds: list[Tables], players: int, dice: Random) -> Iterator[Tables]:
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
            table, player = dice.choice(chances)
            rested.add(player)
            table[table.index(player)] = extra
            met[extra].update(table)
            for other in met.keys() & table:
                met[other].add(extra)
        yield tables
