"""From table points to results: the cap, rounding, the return, and the tops' balance."""

from collections.abc import Sequence

from scoring.figures import POINTS_PER_PT, STEP
from scoring.outcome import Line
from scoring.pots import split
from scoring.rules import Rules

# Added to the magnitude before its hundreds are dropped.
_CARRY = {"half-up": 500, "half-down": 400, "down": 0}


def round_points(points: int, rules: Rules) -> int:
    if rules.rounding == "none":
        return points
    if rules.rounding == "toward-return":
        upward = points < rules.return_points
        return points + -points % POINTS_PER_PT if upward else points - points % POINTS_PER_PT
    size = abs(points) + _CARRY[rules.rounding]
    size -= size % POINTS_PER_PT
    return -size if points < 0 else size


def point_lines(
    points: Sequence[int], deposits: int, tops: Sequence[int], dice: int | None, rules: Rules
) -> list[list[Line]]:
    lines = [[Line("points", held - rules.return_points)] for held in points]
    absorbed_cap = absorbed_rounding = 0
    for player, held in enumerate(points):
        if player not in tops:
            capped = held if rules.floor is None else max(held, rules.floor)
            cap, rounding = capped - held, round_points(capped, rules) - capped
            lines[player] += [Line("cap", cap), Line("rounding", rounding)]
            absorbed_cap -= cap
            absorbed_rounding -= rounding

    # Built from its parts, the pot leaves out lost deposits and an accepted gap by itself.
    shared = {
        "cap": absorbed_cap,
        "deposits": deposits if rules.deposits == "top" else 0,
        "oka": rules.oka,
    }
    own = points[tops[0]] - rules.return_points
    pot = own * len(tops) + sum(shared.values()) + absorbed_rounding
    in_whole_pt = rules.rounding != "none" and pot % POINTS_PER_PT == 0
    each = [Line(kind, amount // (STEP * len(tops)) * STEP) for kind, amount in shared.items()]
    for top, share in split(
        pot, tops, step=POINTS_PER_PT if in_whole_pt else STEP, first=dice
    ).items():
        lines[top] += [*each, Line("rounding", share - own - sum(line.points for line in each))]
    return lines
