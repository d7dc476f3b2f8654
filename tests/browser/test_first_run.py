import re

import pytest
from playwright.sync_api import expect

from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings
from club.members.console_links import secret_path
from club.members.models import Club
from tests.browser.checks import assert_sound
from tests.cast import PASSWORD

pytestmark = pytest.mark.usefixtures("on_a_network")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_setting_up_a_club_from_the_link(open_phone, language):
    page = open_phone(language=language, timezone_id="Europe/Paris")
    page.goto(secret_path("server:setup"))
    expect(page.locator("[name=time_zone]")).to_have_value("Europe/Paris")
    expect(page.locator(".kind-3")).to_be_hidden()
    assert_sound(page)

    page.fill("[name=name]", "つばめ麻雀クラブ")
    page.check("[value=class]")
    expect(page.locator("html.print-large .offer:visible [value=classroom]")).to_be_checked()
    assert_sound(page)
    page.check("[value=circle]")
    page.click(".setup > details > summary")
    page.select_option("[name=time_zone]", "Asia/Tokyo")
    page.fill("[name=username]", "店長")
    page.fill("[name=password]", PASSWORD)
    page.click(".kind-4 > details > summary")
    page.check("[value=wrc]")
    expect(page.locator("[name=club-tobi]")).to_be_hidden()
    expect(page.locator(".assumed-values:visible")).to_contain_text("30 pt")
    page.click(".to-confirm summary:visible")
    page.fill("[name=wrc-chombo]", "twenty")
    page.check("[name=phones][value=yes]")
    page.click(".setup > button")
    expect(page.locator("[name=wrc-chombo]")).to_be_focused()
    assert_sound(page)

    page.fill("[name=wrc-chombo]", "20")
    page.click(".setup > button")
    expect(page.locator(".address")).to_contain_text("192.168.1.20")
    assert_sound(page)
    assert (Club.load().time_zone, Club.load().language) == ("Asia/Tokyo", language)
    assert default_rule_set().versions.get().rules.chombo == 20


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_poster_is_one_a4_page_even_with_the_longest_name(open_phone, owner, language):
    change_settings(None, name="雀" * 60, open_to_room=True)
    page = open_phone(owner, language)
    page.goto("/connect/")
    page.click(".way-in .button")
    expect(page.locator(".poster svg")).to_be_visible()
    assert_sound(page)
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [tuple(map(float, size)) for size in sizes] == [pytest.approx((595, 842), abs=1)]
