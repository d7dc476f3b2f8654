"""The smallest wins that would lift each player's place."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from scoring.game import SEATS
from scoring.hands.choices import fu_choices, han_choices, yakuman_choices
from scoring.hands.engine import in_mid_hand, step
from scoring.hands.hand import Hand, Win
from scoring.hands.state import HandResult, State, in_turn_from
from scoring.hands.values import YAKUMAN, Call, base_points, dice_han
from scoring.places import table_places
from scoring.rules import Rules

_Value = tuple[int | None, int | None, int]  # han, fu, yakuman
_Standing = tuple[int, bool]  # the place, and whether it is shared: the less, the better
_COMMON_FIRST = (None, 30, 40, 20, 25, *range(50, 111, 10))


class Need(NamedTuple):
    player: int
    discarder: int | None  # None is a tsumo
    place: int  # the place that it reaches
    win: Win  # the commonest han and fu of that value, as they would be declared
    call: Call
    ends_game: bool
    is_tied: bool  # the place would be shared


def places(state: State, rules: Rules) -> tuple[int, ...]:
    """Each seat's place, as `settle` would give it if the game stopped now."""
    return table_places(state.game(), rules)


def needs(state: State, rules: Rules, so_far: Hand | None = None) -> tuple[Need, ...]:
    """For each player and way of winning, the smallest win for each better place within reach.

    They run by player, tsumo before ron, the smallest first. `so_far` gives the riichi, wareme
    and dice of the hand being played. Places are as they stand with its sticks laid, and having
    a place alone is better than sharing it.
    """
    if state.finished:
        return ()
    given = so_far or Hand()
    hand = Hand(riichi=given.riichi, wareme=given.wareme, dice=given.dice)
    by_tsumo = {tsumo: _hand_values(hand, rules, tsumo=tsumo) for tsumo in (False, True)}
    return tuple(
        need
        for player in range(rules.players)
        for discarder in (None, *in_turn_from(player, rules.players)[1:])
        for need in _smallest_wins(
            player, discarder, by_tsumo[discarder is None], state, hand, rules
        )
    )


def _hand_values(hand: Hand, rules: Rules, *, tsumo: bool) -> list[_Value]:
    """One hand of each value, in rising order."""
    added = dice_han(hand.dice, rules.play)
    counted = [
        (han, fu)
        for han in han_choices(rules)
        for fu in fu_choices(han, rules, tsumo=tsumo) or [None]
    ]
    by_base: dict[int, _Value] = {n * YAKUMAN: (None, None, n) for n in yakuman_choices(rules)}
    for han, fu in sorted(counted, key=lambda pair: (_COMMON_FIRST.index(pair[1]), pair[0])):
        by_base.setdefault(base_points(han + added, fu, rules.play), (han, fu, 0))
    return [by_base[base] for base in sorted(by_base)]


def _smallest_wins(
    player: int, discarder: int | None, values: list[_Value], state: State, hand: Hand, rules: Rules
) -> Iterator[Need]:
    """Yields the smallest win for each better place. Bisects: a larger win never places worse."""
    paying = None if discarder is None else SEATS[discarder]

    @cache
    def played(value: _Value) -> tuple[HandResult, _Standing]:
        han, fu, yakuman = value
        win = Win(winner=SEATS[player], discarder=paying, han=han, fu=fu, yakuman=yakuman)
        result = step(state, hand.model_copy(update={"wins": (win,)}), rules)
        return result, _standing(player, result.after, rules)

    standing = _standing(player, in_mid_hand(state, hand, rules), rules)
    while standing > (1, False):
        index = bisect_left(values, True, key=lambda value: played(value)[1] < standing)
        if index == len(values):
            return
        result, standing = played(values[index])
        win, call = result.hand.wins[0], result.wins[0].call
        yield Need(player, discarder, standing[0], win, call, result.after.finished, standing[1])


def _standing(player: int, state: State, rules: Rules) -> _Standing:
    placed = places(state, rules)
    return placed[player], placed.count(placed[player]) > 1
