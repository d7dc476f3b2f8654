"""How the players stand while a hand is being played."""

from collections.abc import Sequence

from scoring.game import SEATS
from scoring.hands import Hand, State, can_riichi
from scoring.rules import Rules


def still_possible(so_far: Hand, state: State, rules: Rules) -> Hand:
    """Without the riichi that a correction has left a player no points for."""
    riichi = tuple(seat for seat in so_far.riichi if can_riichi(state, SEATS.index(seat), rules))
    return so_far.model_copy(update={"riichi": riichi})


def carried_on(hand: Hand, *, keeps_dice: bool) -> Hand:
    """The wareme and dice that still hold after a hand. After a fine the same hand goes on."""
    goes_on = not hand.has_outcome
    dice = hand.dice if goes_on or keeps_dice else None
    return Hand(wareme=hand.wareme if goes_on else None, dice=dice)


def joined(earlier: Hand, later: Hand) -> Hand:
    """The riichi of both, and the wareme and dice that were given last."""
    return Hand(
        riichi=tuple(dict.fromkeys([*earlier.riichi, *later.riichi])),
        wareme=later.wareme or earlier.wareme,
        dice=later.dice or earlier.dice,
    )


def outcomes(hands: Sequence[Hand]) -> int:
    """How many were played to an end, which a fine by itself is not."""
    return sum(hand.has_outcome for hand in hands)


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
