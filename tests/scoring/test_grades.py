import pytest

from scoring.standings.grades import (
    GradeTerms,
    Progress,
    graded,
    is_at_risk,
    points_to_go,
    wins_to_go,
)

LADDER = [
    GradeTerms(0, 50, (30, 10, 0, -15), can_drop=True),
    GradeTerms(20, 100, (30, 10, 0, -15), can_drop=False),
    GradeTerms(100, 200, (30, 10, 0, -40), can_drop=True),
]
APART = (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("before", "place", "places", "after"),
    [
        ((0, 19), 1, APART, (0, 49)),
        ((0, 20), 1, APART, (1, 20)),
        ((0, 49), 1, APART, (1, 20)),  # What is over is not carried.
        ((0, 5), 4, APART, (0, 0)),  # There is no grade below.
        ((1, 5), 4, APART, (1, 0)),
        ((2, 40), 4, APART, (2, 0)),
        ((2, 39), 4, APART, (1, 20)),
        ((2, 190), 1, APART, (2, 220)),  # There is no grade above.
        ((0, 0), 1, (1, 1, 3, 4), (0, 20)),
        ((0, 0), 1, (1, 1, 1, 4), (0, 14)),
        ((1, 50), 3, (1, 2, 3, 3), (1, 43)),
        ((2, 50), 1, (1, 1, 1, 1), (2, 50)),
    ],
)
def test_a_game(before, place, places, after):
    assert graded(LADDER, Progress(*before), place, places) == after


@pytest.mark.parametrize(
    ("now", "points", "wins", "risk"),
    [((0, 0), 50, 2, False), ((1, 70), 30, 1, False), ((2, 39), None, None, True)],
)
def test_how_far_the_next_grade_is(now, points, wins, risk):
    found = [each(LADDER, Progress(*now)) for each in (points_to_go, wins_to_go, is_at_risk)]
    assert found == [points, wins, risk]


def test_no_number_of_wins_is_given_where_a_win_earns_nothing():
    assert wins_to_go([GradeTerms(0, 10, (0, 5, 0), False)] * 2, Progress(0, 0)) is None
