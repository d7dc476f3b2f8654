"""Every player's points after each hand, on one scale."""

from collections.abc import Sequence

from club.league.chart import ChartSeries, LineChart, line_chart
from club.table.wording import wind_name
from scoring.checks import STICK
from scoring.figures import show_points
from scoring.hands import ReplayedHands


def points_chart(played: ReplayedHands, names: Sequence[str]) -> LineChart:
    """It takes at least one hand. A divider stands where each wind begins."""
    steps = played.steps
    states = [steps[0].before, *(step.after for step in steps)]
    by_player = zip(names, zip(*(state.points for state in states), strict=True), strict=True)
    series = [ChartSeries(own, show_points(own[-1]), name) for name, own in by_player]
    firsts = {step.before.wind: at for at, step in reversed(list(enumerate(steps)))}
    winds = [(f"{100 * firsts[wind] / len(steps):.2f}", wind_name(wind)) for wind in sorted(firsts)]
    return line_chart(series, STICK, show_points)._replace(dividers=winds)
