"""Timing work beside its baseline, and a line of the report."""

import resource
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
SMALL, MEDIUM, LARGE = 10_000, 100_000, 1_000_000  # games
FEW, MANY = 200, 20_000  # members

Work = Callable[[], object]


class Row(NamedTuple):
    name: str
    seconds: float
    baseline: float | None = None
    at_most: float | None = None  # times the baseline
    remark: str = ""
    is_too_large: bool = False  # in bytes or in memory, as the remark says

    @property
    def is_missed(self) -> bool:
        return self.is_too_large or self._is_too_slow

    @property
    def _is_too_slow(self) -> bool:
        return bool(self.baseline and self.at_most and self.seconds > self.at_most * self.baseline)

    def __str__(self) -> str:
        line = f"  {self.name:58}{1000 * self.seconds:10,.2f} ms"
        if self.baseline:
            line += f"{1000 * self.baseline:11,.2f} ms  {_ratio(self.seconds / self.baseline):>8}"
        if self.at_most:
            line += f"  {'MISSES' if self._is_too_slow else 'within'} {_ratio(self.at_most)}"
        return f"{line}  {'MISSES in size: ' * self.is_too_large}{self.remark}".rstrip()


def _ratio(ratio: float) -> str:
    return f"1/{1 / ratio:.0f}" if ratio < 0.2 else f"{ratio:.2f}x"


def seconds_of(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(works: Sequence[Work], runs: int, before: Work = lambda: None) -> list[float]:
    """They take turns, so that a busy moment slows them alike. The first turn warms up."""
    times: list[list[float]] = [[] for _work in works]
    for _turn in range(runs + 1):
        for own, work in zip(times, works, strict=True):
            before()
            own.append(seconds_of(work))
    return [statistics.median(own[1:]) for own in times]


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
