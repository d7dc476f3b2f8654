from datetime import date

import pytest

from club.base.dates import Month
from club.ledger.models import Adjustment, Revision
from club.ledger.month_close import closed
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from club.members.roster import change_member, find_member
from scoring import preset
from scoring.figures import show_pt
from tests.cast import NAMES
from tests.pages import OpenForm, open_form

APRIL = "/months/2026-04/close/"


@pytest.fixture
def penalty(players):
    chosen = {"member": players[0].pk, "rule_set": default_rule_set().pk}
    return chosen | {
        "total": "▲２０.５",
        "marks": "×2",
        "day": "2026-04-10",
        "reason": "late",
    }


def test_an_adjustment_is_added_once_listed_and_voided(as_staff, penalty, players):
    form = open_form(as_staff, "/adjustments/add/", "Save")
    form.send(**penalty)
    assert "−20.5" in form.send(follow=True, **penalty).text
    assert tallies_by_member(Scope())[players[0].pk][1:3] == (-20500, -20)
    as_staff.post(f"/adjustments/{Adjustment.objects.get().pk}/", {"reason": "forgiven"})
    assert tallies_by_member(Scope()) == {}
    assert (
        "Voided the adjustment of 佐藤 by −20.5 ×2 on Fri 10 Apr 2026."
        in as_staff.get("/log/").text
    )


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("-20000", ["−20.0", "−20,000.0"]),
        ("▲１，５００", ["−1.5", "−1,500.0"]),
        ("1000", ["+1.0", "+1,000.0"]),
    ],
)
def test_an_amount_that_looks_like_points_is_asked_about(as_staff, penalty, typed, offered):
    page = as_staff.post("/adjustments/add/", penalty | {"total": typed, "meant": "7.0"})
    choices = page.context["form"].fields["meant"].choices
    assert [label for _value, label in choices] == [f"{each} pt" for each in offered]
    assert ("looks like table points" in page.text, Adjustment.objects.count()) == (True, 0)
    for value, _label in choices:
        OpenForm(page, "Save").send(meant=value)
    assert [show_pt(each.total) for each in Adjustment.objects.order_by("pk")] == offered


@pytest.mark.parametrize(("typed", "points"), [("-999", -999_000), ("1234.5", 1_234_500)])
def test_a_plain_amount_is_not_asked_about(as_staff, penalty, typed, points):
    as_staff.post("/adjustments/add/", penalty | {"total": typed, "meant": "-20.0"})
    assert Adjustment.objects.get().total == points


@pytest.mark.parametrize(
    "bad",
    [
        {"total": "1.25"},
        {"total": "1e3"},
        {"reason": ""},
        {"day": "2099-01-01"},
        {"member": "9" * 30},
        {"total": "0", "marks": ""},
    ],
)
def test_a_bad_adjustment_gets_a_message_beside_its_field(as_staff, penalty, bad):
    form = as_staff.post("/adjustments/add/", penalty | bad).context["form"]
    assert (list(form.errors), Adjustment.objects.count()) == (list(bad)[:1], 0)


def test_only_the_owner_closes_a_month_and_reopening_needs_a_reason(as_owner, as_staff, penalty):
    assert as_staff.post(APRIL, {"close": ""}).status_code == 403
    as_owner.post(APRIL, {"close": ""})
    assert "April 2026 is closed" in as_staff.post("/adjustments/add/", penalty).text
    assert "Give a reason" in as_owner.post(APRIL, {"reopen": "", "reason": ""}).text
    assert closed(Month(2026, 4))
    as_owner.post(APRIL, {"reopen": "", "reason": "a penalty was missed"})
    as_staff.post("/adjustments/add/", penalty)
    page = as_staff.get(APRIL).text
    assert ("a penalty was missed" in page, "−20.5" in page) == (True, True)


def test_settling_again_is_previewed_done_and_undone(as_owner, play):
    play()
    house = default_rule_set()
    version = add_version(
        house, preset("club").changed(name=house.name, mark_value=5), date(2099, 1, 1), None
    )
    path = (
        f"/settle-again/?rule_set={house.pk}&first=2026-04-01&last=2026-04-30&version={version.pk}"
    )
    preview = as_owner.get(path)
    assert ("−15.0" in preview.text, Revision.objects.count()) == (True, 1)
    assert "since the preview" in as_owner.post(path, {"previewed": "old"}).text
    done = as_owner.post(path, {"previewed": preview.context["plan"].fingerprint}, follow=True)
    assert Revision.objects.current().get().rule_version == version
    as_owner.post(f"/settle-again/{done.context['earlier'][0].pk}/undo/")
    assert Revision.objects.current().get().rule_version.number == 1


def test_a_merge_is_previewed_done_and_undone(as_owner, play, players):
    play()
    play(names=("さとう", *NAMES[1:]))
    twin = change_member(find_member("さとう"), None, nickname="シュガー").pk
    change_member(players[0], None, is_guest=True)
    path = f"/members/{twin}/merge/?into="
    for refused in (as_owner.get, as_owner.post):
        page = refused(f"{path}{players[1].pk}").text
        assert ("sat at one table" in page, "Merge them" in page) == (True, False)
    preview = as_owner.get(f"{path}{players[0].pk}")
    assert preview.context["preview"] == [
        ("Name", "さとう", "佐藤", "佐藤"),
        ("Nickname", "シュガー", "—", "シュガー"),
        ("Guest", "No", "Yes", "No"),
        ("Games", 1, 1, 2),
    ]
    assert tallies_by_member(Scope())[players[0].pk].games == 1
    assert "Separate again" in OpenForm(preview, "Merge them").send(follow=True).text
    assert tallies_by_member(Scope())[players[0].pk].games == 2
    as_owner.post(f"/members/{twin}/unmerge/")
    assert tallies_by_member(Scope())[twin].games == 1


def test_too_many_games_are_not_settled_again_at_once(as_owner, play, monkeypatch):
    def page():
        days = {"first": "2026-04-01", "last": "2026-04-30"}
        asked = {"rule_set": default_rule_set().pk, "version": other.newest_first[0].pk}
        return as_owner.get("/settle-again/", asked | days).text

    monkeypatch.setattr("club.ledger.forms.resettling.MAX_RESETTLED", 1)
    play()
    other = add_rule_set(preset("tenhou").changed(name="other"), None)
    assert "1 game would be settled again" in page()
    play()
    assert ("Choose fewer days." in page(), "would be settled" in page()) == (True, False)
