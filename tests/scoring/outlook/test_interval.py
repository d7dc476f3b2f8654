from fractions import Fraction
from random import Random

import pytest

from scoring.outlook.interval import interval


def test_it_is_students_interval():
    found = interval([2, 4, 4, 4, 5, 5, 7, 9], per=2)  # t is 2.3646, and the deviation 2.1381.
    assert found.mean == Fraction(5, 2)
    assert (found.low, found.high) == pytest.approx((1.6063, 3.3937), abs=1e-4)
    assert [found.side_of(par) for par in (1, 2, 4)] == [1, 0, -1]


@pytest.mark.parametrize("values", [[], [1, 2, 3, 4], [2] * 9])
def test_too_few_games_or_no_spread_give_none(values):
    assert interval(values) is None


def test_it_covers_an_even_players_true_average_about_19_times_in_20():
    dice = Random(1)
    runs = [interval(dice.choices((55, 8, -18, -45), k=30)) for _ in range(1000)]
    assert 930 <= sum(found.side_of(0) == 0 for found in runs) <= 970
