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


class Line(NamedTuple):
    points: str
    end_y: str
    gridlines: list[Gridline]


def lines_of(key: str, series: list[list[int]]) -> list[Line]:
    """Running totals or marks, all on one scale."""
    ends = [end for values in series for end in (min(values), max(values))]

    def show(tick: int) -> str:
        return MEASURES[key].style.text(tick).removesuffix(".0")

    return [line_through(values, _GRID_UNITS[key], show, ends) for values in series]


def line_through(
    values: list[int], unit: int, show: Callable[[int], str], room_for: Sequence[int] = ()
) -> Line:
    """It takes two or more values. Gridlines fall on round multiples of `unit`."""
    ticks = _ticks(min(*values, *room_for), max(*values, *room_for), unit)

    def y(value: int) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    last = len(values) - 1
    points = " ".join(f"{100 * index / last:.2f},{y(value)}" for index, value in enumerate(values))
    gridlines = [Gridline(y(tick), show(tick), tick == 0) for tick in ticks]
    return Line(points, y(values[-1]), gridlines)


def _ticks(low: int, high: int, unit: int) -> range:
    if low == high:
        low, high = low - unit, high + unit
    steps = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_INTERVALS >= high - low)
    return range(low // step * step, high + step, step)
