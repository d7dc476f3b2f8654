"""How the players stand while a hand is being played."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.game import SEATS
from scoring.hands import Hand, State, can_riichi, step
from scoring.rules import Rules


def in_mid_hand(state: State, so_far: Hand, rules: Rules) -> State:
    """With the sticks of the riichi declared so far on the table."""
    if state.finished or not so_far.riichi:
        return state
    stopped = step(state, Hand(riichi=so_far.riichi, stop=True), rules).after
    return replace(stopped, ending=None)


def still_possible(so_far: Hand, state: State, rules: Rules) -> Hand:
    """Without the riichi that a correction has left a player no points for."""
    riichi = tuple(seat for seat in so_far.riichi if can_riichi(state, SEATS.index(seat), rules))
    return so_far.model_copy(update={"riichi": riichi})


def gaps(points: Sequence[int]) -> list[list[int]]:
    """How far each player is ahead of each.

    >>> gaps([30000, 25000])
    [[0, 5000], [-5000, 0]]
    """
    return [[own - other for other in points] for own in points]


def leads(points: Sequence[int]) -> list[int]:
    """Against the best of the others: the top's lead, and everyone else's way to the top.

    >>> leads([42300, 28100, 18600])
    [14200, -14200, -23700]
    """
    return [min(row[:own] + row[own + 1 :]) for own, row in enumerate(gaps(points))]
