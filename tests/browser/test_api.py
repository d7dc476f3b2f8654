from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import assert_sound


def test_an_owner_makes_a_token_and_tries_it_on_the_reference_page(open_phone, owner, live_server):
    page, fetched = open_phone(owner, "ja"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(reverse("api:tokens"))
    page.get_by_label("用途").fill("掲示板")
    page.get_by_role("button", name="トークンを発行する").click()
    expect(page.locator("#secret")).to_be_visible()
    page.wait_for_load_state()
    # A click this soon, where the last one was, would be taken for half of a double tap.
    page.get_by_role("button", name="トークンをコピー").press("Enter")
    expect(page.locator("#copy")).to_have_text("コピーしました")
    secret = page.locator("#secret").inner_text()
    page.get_by_role("link", name="トークンの一覧に戻る").click()
    assert_sound(page)

    page.get_by_role("link", name="APIリファレンス").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".close-modal").click()
    page.locator("#operations-games-settle .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("72.3")
    assert [url for url in fetched if not url.startswith(live_server.url)] == []
