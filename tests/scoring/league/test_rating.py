import pytest

from scoring.standings.rating import Rating, rated


@pytest.mark.parametrize(
    ("places", "gains"),
    [
        ((2, 1, 4, 3), [10, 30, -30, -10]),
        ((1, 2, 2, 4), [30, 0, 0, -30]),
        ((1, 1, 1, 4), [10, 10, 10, -30]),
        ((1, 1, 1, 1), [0, 0, 0, 0]),
        ((3, 1, 2), [-30, 30, 0]),
        ((1, 2, 2), [30, -15, -15]),
    ],
)
def test_newcomers_gain_the_value_of_their_place(places, gains):
    assert rated([Rating()] * len(places), places) == [Rating(1500 + gain, 1) for gain in gains]


def test_experience_damps_a_change_and_a_strong_table_adds_to_it():
    before = [Rating(1700, 100), Rating(1500, 400), Rating(1400, 5000), Rating(1800, 0)]
    after = rated(before, (1, 2, 3, 4))
    assert [str(rating.shown) for rating in after] == ["1722.00", "1502.50", "1399.00", "1765.00"]


def test_a_half_is_shown_rounded_up_whatever_its_last_bits():
    assert str(Rating(1500.115).shown) == str(Rating(1500.1149999999998).shown) == "1500.12"
