from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.ledger.models import Revision
from club.ledger.rule_sets import add_rule_set
from scoring import preset
from tests.cast import NAMES
from tests.ledger.pages import SlipPage

PATH = "/day/2026-04-10/"


@pytest.fixture
def five(as_staff, play):
    """Five people who take turns at table 1."""
    play(table=1)
    play(names=("伊藤", *NAMES[1:]), table=1)
    return SlipPage(as_staff, PATH)


def test_players_run_across_with_a_blank_for_whoever_sat_out(five):
    [grid] = five.response.context["grids"]
    assert [member.name for member in grid.members] == [*NAMES, "伊藤"]
    assert [[seat and seat.result for seat, _ in cells] for _, cells in grid.rows] == [
        [62300, 8100, -21400, -49000, None],
        [None, 8100, -21400, -49000, 62300],
    ]
    assert [each.result for each in grid.sums] == [62300, 16200, -42800, -98000, 62300]


def test_a_table_that_people_pass_through_has_no_cell_for_each_blank(as_staff, play):
    for game in range(18):
        play(names=[f"p{game}-{seat}" for seat in range(4)], table=1)
    page = SlipPage(as_staff, PATH)
    [grid] = page.response.context["grids"]
    assert [cell.columns for cell in grid.rows[1][1]] == [4, 1, 1, 1, 1, 64]
    assert page.response.text.count("<td") < 12 * 18
    boxes = [column["name"] for column in page.slip["columns"]]
    assert (len(boxes), boxes[0], boxes[-1]) == (40, "p8-0", "p17-3")


def test_a_typed_row_leaves_out_the_blank_and_lands_on_the_sheets_day(five):
    five.save(("423", "", "281", "186", "110"), yakitori4=True)
    row = Revision.objects.latest("pk")
    assert (row.day, row.table, row.played.yakitori) == (date(2026, 4, 10), 1, ("N",))
    assert row.players == [five.members[i] for i in (0, 2, 3, 4)]


@pytest.mark.parametrize(
    ("typed", "more", "message"),
    [
        (("423", "281", "186", "", ""), {}, "Fill in 4 players"),
        (("423", "281", "186", "110", "0"), {}, "Fill in 4 players"),
        (("423", "281", "186", "110", ""), {"yakitori4": True}, "someone who sat out"),
        (
            ("423", "281", "186", "110", ""),
            {"yakuman": [{"winner": 0, "discarder": 4}]},
            "who sat out",
        ),
    ],
)
def test_a_row_that_does_not_say_who_played_is_refused(five, typed, more, message):
    assert message in five.save(typed, **more)["message"]
    assert Revision.objects.count() == 2


def test_three_scores_ask_who_else_played(five):
    typed = ("423", "", "281", "186", "")
    assert "Who else played?" in five.verdict(typed)
    five.save(typed, fourth="4")
    row = Revision.objects.latest("pk")
    assert (row.players[3], row.played.points[3], row.filled) == (five.members[4], 11000, 3)


def test_results_that_include_their_marks_are_not_given_them_twice(as_staff, play):
    play((25000, 26000, 24000, 25000), table=1)
    page = SlipPage(as_staff, PATH)
    row = {f"result{i}": text for i, text in enumerate(["+62.3", "+8.1", "−21.4", "−49.0"])}
    row |= {f"marks{i}": text for i, text in enumerate(["○3", "○1", "×1", "×3"])}
    row |= {"mode": "stated", "with_marks": True}
    assert "whether the figures include the marks" in page.save(**row)["message"]
    page.save(**row, marks_included="yes")
    settlement = Revision.objects.latest("pk").settlement
    assert settlement.results == (62300, 8100, -21400, -49000)
    assert settlement.marks == (30, 10, -10, -30)


def test_a_row_of_settled_points_and_marks(as_staff, play):
    play((25000, 26000, 24000, 25000), table=1)
    page = SlipPage(as_staff, PATH)
    page.slip |= {"mode": "stated", "with_marks": True, "marks_included": "no"}
    figures = {f"result{i}": text for i, text in enumerate(["＋32.3", "▲1.9", "-11.4", "△19"])}
    marks = {f"marks{i}": text for i, text in enumerate(["○3", "〇1", "×1", "x2"])}
    assert "marks must add up to zero" in page.save(**figures, **marks)["message"]
    page.save(**figures, **marks | {"marks3": "×3"})
    assert Revision.objects.latest("pk").settlement.results == (62300, 8100, -21400, -49000)
    assert SlipPage(as_staff, PATH).slip["mode"] == "stated"


def test_fees_add_up_by_table_and_three_player_totals_stay_apart(as_staff, play):
    fees = add_rule_set(preset("club").changed(name="fees", fee=400), None)
    play(rules=fees, table=1)
    play(rules=fees, table=2, fee_waived=["E"])
    play(
        (50000, 30000, 25000),
        names=NAMES[:3],
        rules=add_rule_set(preset("parlor-3p"), None),
        table=2,
    )
    context = as_staff.get(PATH + "people/").context
    assert context["fees"].tables == [(1, 1, 1600), (2, 2, 1200)]
    assert {each.players: len(each.rows[0].seats) for each in context["sheets"]} == {4: 2, 3: 1}


@pytest.mark.parametrize("path", [PATH, PATH + "people/"])
def test_queries_do_not_grow_with_the_rows(five, play, path):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            five.client.get(path)
        return len(captured)

    before = queries()
    for number in range(12):
        play(names=(f"p{number}", *NAMES[1:]), table=1 + number % 3)
    assert queries() == before


@pytest.mark.parametrize("path", ["/day/2026-13-01/", "/day/1969-12-31/", "/day/?day=x"])
def test_a_day_that_does_not_exist_is_not_found(as_staff, path):
    assert as_staff.get(path).status_code == 404
