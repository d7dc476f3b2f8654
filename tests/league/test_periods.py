from datetime import date

import pytest

from club.league.periods import Period


def between(first, last):
    return Period.between(*(day and date.fromisoformat(day) for day in (first, last)))


@pytest.mark.parametrize(
    ("days", "steps", "shifted"),
    [
        (("2026-04-06", "2026-04-12"), 1, ("2026-04-13", "2026-04-19")),
        (("2026-04-01", "2026-06-30"), -1, ("2026-01-01", "2026-03-31")),
        (("2027-01-01", "2027-12-31"), 1, ("2028-01-01", "2028-12-31")),
    ],
)
def test_a_range_steps_by_its_own_length(days, steps, shifted):
    assert between(*days).shifted(steps) == between(*shifted)


@pytest.mark.parametrize("days", [("2026-04-01", None), (None, None), ("1971-01-02", "2099-01-02")])
def test_there_is_no_step_from_an_open_range_or_past_the_limits(days):
    assert (between(*days).shifted(-1), between(*days).shifted(1)) == (None, None)


@pytest.mark.parametrize(
    ("days", "label"),
    [
        (("2026-04-01", "2026-04-03"), "Wed 1 Apr 2026 to Fri 3 Apr 2026"),
        (("2026-04-01", None), "Wed 1 Apr 2026 onwards"),
        ((None, "2026-04-03"), "Up to Fri 3 Apr 2026"),
        ((None, None), "All time"),
    ],
)
def test_the_label_names_the_ends_that_are_given(days, label):
    assert between(*days).label == label
