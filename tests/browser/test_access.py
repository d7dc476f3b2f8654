from playwright.sync_api import expect

from club.members.models import Club
from club.members.viewers import change_viewing, way_in
from tests.browser.checks import assert_sound
from tests.browser.slip import type_points
from tests.cast import PASSWORD


def test_staff_change_over_in_the_middle_of_a_game(open_phone, owner, staff, play):
    play()
    page = open_phone(owner)
    page.goto("/counter/share/")
    page.get_by_role("button", name="Share this device").click()
    assert_sound(page)
    page.get_by_role("button", name="owner").click()
    type_points(page, "423")
    page.locator("#turn-name").click()
    assert_sound(page)
    page.get_by_role("button", name="staff", exact=True).click()
    expect(page.locator("#turn-name b")).to_have_text("staff")
    expect(page.locator("#points0")).to_have_value("423")

    page.goto("/viewing/")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Who can see")
    assert_sound(page)
    page.locator("#turn-name").click()
    page.get_by_role("button", name="staff", exact=True).click()
    expect(page.locator("#points0")).to_have_value("423")
    expect(page.locator("#turn-name .badge")).to_have_count(0)


def test_a_member_is_told_to_scan_the_poster_and_then_sees_no_real_name(
    open_phone, owner, play, console_errors
):
    play()
    change_viewing(owner, viewing="link", nicknames_only=True)
    page = open_phone(language="ja")
    page.goto("/")
    expect(page.locator("main")).to_contain_text("QRコード")
    assert_sound(page)
    assert "403" in console_errors.pop()
    page.goto(way_in(Club.load()))
    expect(page.locator(".standings")).to_contain_text("会員")
    assert "佐藤" not in page.content()
