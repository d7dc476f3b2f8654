import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from club.ledger.games import settled
from club.ledger.models import EntryLink
from club.ledger.rule_sets import add_rule_set, make_default
from scoring import preset
from tests.ledger.pages import SlipPage

STICK_AND_CHOMBO = {
    "points": (31000, 37000, 21000, 30000),
    "deposits": 1000,
    "chombo": [0, 0, 1, 0],
}
BOTH_NAMED = "−31.0 Sticks left −1.0 Chombo −30.0"
EVEN = (31000, 37000, 22000, 30000)


def words(html):
    return " ".join(strip_tags(html).split())


@pytest.fixture
def wrc(club):
    return make_default(add_rule_set(preset("wrc"), None, name="World"), None)


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ({"points": EVEN}, "0.0"),
        (STICK_AND_CHOMBO, BOTH_NAMED),
        ({"points": EVEN, "chombo": [1, 0, 1, 0]}, "−60.0 Chombo"),
        ({"points": (31000, 37000, 21700, 30000), "unbalanced": True}, "−0.3 Wrong total"),
        (
            {"points": EVEN, "deposits": 1000, "unbalanced": True},
            "0.0 Sticks left −1.0 Wrong total +1.0",
        ),
        ({"points": EVEN, "stated_results": [6, 22, -23, -4]}, "+1.0 As written"),
        (STICK_AND_CHOMBO | {"points": None, "stated_results": [6, 22, -54, -5]}, BOTH_NAMED),
        (STICK_AND_CHOMBO | {"points": None, "stated_results": [6, 22, -23, -5]}, "0.0"),
        (
            {"points": None, "stated_results": [6, 22, -23, -5], "unbalanced": True}
            | {"stated_marks": [1, 3, -3, 0]},
            "0.0 Wrong total ○1",
        ),
    ],
)
def test_a_row_names_what_keeps_it_from_zero(play, wrc, game, shown):
    [row] = settled([play(**game)])
    assert words(render_to_string("ledger/row_sum.html", {"game": row})) == shown


def test_a_stick_that_the_top_takes_is_no_cause(play):
    [row] = settled([play((41300, 28100, 18600, 11000), deposits=1000)])
    assert (row.balance, row.balance_causes) == (0, [])


def test_the_day_sheet_names_the_causes(as_staff, play, wrc):
    play(**STICK_AND_CHOMBO)
    assert BOTH_NAMED in words(as_staff.get("/day/2026-04-10/").text)


def test_the_approval_card_names_the_causes(as_owner, as_viewer, players, wrc):
    as_owner.post("/entry-link/", {"link": "on"})
    page = SlipPage(as_viewer, f"/submit/{EntryLink.objects.get().token}/")
    page.seat(players).save(("310", "370", "210", "300"), sticks="1", chombo2="1")
    assert f"Total {BOTH_NAMED}" in words(as_owner.get("/approve/").text)
