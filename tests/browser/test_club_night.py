"""A whole night on a phone, from an empty table to the standings and the workbook."""

import pytest
from django.utils import translation
from django.utils.translation import gettext as _
from openpyxl import load_workbook
from playwright.sync_api import expect

from club.ledger import verify
from club.ledger.models import Revision
from club.members.roster import add_member, change_member
from tests.browser.checks import assert_sound
from tests.browser.slip import pick, save, type_points
from tests.cast import NAMES, PASSWORD


@pytest.fixture(params=["ja", "en"])
def language(request):
    with translation.override(request.param):
        yield request.param


def test_a_whole_night(open_phone, staff, players, language):
    change_member(players[2], None, reading="たかはし")
    add_member("伊藤", None, nickname="いとちゃん")
    page = open_phone(language=language)
    page.goto("/enter/")
    page.locator("[name=username]").fill("staff")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")

    # The first game: four names, one after another, and all four numbers.
    page.locator("#who0").tap()
    for name in NAMES:
        pick(page, name)
    expect(page.locator("#who3")).to_have_text("田中")
    type_points(page, "423281186110")
    expect(page.locator("#outcome0")).to_contain_text("+62.3")
    expect(page.locator("#verdict")).to_have_text(_("The total is right."))
    assert_sound(page)
    save(page)

    # The same four again: one tap, three numbers, one tap.
    type_points(page, "310352204")
    expect(page.locator("#filled3")).to_contain_text("134")
    save(page)
    expect(page.locator(".receipt")).to_contain_text("鈴木 +55.2")

    # A replacement found by nickname, a bust, a yakitori and a yakuman.
    page.locator("#who1").tap()
    page.locator("#picker [type=search]").fill("イトチャン")
    expect(page.locator(".candidates button")).to_have_count(1)
    assert_sound(page)
    pick(page, "伊藤")
    expect(page.locator("#who1")).to_have_text("伊藤")
    type_points(page, "20063020030")
    page.locator("[data-sign]:has(+ #points3)").tap()
    page.locator("#busted3-1").check()
    page.locator("#yakitori3").check()
    page.locator("#add-yakuman").select_option(label="伊藤")
    page.locator("#yakuman0_from").select_option(label="田中")
    page.get_by_label("佐藤", exact=True).and_(page.locator("[name='ties.0']")).check()
    expect(page.locator("#outcome1")).to_contain_text("+133.0")
    assert_sound(page)
    save(page)

    # A guest sits down. The total is short, and a stick is found on the table.
    page.locator("#who3").tap()
    pick(page, _("A guest with no name"))
    expect(page.locator("#who3")).to_have_text("ゲスト1")
    page.locator("#more summary").tap()
    page.locator("#ask-seats").tap()
    page.locator("#wind2").tap()
    type_points(page, "380300210100")
    page.locator("[data-sticks]").tap()
    save(page)

    # Two numbers were the wrong way round.
    page.get_by_role("button", name=_("Undo")).tap()
    page.locator("#points0").fill("300")
    page.locator("#points1").fill("380")
    save(page)
    assert [game.settlement.results for game in Revision.objects.counted().order_by("pk")] == [
        (62300, 8100, -21400, -49000),
        (11000, 55200, -19600, -46600),
        (10000, 133000, -10000, -133000),
        (-19000, -50000, 10000, 59000),
    ]

    page.get_by_role("link", name=_("Day sheet")).tap()
    expect(page.locator(".by-person .total").first).to_have_text("+192.0")
    assert_sound(page)
    page.get_by_role("link", name=_("By table, and typing up")).tap()
    expect(page.locator("#typed-into tfoot td").first).to_have_text("+93.3")
    assert_sound(page)
    page.locator("#typed-into tbody a").first.tap()
    expect(page.locator(".working tfoot")).to_contain_text("+62.3")
    assert_sound(page)
    page.get_by_role("link", name=_("Correct"), exact=True).tap()
    page.locator("#yakitori3").check()
    assert_sound(page)
    page.locator("#save").tap()
    expect(page.locator(".working tfoot")).to_contain_text("+72.3")

    wall = open_phone(language=language)
    wall.goto("/")
    expect(wall.locator("tbody tr").first).to_contain_text("伊藤")
    expect(wall.locator("tbody tr", has_text="佐藤").first).to_contain_text("+103.3")
    assert_sound(wall)

    page.goto("/standings/")
    page.locator(".hand-out > summary").tap()
    with page.expect_download() as download:
        page.get_by_role("button", name="Excel", exact=True).tap()
    with download.value.path().open("rb") as file:
        assert 103.3 in [cell for row in load_workbook(file).worksheets[0].values for cell in row]
    assert list(verify.faults()) == []
