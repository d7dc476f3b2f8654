from datetime import UTC, datetime

import pytest

from club.base.dates import Month
from club.ledger.history import history
from club.ledger.models import Revision
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set
from club.members.models import Change
from scoring import preset
from tests.cast import POINTS
from tests.ledger.pages import SlipPage

TIED = (40000, 25000, 25000, 10000)


def correction(client, revision):
    return SlipPage(client, f"/games/{revision.game_id}/correct/")


def test_the_page_shows_how_each_result_came_about(as_staff, play):
    game = play((67100, 28100, 18600, -13800), yakitori=["N"], busted_by={"N": "S"})
    response = as_staff.get(f"/games/{game.game_id}/")
    assert {label: cells[3] and cells[3].points for label, cells in response.context["lines"]} == {
        "Points against the return": -43800,
        "Box-under cap": 3800,
        "Oka": None,
        "Uma": -30000,
        "Yakitori": -30000,
        "Bust bonus": -20000,
    }
    assert "田中 (busted by 鈴木)" in response.text


@pytest.mark.parametrize(
    "game",
    [
        {"points": POINTS, "time": 70001, "note": "<b>", "table": 3},
        {"points": (400000, -100000, -100000, -100000), "busted_by": {"S": "W"}},
        {"points": (40000, 40000, 10000, 8000), "deposits": 2000, "dice": "S"},
        {"points": (42000, *POINTS[1:]), "unbalanced": True},
        {"points": TIED, "seats_known": False},
        {"points": TIED, "seats_known": False, "tie_order": ["W", "S"]},
        {"points": POINTS, "chips": [3, 0, -1, -2], "chombo": [0, 2, 0, 0], "fee_waived": ["S"]},
        {
            "points": POINTS,
            "yakuman": [
                {"winner": "S", "from": "E", "multiple": 2, "name": "大四喜"},
                {"winner": "E"},
            ],
        },
        {
            "points": None,
            "stated_results": [32.3, -1.9, -11.4, -19],
            "stated_marks": [10, 0, -0.5, -9.5],
        },
        {"points": POINTS, "stated_results": [62, 8, -21, -49]},
    ],
    ids=range(10),
)
def test_saving_a_correction_unedited_changes_nothing(as_staff, play, game):
    fees = add_rule_set(preset("club").changed(name="fees", fee=400), None)
    assert correction(as_staff, play(rules=fees, **game)).save()["state"] == "saved"
    assert Revision.objects.count() == 1


def test_a_correction_says_who_why_and_what_moved_for_whom(as_staff, play, staff):
    game = play()
    correction(as_staff, game).save(("413", "291"), reason="misread")
    latest, first = history(game.game_id)
    assert (latest.revision.change.by, latest.revision.change.reason) == (staff, "misread")
    assert latest.edits == [("佐藤 ", "42,300", "41,300"), ("鈴木 ", "28,100", "29,100")]
    assert [(move.member.name, move.points) for move in latest.moves] == [
        ("鈴木", 1000),
        ("佐藤", -1000),
    ]
    assert first.revision.played.points == POINTS


def test_the_second_editor_is_shown_the_first_ones_change(as_staff, as_owner, play):
    game = play()
    first, second = correction(as_staff, game), correction(as_owner, game)
    first.save(("413", "291"))
    assert "Someone changed this game" in second.save(yakitori3=True)["message"]
    assert "42,300 → 41,300" in second.verdict(yakitori3=True)
    assert (first.resend()["state"], Revision.objects.count()) == ("saved", 2)
    assert second.save(yakitori3=True, confirmed=second.confirming())["state"] == "saved"
    assert first.resend()["state"] == "refused"
    assert Revision.objects.current().get().played.yakitori == ("N",)


def test_a_game_is_voided_with_a_reason_and_brought_back(as_staff, play):
    path = f"/games/{play().game_id}/"
    page = as_staff.post(path, {"do": "void", "seen": 1, "reason": "entered twice"}, follow=True)
    assert "entered twice" in page.text
    assert not Revision.objects.counted().exists()
    assert "1 voided game" in as_staff.get("/day/2026-04-10/").text
    as_staff.post(path, {"do": "reinstate", "seen": 2})
    assert Revision.objects.counted().get().number == 3


def test_voiding_a_game_that_changed_meanwhile_keeps_the_reason_and_voids_nothing(as_staff, play):
    game = play()
    correction(as_staff, game).save(("413", "291"))
    page = as_staff.post(f"/games/{game.game_id}/", {"do": "void", "seen": 1, "reason": "wrong"})
    assert ("Someone changed this game" in page.text, page.context["reason"]) == (True, "wrong")
    assert Revision.objects.counted().exists()


def test_history_is_dated_in_the_clubs_time_zone(as_staff, play):
    game = play()
    Change.objects.update(at=datetime(2026, 4, 10, 16, 30, tzinfo=UTC))
    page = as_staff.get(f"/games/{game.game_id}/").text
    assert "Sat 11 Apr 2026 1:30" in " ".join(page.split())


def test_a_closed_month_offers_no_correction(as_staff, play):
    game = play()
    close_month(Month(2026, 4), None)
    page = as_staff.get(f"/games/{game.game_id}/").text
    assert ("April 2026 is closed" in page, "/correct/" in page) == (True, False)
