"""The typist owns the entry form: no answer replaces a field, and no key or tap is dropped."""

import re

import pytest
from playwright.sync_api import expect

from club.ledger.models import Revision
from club.ledger.rule_sets import add_rule_set, set_retired
from club.members.changes import change_settings
from club.members.models import Member
from club.members.roster import add_member, change_member
from scoring import preset
from tests.browser.checks import assert_sound
from tests.browser.slip import (
    DESKTOP,
    all_answered,
    boxes,
    cards,
    names,
    pick,
    press_keys,
    save,
    set_network,
    type_points,
)
from tests.cast import NAMES, POINTS
from tests.own_rules import BY_PLACES, IPPATSU, LATE, house_rule

OTHERS = ("伊藤", "渡辺", "山本", "中村")


def test_nothing_waits_for_an_answer_and_none_changes_what_was_typed(seated, play):
    play(names=OTHERS, table=2, points=(25100, 25000, 24900, 25000))
    page = seated("/enter/?table=2")
    set_network(page, hold=True)
    page.get_by_role("button", name="Table 1").tap()
    press_keys(page, "423281186")
    page.locator("#add-yakuman").select_option(label="佐藤")
    page.locator("#yakitori3").tap()
    page.locator("#save").tap()
    expect(cards(page)).to_contain_text("Sending")
    type_points(page, "3103")
    set_network(page)
    expect(cards(page)).to_contain_text("Saved")
    press_keys(page, "52")
    assert (names(page), boxes(page)) == (list(NAMES), ["310", "352", "", ""])
    assert Revision.objects.latest("pk").entered == {
        "points": list(POINTS),
        "yakitori": ["N"],
        "yakuman": [{"winner": "E"}],
        "seats_known": False,
    }


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("8000281186", ["8000", "281", "186", ""]),
        ("423-1500281", ["423", "-1500", "281", ""]),
        ("423002810010000", ["42300", "28100", "10000", ""]),
        ("100,000\n-1,500\n", ["100,000", "-1,500", "", ""]),
        ("423 85 281", ["423", "85", "281", ""]),
        ("423085281", ["423", "085", "281", ""]),
        ("424⌫3281⌫⌫⌫⌫5", ["425", "", "", ""]),
        ("600⇥0⇥421⇥-21", ["600", "0", "421", "-21"]),
    ],
    ids=repr,
)
def test_every_key_lands_in_its_score(seated, keys, typed):
    page = seated(**DESKTOP)
    type_points(page, keys)
    assert boxes(page) == typed


def test_a_device_can_type_whole_scores_with_no_cursor_jumping(seated, new_games):
    page = seated()
    page.locator("#more summary").tap()
    page.locator("#in-full").check()
    page.reload()
    for seat, score in enumerate(["42300", "900", "28100"]):
        page.locator(f"#points{seat}").tap()
        press_keys(page, score)
        expect(page.locator(f"#points{seat}")).to_be_focused()
    expect(page.locator("#filled3")).to_contain_text("28,700")
    save(page)
    assert new_games() == [(42300, 900, 28100, 28700)]


def test_a_worked_out_bust_is_confirmed_before_it_is_saved(seated, new_games):
    page = seated()
    type_points(page, "523381186")
    expect(page.locator("#verdict")).to_contain_text("田中 with nothing or less")
    page.locator("#save").tap()
    assert (boxes(page)[0], cards(page).count()) == ("523", 0)
    assert_sound(page)
    page.locator("#confirm-scores").tap()
    save(page)
    assert new_games() == [(52300, 38100, 18600, -9000)]


def test_a_double_tap_records_one_game(seated, new_games):
    page = seated()
    type_points(page, "423281186")
    page.locator("#save").dblclick()
    expect(cards(page)).to_contain_text("+62.3")
    assert new_games() == [POINTS]


def test_a_reload_keeps_what_was_typed_and_saves_nothing(seated, new_games):
    page = seated()
    type_points(page, "423281")
    page.locator("#yakitori2").check()
    page.reload()
    expect(page.locator("#points1")).to_have_value("281")
    expect(page.locator("#yakitori2")).to_be_checked()
    assert new_games() == []


