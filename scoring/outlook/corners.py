"""The tables whose points lie in given zones, fall by at least given gaps, and add up."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, chain, combinations, pairwise, product
from typing import NamedTuple


class PointsSpan(NamedTuple):
    low: int
    high: int


def some_table(zones: Sequence[PointsSpan], gaps: Sequence[int], total: int) -> list[int] | None:
    """
    >>> some_table([PointsSpan(0, 500), PointsSpan(0, 500), PointsSpan(100, 200)], [100, 0], 800)
    [500, 200, 100]
    """
    lifts, level, left = _without_gaps(zones, gaps, total)
    table = []
    left -= sum(low for low, _high in level)
    for lift, (low, high) in zip(lifts, level, strict=True):
        taken = min(left, high - low)
        if taken < 0:
            return None
        table.append(lift + low + taken)
        left -= taken
    return None if left else table


def corners(
    zones: Sequence[PointsSpan], gaps: Sequence[int], total: int
) -> set[tuple[Fraction, ...]]:
    """Any sum or difference of points is at its least, and at its most, at one of these."""
    lifts, level, left = _without_gaps(zones, gaps, total)
    return {
        tuple(Fraction(lift + held) for lift, held in zip(lifts, table, strict=True))
        for table in _pressed(level, left)
        if all(low <= held <= high for held, (low, high) in zip(table, level, strict=True))
        and all(above >= below for above, below in pairwise(table))
    }


def _without_gaps(
    zones: Sequence[PointsSpan], gaps: Sequence[int], total: int
) -> tuple[list[int], list[PointsSpan], int]:
    """What the gaps below add to each place, and the zones and the total without that."""
    lifts = list(accumulate(reversed(gaps), initial=0))[::-1]
    lows = [zone.low - lift for zone, lift in zip(zones, lifts, strict=True)]
    highs = [zone.high - lift for zone, lift in zip(zones, lifts, strict=True)]
    level = [PointsSpan(max(lows[place:]), min(highs[: place + 1])) for place in range(len(zones))]
    return lifts, level, total - sum(lifts)


def _pressed(zones: list[PointsSpan], total: int) -> Iterator[list[Fraction | int]]:
    """Runs of level players, each against an end of its zone, but for one that takes the rest."""
    for count in range(len(zones)):
        for cuts in combinations(range(1, len(zones)), count):
            runs = [zones[start:end] for start, end in pairwise((0, *cuts, len(zones)))]
            ends = [[[run[0].low] * len(run), [run[-1].high] * len(run)] for run in runs]
            for free, run in enumerate(runs):
                for held in product(*ends[:free], *ends[free + 1 :]):
                    share = Fraction(total - sum(map(sum, held)), len(run))
                    if run[0].low <= share <= run[-1].high:
                        yield [*chain(*held[:free]), *[share] * len(run), *chain(*held[free:])]
