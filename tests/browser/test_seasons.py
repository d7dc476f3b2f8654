import re
from datetime import date

from playwright.sync_api import expect

from club.members.changes import change_settings
from club.members.roster import add_member
from tests.browser.checks import assert_sound
from tests.cast import NAMES


def test_an_owner_sets_up_a_season_that_reads_on_a_phone(open_phone, owner, play):
    change_settings(None, has_league=True, has_seating=True, has_board=True)
    for day in range(1, 9):
        play(day=date(2026, 4, day))
    for number in range(24):
        add_member(f"会員{number}", None, reading=f"かいいん{number}")
    page = open_phone(owner)
    page.goto("/seasons/")
    page.get_by_role("link", name="New season").click()
    page.get_by_label("Name of the season").fill("春季リーグ")
    page.get_by_label("First day").fill("2026-04-01")
    page.get_by_label("Last day").fill("2026-03-31")
    page.locator("summary", has_text="Entrants").click()
    for name in NAMES:
        page.get_by_label(name).check()
    page.locator("#id_entrants [type=search]").fill("カイイン23")
    expect(page.locator("#id_entrants .candidates button")).to_have_text([re.compile("会員23")])
    page.locator("#id_entrants [type=search]").clear()
    expect(page.locator("#id_entrants .chip :checked")).to_have_count(len(NAMES))
    page.locator("summary", has_text="Ranking").click()
    expect(page.get_by_label("How many games")).to_be_hidden()
    page.get_by_label("Each player’s best games in a row").check()
    page.get_by_label("How many games").fill("3")
    page.get_by_role("button", name="Save the season").click()
    expect(page.get_by_text("A season can't end before it starts.")).to_be_visible()
    page.get_by_label("Last day").fill("2026-06-30")
    page.get_by_role("button", name="Save the season").click()

    for text in ("佐藤", "+186.9", "Day 8"):
        expect(page.locator(".standings").get_by_text(text)).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Previous columns").click()
    expect(page.get_by_text("Day 8")).to_be_hidden()
    expect(page.get_by_text("+186.9")).to_be_in_viewport(ratio=0.9)
    assert page.locator(".scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert_sound(page)


def test_trying_place_points_hides_what_they_leave_without_effect(open_phone, owner, play):
    change_settings(None, has_league=True)
    play()
    page = open_phone(owner)
    page.goto("/try-a-rule/?first=2026-04-01&last=2026-04-30")
    boxes = page.locator("[name=floor]:visible, [name=rounding]:visible, [name=oka]:visible")
    page.get_by_text("Oka, ties and bonuses").click()
    expect(boxes).to_have_count(3)
    page.select_option("[name=count_points]", "False")
    expect(boxes).to_have_count(0)