def test_each_table_keeps_its_own_players_scores_and_ticks(seated, play):
    three = add_rule_set(preset("parlor-3p"), None)
    play((50000, 30000, 25000), names=OTHERS[:3], rules=three, table=2)
    add_member("小林", None)
    page = seated()
    page.locator("#who1").tap()
    pick(page, "小林")
    type_points(page, "423281")
    page.locator("#yakitori2").tap()
    page.get_by_role("button", name="Table 2").tap()
    assert (names(page), boxes(page)) == (list(OTHERS[:3]), [""] * 3)
    page.reload()
    expect(page.locator("#rules")).to_have_value(str(three.pk))
    page.get_by_role("button", name="Table 1 A game is half typed").tap()
    assert (names(page)[1], boxes(page)) == ("小林", ["423", "281", "", ""])
    expect(page.locator("#yakitori2")).to_be_checked()


def test_a_table_offers_the_players_that_another_device_saved_there_since(seated, play, club):
    page = seated()
    type_points(page, "423281186")
    save(page)
    play(names=OTHERS, table=1, day=club.today())
    page.reload()
    expect(page.locator("#who0")).to_have_text("伊藤")


def test_choosing_someone_at_the_table_swaps_the_two_and_the_dealer_is_asked_anew(seated):
    page = seated()
    page.locator("#who0").tap()
    pick(page, "田中")
    assert names(page) == [NAMES[index] for index in (3, 1, 2, 0)]
    page.locator("#wind2").tap()
    type_points(page, "423281186")
    save(page)
    expect(page.locator(".wind.dealer")).to_have_count(0)
    expect(page.locator("#wind3")).to_be_visible()


def test_a_circles_whole_form_is_on_a_small_phones_first_screen_even_after_a_save(seated, play):
    play(names=OTHERS, table=2, seats_known=False)
    page = seated("/enter/?table=2", viewport={"width": 360, "height": 640})
    assert page.locator("#slip :is(button, input, select, summary):visible").count() == 18
    type_points(page, "400300200")
    save(page)
    expect(cards(page, "saved")).to_be_visible()
    last, bar = (page.locator(each).bounding_box() for each in ("#add-yakuman", "#save"))
    assert last["y"] + last["height"] <= bar["y"]
    page.locator("#more summary").tap()
    expect(page.locator("#chips0")).to_be_hidden()
    page.locator("#ask-seats").tap()
    page.locator("#wind1").tap()
    expect(page.locator("#wind1")).to_have_attribute("aria-pressed", "true")


def test_a_finishing_order_takes_three_taps_and_an_own_event_one(seated, play):
    rule_set = house_rule(BY_PLACES.changed(events=[IPPATSU, LATE]))
    play(None, places=[1, 2, 3, 4], table=1, rules=rule_set, seats_known=False)
    page = seated()
    set_network(page, hold=True)
    for tapped in ("#place0", "#place0", "#place2", "#place0", "#place3", "#tie1"):
        page.locator(tapped).tap()
    for key, column in (("late", 0), ("ippatsu", 1), ("ippatsu", 1)):
        page.locator(f"[data-key={key}] [data-mark='{column}']").tap()
    page.locator("#event1_from").select_option(label="田中")
    page.locator("[data-unmark='0']").tap()
    assert_sound(page)
    set_network(page)
    save(page)
    assert Revision.objects.latest("pk").entered == {
        "places": [2, 3, 1, 3],
        "events": [{"key": "ippatsu", "seat": "S", "count": 2, "from": "N"}],
        "seats_known": False,
    }
    page.locator("#more summary").tap()
    page.locator("#mode-points").check()
    type_points(page, "423281186")
    save(page)
    assert Revision.objects.latest("pk").settlement.results == (4000, 2000, 1000, 0)


def test_enter_in_the_picker_waits_for_its_answer_and_takes_no_longer_name(seated):
    add_member("小林", None)
    page = seated(**DESKTOP)
    page.locator("#who0").click()
    set_network(page, hold=True)
    press_keys(page, "林\n")
    set_network(page)
    expect(page.locator("#picker [role=alert]")).to_contain_text("“林” is not exactly one person")
    press_keys(page, "⌫小林\n")
    expect(page.locator("#who0")).to_have_text("小林")


def test_long_names_that_differ_at_the_end_are_shown_whole(seated, play):
    long = [f"麻雀同好会の佐々木さんちの{end}" for end in ("太郎", "次郎", "三郎", "四郎")]
    play(names=long, table=1)
    page = seated(viewport={"width": 320, "height": 568})
    type_points(page, "400300200")
    save(page)
    is_cut = "e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 4"
    shown = ".who span, #events [data-name], #outbox .name"
    assert page.locator(shown).evaluate_all(f"all => all.map({is_cut})") == [False] * 12
    assert_sound(page)


