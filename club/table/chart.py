"""Every player's points after each hand, on one scale."""

from collections.abc import Sequence
from typing import Any

from club.league.chart import line_through
from scoring.checks import STICK
from scoring.figures import show_points
from scoring.hands import Replay


def points_chart(played: Replay, names: Sequence[str]) -> dict[str, Any]:
    """It takes at least one hand."""
    states = [played.steps[0].before, *(step.after for step in played.steps)]
    by_player = list(zip(*(state.points for state in states), strict=True))
    # Drawn as one line, the players share a scale. Its heights are then dealt out again.
    whole = line_through([points for own in by_player for points in own], STICK, show_points)
    heights = iter(point.partition(",")[2] for point in whole.points.split())
    across = [f"{100 * hand / len(played.steps):.2f}" for hand in range(len(states))]
    lines = [
        {"name": name, "end": own[-1], "points": " ".join(f"{x},{next(heights)}" for x in across)}
        for name, own in zip(names, by_player, strict=True)
    ]
    return {"gridlines": whole.gridlines, "lines": lines}
