from datetime import date, timedelta

import pytest

from club.auditlog.wording import log_lines
from club.ledger.erasing import erase
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set, set_retired
from club.members.changes import change_settings
from club.members.models import Change
from club.members.roster import add_member
from club.rulebook.models import MAX_NOTES, HouseNotes
from club.rulebook.views.house import house_sheet
from scoring import preset
from scoring.presets import PRESETS
from tests.pages import OpenForm, open_form
from tests.rulebook.test_pages import url


@pytest.fixture
def house(club):
    change_settings(None, keeps_hands=True)
    return default_rule_set()


def facts(name, language="en"):
    sheet = house_sheet(preset(name), language, with_play=True)
    return {label: text for _title, group in sheet.groups for label, text in group}


@pytest.mark.parametrize("name", PRESETS)
def test_every_house_is_worded_wholly_in_japanese(name):
    assert len(facts(name, "ja")) == len(facts(name)) > 20
    assert [fact for fact in facts(name, "ja").items() if fact[0].isascii()] == []


def test_the_page_says_what_the_house_has_and_leaves_out_what_has_no_effect():
    assert facts("east-sudden-death")["Extra rounds"] == (
        "If nobody has 30,000 points, play goes on, up to North 4"
    )
    assert facts("tenhou-3p", "ja")["延長戦"] == "誰も40,000点に届かなければ、最長で西3局まで続ける"
    assert facts("competition")["Time limit"] == "50 minutes"
    assert facts("competition")["Chombo payment to each player"] == "4,000 points"
    assert facts("m-league")["A chombo pays at the table"] == "Nothing: it is taken off the result"
    assert facts("parlor-3p")["Several rons on one discard"] == "Both of them win"
    assert "Wareme" in facts("m-tomo")
    assert not {"Wareme", "Time limit", "Goal", "Fu of every hand"} & set(facts("club"))


def test_a_viewer_reaches_todays_rules_and_score_table_and_no_fees(
    as_viewer, as_staff, house, club
):
    rules = preset("competition").changed(name=house.name, fee=777)
    add_version(house, rules, date(2020, 1, 1), None)
    add_version(house, rules.with_play(minutes=75), club.today() + timedelta(9), None)
    page = as_viewer.get(url("house")).text
    for shown in ("50 minutes", "2,000・4,000", "4,000 all", "11 han or more", "Version 2"):
        assert shown in page
    assert "Table fee" not in page
    assert "777 a player" in as_staff.get(url("house", house.pk)).text


def test_both_languages_can_be_printed_at_once(as_viewer, house):
    page = as_viewer.get(url("house") + "?both").text
    assert page.index("4,000オール") < page.index("Starting points") < page.index("4,000 all")


def test_without_hands_the_page_has_only_what_is_computed(as_viewer, house):
    change_settings(None, keeps_hands=False)
    page = as_viewer.get(url("house")).text
    assert ("Starting points" in page, "Score table" in page) == (True, False)


def test_a_retired_rule_is_off_the_wall(as_viewer, as_staff, house):
    old = add_rule_set(preset("tenhou"), None, name="Old one")
    set_retired(old, True, None)
    assert "Old one" not in as_viewer.get(url("house")).text
    assert [one.get(url("house", old.pk)).status_code for one in (as_viewer, as_staff)] == [
        404,
        200,
    ]


def test_the_owners_notes_are_shown_as_text_and_logged_once(as_owner, as_viewer, house):
    for _twice in range(2):
        as_owner.post(url("notes", house.pk), {"yaku": "赤3枚\r\n<b>喰いタン</b>"})
    assert "赤3枚\n&lt;b&gt;喰いタン" in as_viewer.get(url("house")).text
    (line,) = log_lines(Change.objects.filter(code="rules.notes_written"))
    assert line.sentence == f"Changed the notes on the page of {house.name}."


def test_notes_that_someone_else_changed_are_shown_before_they_are_replaced(as_owner, house):
    address = url("notes", house.pk)
    mine = open_form(as_owner, address, "Save")
    as_owner.post(address, {"manners": "Theirs"})
    page = mine.send(manners="Mine")
    assert all(text in page.text for text in ("nothing was saved", "Theirs", "Mine"))
    OpenForm(page, "Save").send()
    assert HouseNotes.of(house).manners == "Mine"


@pytest.mark.parametrize("text", ["x" * (MAX_NOTES + 1), "a\0b"], ids=["long", "null"])
def test_notes_that_cannot_be_stored_are_refused(as_owner, house, text):
    page = as_owner.post(url("notes", house.pk), {"yaku": text, "manners": "Kept"})
    assert (list(page.context["form"].errors), "Kept" in page.text) == (["yaku"], True)


def test_erasing_a_person_blots_the_notes(as_owner, owner, house):
    as_owner.post(url("notes", house.pk), {"manners": "Ask Quentin first."})
    erase(add_member("Quentin", owner), owner)
    assert "Quentin" not in HouseNotes.of(house).manners


def test_a_nagashi_is_named_by_its_worth():
    assert facts("parlor-3p", "ja")["流し役満"].startswith("ツモ和了")
    assert facts("classroom", "ja")["流し満貫"] == "なし"
    assert facts("tenhou")["Nagashi mangan"].endswith("counts as a draw")


def test_only_the_hands_that_a_house_scores_by_fu_are_said_to_miss_mangan():
    def named(name):
        return [label for label in facts(name, "ja") if label.endswith("0符")]

    assert named("tenhou") == ["4翻30符・3翻60符"]
    assert named("m-tomo") == ["3翻60符"]
    assert named("parlor-3p") == ["4翻30符"]
    assert named("classroom") == []
