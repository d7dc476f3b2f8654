"""How far an average of a few games may be from the player's long-run average."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

FEWEST_GAMES = 5  # Results are far from bell-shaped, so with fewer the interval would mislead.
_Z = 1.959964
_SMALL_T = {4: 2.776445, 5: 2.570582, 6: 2.446912, 7: 2.364624, 8: 2.306004, 9: 2.262157}


class Interval(NamedTuple):
    mean: Fraction
    low: Fraction
    high: Fraction

    def side_of(self, par: Fraction | int) -> int:
        """1 if all of it is above `par`, -1 if all is below, and 0 if luck could explain it."""
        return (self.low > par) - (self.high < par)

    def within(self, least: int, most: int) -> "Interval":
        return Interval(self.mean, max(self.low, Fraction(least)), min(self.high, Fraction(most)))


def interval(values: Sequence[int], per: int = 1) -> Interval | None:
    """Student's 95% interval for the mean of `values / per`. None if they are few, or all equal."""
    count, total = len(values), sum(values)
    spread = count * sum(value * value for value in values) - total * total
    if count < FEWEST_GAMES or not spread:
        return None
    mean = Fraction(total, count * per)
    margin = Fraction(_t(count - 1) * sqrt(spread / (count - 1)) / (count * per))
    return Interval(mean, mean - margin, mean + margin)


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its expansion about the normal one.

    >>> [round(_t(freedom), 4) for freedom in (4, 10, 29, 1000)]
    [2.7764, 2.2281, 2.0452, 1.9623]
    """
    if freedom in _SMALL_T:
        return _SMALL_T[freedom]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + sum(term / float(freedom**power) for power, term in enumerate(terms, start=1))
