"""Typing up paper with the eyes on the paper."""

import pytest
from playwright.sync_api import expect

from club.ledger.games import settled
from club.ledger.models import Revision
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from club.members.roster import add_member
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
    set_network,
    type_points,
)
from tests.cast import NAMES, POINTS

PATH = "/day/2026-04-10/"
FIVE = (*NAMES, "伊藤")
ROWS = [(423, 281, 186, 110), (311, 352, 204, 133), (128, 337, 416, 119)]


@pytest.fixture
def five(seated, play):
    play((26000, 25500, 24500, 24000), names=(FIVE[4], *NAMES[1:]), table=1)
    return seated(PATH, **DESKTOP)


def rows_typed(page, before=2):
    """Each new game, with None for whoever sat out."""
    all_answered(page)
    games = settled(Revision.objects.counted().order_by("game"))[before:]
    scores = [{seat.member.name: seat.points // 100 for seat in game.seats} for game in games]
    return [tuple(map(row.get, FIVE)) for row in scores]


@pytest.mark.parametrize(
    "keys",
    [
        "{}{}{}{}\n",
        "{}\n{}\n{}\n{}\n",
        "{}{}{}\n",
        "{}{}{}\n\n",
        "{}00\n{}00\n{}00\n{}00\n",
        "{}⇥{}⇥{}⇥{}⇥\n",
        "{}⇥{}⇥{}⇥{}⇥",
    ],
    ids=repr,
)
def test_every_habit_of_typing_gives_the_same_rows(seated, new_games, keys):
    page = seated(PATH, **DESKTOP)
    set_network(page, hold=True)
    type_points(page, "".join(keys.format(*row) for row in ROWS) + "2")
    set_network(page)
    expect(page.locator("#typed-into tbody[data-copied] tr")).to_have_count(4)
    assert new_games() == [tuple(100 * each for each in row) for row in ROWS]
    assert boxes(page) == ["2", "", "", ""]


@pytest.mark.parametrize(
    "keys",
    [
        "423\n281186110\n" + "\n311352204133\n" + "128337416119\n",
        "423\n\n281\n186\n110\n" + "\n311\n352\n204\n133\n" + "128\n337\n416\n119\n\n",
    ],
    ids=["scores in one run", "Enter after each"],
)
def test_enter_leaves_the_box_of_whoever_sat_out_blank(five, keys):
    type_points(five, keys)
    assert rows_typed(five) == [(423, None, 281, 186, 110), (None, *ROWS[1]), (*ROWS[2], None)]


@pytest.mark.parametrize(
    ("keys", "question"),
    [
        ("423281186\n\n", "Fill in 4 players"),
        ("423281186\n", "Fill in 4 players"),
        ("400250250100\n", "who sat nearer"),
        ("85\n92\n400\n423\n", "under the right name"),
    ],
    ids=repr,
)
def test_a_row_that_needs_an_answer_waits_and_is_not_glued_to_the_next(five, keys, question):
    type_points(five, keys + "350300")
    expect(cards(five, "refused")).to_contain_text(question)
    expect(cards(five, "refused")).to_be_in_viewport()
    assert (rows_typed(five), boxes(five)[:2]) == ([], ["350", "300"])


@pytest.mark.parametrize("interruption", ["a tap", "a reload"])
def test_a_row_that_is_interrupted_while_its_enters_are_in_doubt_is_asked_about(five, interruption):
    type_points(five, "146\n82\n")
    if interruption == "a reload":
        five.reload()
    five.locator("#points3").click()
    press_keys(five, "494278\n")
    expect(cards(five, "refused")).to_contain_text("under the right name")


def test_three_scores_on_a_wide_sheet_ask_who_else_played(five):
    type_points(five, "423281186\n\n")
    five.get_by_role("button", name="Open").click()
    five.locator("#fourth4").check()
    assert_sound(five)
    five.locator("#save").click()
    assert rows_typed(five) == [(423, 281, 186, None, 110)]


def test_a_blank_that_enter_may_have_meant_is_asked_about(seated, new_games):
    page = seated(PATH, **DESKTOP)
    type_points(page, "423\n186110\n")
    expect(cards(page, "refused")).to_contain_text("under the right name")
    assert new_games() == []


def test_no_run_of_tab_and_enter_takes_a_game_back(seated, new_games):
    page = seated(PATH, **DESKTOP)
    type_points(page, "423281186110\n")
    expect(cards(page)).to_contain_text("Saved")
    page.locator("#points3").focus()
    for _tab in range(8):
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name="Undo")).not_to_be_focused()
    assert new_games() == [POINTS]


def test_the_columns_keep_their_order_and_a_mistaken_one_can_be_removed(seated):
    for name in ("伊藤", "渡辺"):
        add_member(name, None)
    page = seated("/day/2026-04-11/", **DESKTOP)
    for name in ("渡辺", "伊藤"):
        page.get_by_role("button", name="Add a player").click()
        pick(page, name)
    page.locator("#who4").click()
    page.get_by_role("button", name="Remove this column").click()
    type_points(page, "\n423281186110\n" + "311\n352204133\n")
    assert rows_typed(page, before=1) == [(None, *ROWS[0]), (311, None, 352, 204, 133)]
    cards(page).first.get_by_role("button", name="Undo").click()
    all_answered(page)
    for _before_and_after_a_reload in range(2):
        expect(page.locator("#typed-into tbody[data-copied] tr")).to_have_count(1)
        expect(page.locator("#typed-into thead [data-member]")).to_have_text(list(FIVE[1:]))
        expect(page.locator("#typed-into tbody[data-copied] td").nth(1)).to_contain_text("42,300")
        assert (names(page), boxes(page)) == (list(FIVE), ["311", "", "352", "204", "133"])
        page.reload()


