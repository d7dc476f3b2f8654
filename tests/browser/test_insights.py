from playwright.sync_api import expect

from club.members.changes import change_settings
from tests.browser.checks import assert_sound
from tests.cast import NAMES


def test_a_member_finds_what_they_need_and_tries_a_finish(open_phone, owner, play):
    change_settings(None, has_league=True, has_seating=True, has_board=True)
    play(yakuman=[{"winner": "E"}])
    page = open_phone(language="ja")
    page.goto("/standings/")
    page.locator(".options summary").click()
    page.get_by_role("link", name="条件計算").click()
    page.get_by_role("link", name=NAMES[0]).click()
    page.get_by_role("link", name=NAMES[1]).click()
    page.get_by_label("目標").select_option(label=f"{NAMES[0]}さんを上回るには")
    expect(page.locator(".need")).to_have_count(1)
    expect(page.locator(".need")).to_contain_text("94,300点差以上")
    for name, points in zip(NAMES, ("10", "800", "100"), strict=False):
        page.get_by_label(name, exact=True).fill(points)
    page.get_by_role("button", name="順位を見る").click()
    expect(page.locator(".outcomes tr", has_text=NAMES[1])).to_contain_text("+88.1")
    page.locator("#trial [data-sign]").first.tap()
    page.get_by_role("button", name="順位を見る").click()
    expect(page.locator(".outcomes tr", has_text=NAMES[0])).to_contain_text("−1,000")
    assert_sound(page)