def test_a_question_that_holds_a_game_back_lets_the_next_one_be_typed(seated, new_games):
    page = seated(**DESKTOP)
    type_points(page, "400250250100")
    expect(page.locator("#tie2-1")).to_be_attached()
    press_keys(page, "\n350300200150\n")
    expect(cards(page, "refused")).to_contain_text("who sat nearer")
    cards(page, "refused").get_by_role("button", name="Open").click()
    page.locator("#tie2-1").check()
    save(page)
    assert new_games() == [(35000, 30000, 20000, 15000), (40000, 25000, 25000, 10000)]


def test_a_slow_preview_does_not_wipe_an_answer_given_meanwhile(seated):
    page = seated()
    # Three scores show the same outcome, and a preview that is held back would hold up the next.
    with page.expect_request_finished(lambda request: "%22100%22" in (request.post_data or "")):
        type_points(page, "400250250100")
    expect(page.locator("#outcome3")).to_contain_text("4th")
    set_network(page, hold=True)
    with page.expect_request(lambda request: request.method == "POST"):
        page.locator("#yakitori3").check()
    page.locator("#tie2-1").check()
    set_network(page)
    expect(page.locator("#outcome1")).to_contain_text("3rd")
    expect(page.locator("#tie2-1")).to_be_checked()


def test_a_question_that_arrives_late_moves_nothing_from_under_the_finger(seated):
    page = seated()
    set_network(page, hold=True)
    type_points(page, "400250250100")
    page.locator("#yakitori3").tap()
    before = [page.locator(each).bounding_box()["y"] for each in ("#yakitori2", "#save")]
    set_network(page)
    expect(page.locator("#tie2-1")).to_be_attached()
    after = [page.locator(each).bounding_box()["y"] for each in ("#yakitori2", "#save")]
    assert after == pytest.approx(before, abs=1)


@pytest.mark.parametrize("path", ["/enter/", "/day/2026-04-10/"])
def test_large_print_fits_a_small_dark_phone(seated, path):
    page = seated(path, language="ja", viewport={"width": 320, "height": 568}, color_scheme="dark")
    page.get_by_role("button", name="文字を大きく").tap()
    expect(page.locator("html.print-large")).to_be_attached()
    type_points(page, "423281186")
    page.locator("#save").tap()
    all_answered(page)
    type_points(page, "400400150040")
    expect(page.locator("#confirm-total")).to_be_attached()
    assert_sound(page)


def test_full_names_in_large_print_keep_their_lines_and_no_row_jumps(seated, players):
    for number, member in enumerate(players):
        change_member(member, None, name=f"長谷川 健{number}郎")
    change_settings(None, large_print=True)
    page = seated(viewport={"width": 360, "height": 640})
    heights = "all => all.map(each => each.offsetHeight)"
    type_points(page, "423281186")
    save(page)
    expect(page.locator("#who0")).to_have_attribute("data-tonight", re.compile("so far"))
    assert max(page.locator("#outbox .name").evaluate_all(heights)) < 30
    with_totals = page.locator(".seat").evaluate_all(heights)
    page.locator(".who").evaluate_all("all => all.forEach(who => delete who.dataset.tonight)")
    assert page.locator(".seat").evaluate_all(heights) == with_totals


def test_the_form_names_the_rule_that_it_would_save_under(seated):
    old = add_rule_set(preset("parlor-4p"), None, name="Old rule")
    page = seated()
    page.locator("#rules").select_option(label="Old rule")
    set_retired(old, True, None)
    page.reload()
    expect(page.locator("#rules")).to_be_visible()
    expect(page.locator("#rules :checked")).to_have_text("Old rule")


def test_the_fee_box_follows_a_members_setting_that_changed_since(seated):
    rules = add_rule_set(preset("parlor-4p").model_copy(update={"fee": 400}), None, name="Fees")
    page = seated()
    page.locator("#rules").select_option(str(rules.pk))
    expect(page.locator("#no_fee1")).not_to_be_checked()
    Member.objects.filter(name=NAMES[1]).update(pays_no_fee=True)
    type_points(page, "423")
    expect(page.locator("#no_fee1")).to_be_checked()
