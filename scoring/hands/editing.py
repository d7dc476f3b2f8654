"""Changing one hand of a game, with the later ones following."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.hands import Hand, HandRefusal, ReplayedHands, replay
from scoring.rules import Rules


class Edit(NamedTuple):
    """Puts `hand` at `position`, counted from 0. With no hand, it only takes one away."""

    position: int
    hand: Hand | None
    replaces: bool


class Edited(NamedTuple):
    hands: list[Hand]  # as far as they can be played
    played: ReplayedHands
    broken: HandRefusal | None  # the first later hand that has become impossible
    lost: int  # that hand and those after it


def edited(before: Sequence[Hand], edit: Edit, rules: Rules) -> Edited:
    """Raises `Refusal` where the new hand is itself impossible."""
    new = [edit.hand] if edit.hand else []
    hands = [*before[: edit.position], *new, *before[edit.position + edit.replaces :]]
    result = played_again(hands, rules, before, rules)
    if result.broken and result.broken.number <= edit.position + len(new):
        raise result.broken.cause
    return result


def played_again(
    changed: Sequence[Hand], rules: Rules, before: Sequence[Hand], rules_before: Rules
) -> Edited:
    """The changed hands as far as they can be played, and stopped if `before` was."""
    hands = [hand.model_copy(update={"stop": False}) for hand in changed]
    try:
        played = replay(hands, rules)
    except HandRefusal as refusal:
        kept = hands[: refusal.number - 1]
        return Edited(kept, replay(kept, rules), refusal, len(hands) - len(kept))
    if hands and is_stopped(before) and not played.state.finished:
        # A dealer's stop lapses with the right to it. One that staff made needed none.
        was_the_dealers = replay(with_stop(before, False), rules_before).state.may_stop
        if played.state.may_stop or not was_the_dealers:
            hands = with_stop(hands, True)
            played = replay(hands, rules)
    return Edited(hands, played, None, 0)


def is_stopped(hands: Sequence[Hand]) -> bool:
    return bool(hands) and hands[-1].stop


def with_stop(hands: Sequence[Hand], stop: bool) -> list[Hand]:
    return [*hands[:-1], *(last.model_copy(update={"stop": stop}) for last in hands[-1:])]
