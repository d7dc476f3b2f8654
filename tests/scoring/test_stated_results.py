import pytest

from scoring import preset
from tests.scoring.helpers import lines, refused, settled

CLUB = preset("club")
FIGURES = [-1.9, 32.3, -19, -11.4]


def from_paper(rules=CLUB, figures=FIGURES, **keys):
    return settled(rules, None, stated_results=figures, **keys)


def test_without_marks_the_figure_is_final():
    answer = from_paper(yakitori=["W"], yakuman=[{"winner": "E"}])
    assert answer["results"] == FIGURES
    assert lines(answer, 1) == [("stated", 32.3)]


def test_places_are_inferred_only_where_there_are_no_points():
    assert from_paper().items() >= {"places": [2, 1, 4, 3], "places_inferred": True}.items()
    answer = settled(CLUB, stated_results=FIGURES)
    assert answer["places"] == [1, 2, 3, 4]
    assert "places_inferred" not in answer


@pytest.mark.parametrize(("mark_value", "results"), [(10, [8.1, 62.3, -49, -21.4]), (0, FIGURES)])
def test_marks_are_added_at_their_value(mark_value, results):
    answer = from_paper(CLUB.changed(mark_value=mark_value), stated_marks=[1, 3, -3, -1])
    assert (answer["results"], answer["marks"]) == (results, [1, 3, -3, -1])


@pytest.mark.parametrize(
    ("figures", "marks", "places"),
    [
        ([15, 15, -10, -20], None, [1, 1, 3, 4]),
        ([30, -5, -5, -20], [3, -1, 1, -3], [1, 3, 2, 4]),
        ([30, -2, -8, -20], [4, -2, 0, -2], [1, 2, 3, 4]),
    ],
)
def test_marks_only_break_ties_between_figures(figures, marks, places):
    assert from_paper(figures=figures, stated_marks=marks)["places"] == places


def test_the_inferred_top_owes_the_top_fee():
    assert from_paper(CLUB.changed(fee=400, top_fee=100))["fees"] == [400, 500, 400, 400]


def test_beside_points_a_stated_result_stands_and_the_difference_is_a_line():
    answer = settled(CLUB, stated_results=[62, 8.1, -21.4, -49])
    assert answer["results"] == [62, 8.1, -21.4, -49]
    assert answer["marks"] == [3, 1, -1, -3]
    assert lines(answer, 0)[-1] == ("stated", -0.3)
    assert lines(answer, 1) == [("points", -1.9), ("uma", 10, 1)]


def test_beside_points_stated_marks_stand_too():
    answer = settled(CLUB, stated_results=[32.3, -1.9, -11.4, -19], stated_marks=[4, 1, -1, -4])
    assert answer["results"] == [72.3, 8.1, -21.4, -59]
    assert lines(answer, 0)[-2:] == [("uma", 30, 3), ("stated_marks", 10, 1)]


@pytest.mark.parametrize(
    ("keys", "field"),
    [
        ({"figures": [30, 10, -10, -29]}, "stated_results"),
        ({"stated_marks": [3, 1, -1, -2]}, "stated_marks"),
    ],
)
def test_figures_and_marks_must_sum_to_zero_unless_accepted(keys, field):
    refusal = refused(from_paper, **keys)
    assert (refusal.code, refusal.field) == ("unbalanced", field)
    assert str(refusal).endswith("add up to +1.")
    assert sum(from_paper(unbalanced=True, **keys)["results"]) > 0


@pytest.mark.parametrize(
    ("figures", "keys"),
    [
        ([30, 10, -10, -31], {"deposits": 1000}),
        ([30, 10, -10, -50], {"chombo": [0, 0, 0, 1]}),
        ([30, 10, -10, -51], {"deposits": 1000, "chombo": [0, 0, 0, 1]}),
    ],
)
def test_figures_may_lack_lost_deposits_and_chombo(figures, keys):
    assert from_paper(preset("jpml"), figures, **keys)["results"] == figures
    assert refused(from_paper, preset("jpml"), [29, *figures[1:]], **keys).code == "unbalanced"
    assert refused(from_paper, preset("tenhou"), figures, **keys).code == "unbalanced"


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"figures": [10, 0, -10]}, "seat_count"),
        ({"stated_marks": [1, 0, -1]}, "seat_count"),
        ({"figures": [0.05, -0.05, 0, 0]}, "bad_input"),
        ({"figures": [100000, -100000, 0, 0]}, "bad_input"),
        ({"busted_by": {"W": "S"}}, "not_busted"),
    ],
)
def test_refused(keys, code):
    assert refused(from_paper, **keys).code == code
