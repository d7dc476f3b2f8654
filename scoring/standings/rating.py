"""The Tenhou-style rating. It can always be recomputed, so it is the one figure that is a float."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import fsum
from typing import NamedTuple

from scoring.figures import rounded

PLACE_VALUES = {4: (30, 10, -10, -30), 3: (30, 0, -30)}
# Equal ratings that were reached in different ways can differ in their last bits.
_TRUSTED_DECIMALS = 9


class Rating(NamedTuple):
    value: float = 1500.0
    games: int = 0

    @property
    def exact(self) -> Fraction:
        """The value without floating-point noise, for ranking."""
        return Fraction(round(self.value * 10**_TRUSTED_DECIMALS), 10**_TRUSTED_DECIMALS)

    @property
    def shown(self) -> Decimal:
        return rounded(self.exact, 2)


def rated(before: Sequence[Rating], places: tuple[int, ...]) -> list[Rating]:
    """The table's ratings after one game.

    >>> [rating.value for rating in rated([Rating()] * 4, (1, 1, 3, 4))]
    [1520.0, 1520.0, 1490.0, 1470.0]
    """
    mean = fsum([value for value, _games in before]) / len(before)
    return [
        Rating(value + max(0.2, 1 - 0.002 * games) * (earned + (mean - value) / 40), games + 1)
        for (value, games), earned in zip(before, _place_values(places), strict=True)
    ]


@cache
def _place_values(places: tuple[int, ...]) -> list[float]:
    """Returns each player's rating points. Tied players get the mean of the places they cover."""
    values = PLACE_VALUES[len(places)]
    covered = [values[place - 1 : place - 1 + places.count(place)] for place in places]
    return [sum(each) / len(each) for each in covered]
