"""The geometry of a line chart. Positions are percentages, so it fits any box."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from scoring.figures import POINTS_PER_PT, TENTHS_PER_MARK
from scoring.standings.measures import MEASURES

MOST_INTERVALS = 4
_GRID_UNITS = {"total": POINTS_PER_PT, "marks": TENTHS_PER_MARK}


class Gridline(NamedTuple):
    y: str
    label: str
    is_zero: bool


class ChartSeries(NamedTuple):
    """The values of one line, at least two. A series with a name appears in the legend."""

    values: Sequence[int]
    end: str = ""  # the last value, as it is shown
    name: str = ""
    href: str = ""
    rank: int | str = ""


class ChartLine(NamedTuple):
    series: ChartSeries
    points: str
    end_y: str


class LineChart(NamedTuple):
    """What `league/chart.html` draws."""

    gridlines: list[Gridline]
    lines: list[ChartLine]
    first: str = ""  # the labels below its two ends
    last: str = ""
    dividers: Sequence[tuple[str, str]] = ()  # upright lines, each with its x and a label


def running_totals(key: str, series: Sequence[ChartSeries], first: str, last: str) -> LineChart:
    """Returns a chart of `key` (total or marks), with `first` and `last` as the x-axis labels."""
    style = MEASURES[key].style
    chart = line_chart(series, _GRID_UNITS[key], lambda tick: style.text(tick).removesuffix(".0"))
    return chart._replace(first=first, last=last)


def line_chart(series: Sequence[ChartSeries], unit: int, show: Callable[[int], str]) -> LineChart:
    """Draws every series on one scale, with gridlines at round multiples of `unit`."""
    values = [value for each in series for value in each.values]
    ticks = _ticks(min(values), max(values), unit)

    def y(value: int) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    def line(own: ChartSeries) -> ChartLine:
        last = len(own.values) - 1
        points = (f"{100 * at / last:.2f},{y(value)}" for at, value in enumerate(own.values))
        return ChartLine(own, " ".join(points), y(own.values[-1]))

    return LineChart([Gridline(y(n), show(n), n == 0) for n in ticks], list(map(line, series)))


def _ticks(low: int, high: int, unit: int) -> range:
    if low == high:
        low, high = low - unit, high + unit
    steps = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_INTERVALS >= high - low)
    return range(low // step * step, high + step, step)
