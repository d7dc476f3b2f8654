"""What a player needs from one more game to finish at a rank or better."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoring.insights.needs import (
    CERTAIN,
    LastGame,
    Need,
    Seated,
    to_pass_absent,
    to_pass_seated,
)
from scoring.standings.ranking import Merit


class Contest(NamedTuple):
    """How things stand with the rivals at the table, given one's own place."""

    lost: int  # how many finish ahead, whatever happens
    open: list[int]  # those who may or may not


class Way(NamedTuple):
    """Have these points, and be level with or ahead of this many of the open rivals."""

    points: Need
    rivals: int


def contest(game: LastGame, me: Seated, mine: int, rivals: Mapping[int, Seated]) -> Contest:
    others = [place for place in range(game.rules.players) if place != mine]
    lost, undecided = 0, []
    for key, rival in rivals.items():
        needs = [
            to_pass_seated(found, me, mine, rival, theirs, or_level=True)
            for theirs in others
            if (found := game.finishes(mine, theirs))
        ]
        if all(need.is_impossible for need in needs):
            lost += 1
        elif not all(need.is_certain for need in needs):
            undecided.append(key)
    return Contest(lost, undecided)


def ways_to_rank(
    game: LastGame, me: Seated, mine: int, rank: int, table: Contest, absent: Sequence[Merit]
) -> list[Way]:
    """Any one of them does it, and nothing else does. Equals share the better rank."""
    ways: dict[Need, int] = {}
    for ahead in range(min(len(table.open), rank - 1 - table.lost) + 1):
        targets = sorted(absent)[rank - 1 - table.lost - ahead :]
        found = game.finishes(mine)
        need = to_pass_absent(found, me, mine, targets[0], or_level=True) if targets else CERTAIN
        if not need.is_impossible:
            ways[need] = len(table.open) - ahead
    return [Way(*way) for way in ways.items()]
