"""Every player's points after each hand, on one scale."""

from collections.abc import Sequence
from typing import Any

from club.league.chart import line_through
from club.table.wording import wind_name
from scoring.checks import STICK
from scoring.figures import show_points
from scoring.hands import Replay, Step


def points_chart(played: Replay, names: Sequence[str]) -> dict[str, Any]:
    """It takes at least one hand."""
    states = [played.steps[0].before, *(step.after for step in played.steps)]
    by_player = list(zip(*(state.points for state in states), strict=True))
    everyone = [points for own in by_player for points in own]
    lines = [line_through(list(own), STICK, show_points, everyone) for own in by_player]
    return {
        "gridlines": lines[0].gridlines,
        "rounds": _rounds(played.steps),
        "lines": [
            {"name": name, "end": own[-1], "points": line.points}
            for name, own, line in zip(names, by_player, lines, strict=True)
        ],
    }


def _rounds(steps: Sequence[Step]) -> list[dict[str, str]]:
    """Where each wind begins, in percent from the left."""
    firsts = {step.before.wind: number for number, step in reversed(list(enumerate(steps)))}
    return [
        {"x": f"{100 * number / len(steps):.2f}", "label": wind_name(wind)}
        for wind, number in sorted(firsts.items())
    ]
