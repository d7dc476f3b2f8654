"""The geometry of a line chart. Positions are percentages, so it fits any box."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

MOST_INTERVALS = 4


class Gridline(NamedTuple):
    y: str
    label: str
    is_zero: bool


class Line(NamedTuple):
    points: str
    end_y: str
    gridlines: list[Gridline]


def line_through(values: list[int], unit: int, show: Callable[[int], str]) -> Line:
    """It takes two or more values. Gridlines fall on round multiples of `unit`."""
    ticks = _ticks(min(values), max(values), unit)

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
