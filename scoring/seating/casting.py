"""Giving the parts in a ready-made design to the players at hand."""

from collections.abc import Sequence
from random import Random

from scoring.seating.rounds import RoundPlan, Tables, meetings

_WORK = 600_000


def cast(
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


def recast(
    design: Sequence[RoundPlan], parts: list[int], costs: list[list[int]], dice: Random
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
    for _try in range(min(_WORK // (len(design) * 12 + 40), 8 * len(free) ** 2)):
        a, b = dice.sample(free, 2)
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