def test_a_table_whose_players_changed_wraps_with_a_name_at_each_figure_and_box(seated, play):
    others = ("伊藤", "渡辺", "山本", "中村")
    play(names=others, table=1)
    page = seated(PATH, viewport={"width": 360, "height": 640})
    assert page.locator("#typed-into .scrolls").evaluate("e => e.scrollWidth - e.clientWidth") <= 1
    figures = page.locator("#typed-into tbody[data-copied] tr").last.locator("[data-name]:visible")
    shown = figures.evaluate_all("all => all.map(e => getComputedStyle(e, '::before').content)")
    assert shown == [f'"{name}"' for name in others]
    for column in range(8):
        name, box = (page.locator(f"#{each}{column}").bounding_box() for each in ("who", "points"))
        assert abs(name["x"] - box["x"]) < 20
        assert 0 < box["y"] - name["y"] < 60
    assert_sound(page)


def test_the_names_stay_in_sight_on_a_long_sheet(seated, play):
    for step in range(1, 25):
        play((30000 + 100 * step, 28000, 22000, 20000 - 100 * step), table=1)
    page = seated(PATH, viewport={"width": 430, "height": 667})
    page.locator("#typed-into tbody[data-copied] tr").nth(15).evaluate(
        "row => row.scrollIntoView()"
    )
    heads = page.locator("#typed-into th:visible", has_text="佐藤").all()
    assert any(0 <= head.bounding_box()["y"] < 600 for head in heads)
    page.locator("#points0").tap()
    expect(page.locator("#who0")).to_be_in_viewport()


def test_settled_results_are_typed_across_as_on_paper(seated):
    page = seated(PATH, **DESKTOP)
    type_points(page, "62.3\n")
    page.locator("#mode-stated").check()
    expect(page.locator("#result0")).to_have_value("62.3")
    expect(page.locator("#result3")).to_have_attribute("enterkeyhint", "done")
    page.locator("#result1").click()
    press_keys(page, "8.1\n-21.4\n-49\n")
    page.locator("#with-marks").check()
    expect(page.locator("#result3")).to_have_attribute("enterkeyhint", "next")
    page.locator("#result0").click()
    press_keys(page, "55.2\n11\n-19.6\n-46.6\n3\n1\n-1\n-3")
    page.locator("#marks-included").check()
    page.locator("#save").click()
    all_answered(page)
    assert [game.settlement.results for game in Revision.objects.order_by("pk")][1:] == [
        (62300, 8100, -21400, -49000),
        (55200, 11000, -19600, -46600),
    ]


@pytest.mark.parametrize(
    ("field", "keys", "event"),
    [
        ("#yakitori1", "\n", {"yakitori": ["S"]}),
        ("#chombo0", "\n1\n\n\n", {"chombo": [0, 1, 0, 0]}),
        ("#chips0", "3\n-1\n-1\n-1\n", {"chips": [3, -1, -1, -1]}),
    ],
    ids=["yakitori", "chombo", "chips"],
)
def test_enter_goes_through_an_event_and_then_ends_the_row(seated, new_games, field, keys, event):
    change_settings(None, counts_chips=True, counts_chombo=True)
    page = seated(PATH, **DESKTOP)
    page.locator("#more summary").click()
    type_points(page, "423281186110")
    page.locator(field).click()
    press_keys(page, keys + "311352")
    all_answered(page)
    assert (new_games(), boxes(page)) == ([POINTS], ["311", "352", "", ""])
    assert Revision.objects.latest("pk").entered.items() >= event.items()


def test_scores_typed_straight_after_choosing_a_rule_reach_the_boxes(seated):
    add_rule_set(preset("parlor-4p"), None, name="4 at the parlor")
    page = seated(PATH, **DESKTOP)
    chosen = page.locator("#rules").input_value()
    page.locator("#rules").focus()
    press_keys(page, "423281")
    assert (boxes(page), page.locator("#rules").input_value()) == (["423", "281", "", ""], chosen)


@pytest.mark.parametrize("people", [10, 15, 21, 61])
def test_every_column_is_printed(seated, play, people):
    for number in range(people - 1, 3, -3):
        names = (f"とても長い名前の会員{each}" for each in range(max(4, number - 2), number + 1))
        play(names=(*names, *NAMES)[:4], table=1)
    page = seated(PATH, **DESKTOP | {"viewport": {"width": 700, "height": 1000}})  # A4
    page.emulate_media(media="print")
    expect(page.locator("tfoot [data-name]:visible")).to_have_count(people)
    is_across = page.locator("body").evaluate("body => getComputedStyle(body).page") == "across"
    assert is_across == (10 < people <= 21)
    page.set_viewport_size({"width": 1030 if is_across else 700, "height": 700})
    assert page.locator(".scrolls:visible").evaluate("e => e.scrollWidth - e.clientWidth") <= 1


def test_tables_are_printed_in_order_whichever_is_open_for_typing(seated, play):
    play(table=4)
    page = seated(PATH, **DESKTOP)
    page.locator("[data-table='4']").click()
    expect(page.locator(".grid h2:visible")).to_have_text(["Table 4", "Table 1"])
    page.emulate_media(media="print")
    expect(page.locator(".grid h2:visible")).to_have_text(["Table 1", "Table 4"])
