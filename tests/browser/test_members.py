import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.cast import PASSWORD


def test_staff_sign_in_add_members_in_a_row_and_find_one(open_phone, staff):
    page = open_phone(language="ja")
    page.goto(reverse("members:add"))
    page.get_by_label("ログイン名").fill("ＳＴＡＦＦ")
    page.get_by_label("パスワード").fill(PASSWORD)
    page.get_by_role("button", name="表示").click()
    expect(page.get_by_label("パスワード")).to_have_attribute("type", "text")
    assert_sound(page)
    page.get_by_role("button", name="ログイン").click()

    for name, reading in (("髙橋", "たかはし"), ("青木", "あおき")):
        expect(page.get_by_label("名前", exact=True)).to_be_focused()
        page.keyboard.insert_text(name)
        page.keyboard.press("Tab")
        page.keyboard.insert_text(reading)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text(f"{name}さんを追加しました。")

    page.goto(reverse("members:list"))
    page.get_by_role("searchbox").fill("タカ")
    expect(page.locator("#found li b")).to_have_text(["髙橋"])

    page.goto(reverse("members:menu"))
    page.get_by_role("button", name="ログアウト").click()
    expect(page.get_by_role("link", name="スタッフ用ログイン")).to_be_visible()


@pytest.mark.parametrize(("language", "colours"), [("ja", "dark"), ("en", "light")])
def test_the_pages_are_sound_on_a_small_phone(open_phone, owner, staff, players, language, colours):
    page = open_phone(owner, language, color_scheme=colours, viewport={"width": 320, "height": 568})
    pages = [["menu"], ["list"], ["edit", players[0].pk], ["accounts"], ["account", staff.pk]]
    for name, *args in [*pages, ["settings"]]:
        page.goto(reverse(f"members:{name}", args=args))
        assert_sound(page)
