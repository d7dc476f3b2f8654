"""A league night: staff draw and enter on a phone, while a TV shows the board."""

import struct

from playwright.sync_api import expect

from club.ledger.models import Revision
from club.members.changes import change_settings
from club.seating.selectors import schedule_on
from tests.browser.checks import assert_sound
from tests.browser.slip import boxes, save, type_points
from tests.roster import members_named

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


def test_a_league_night(open_phone, staff, play, console_errors):
    today = change_settings(None, has_league=True, has_seating=True, has_board=True).today()
    names = [f"髙橋{number:02}" for number in range(16)]
    for start in range(0, 16, 4):
        play(names=names[start : start + 4], day=today)
    members_named(["サクラ"], None)
    tv = open_phone(**TV)
    tv.clock.install()
    tv.goto("/board/")
    expect(tv.locator("#rankings .page")).to_have_text("1 / 2")
    tv.clock.run_for(10_000)
    expect(tv.locator("#rankings .page")).to_have_text("2 / 2")
    expect(tv.locator("#rankings li").last).to_be_in_viewport(ratio=1)

    phone = open_phone(staff)
    phone.goto(f"/seating/{today}/draw/")
    phone.get_by_role("button", name="Played on this day").click()
    phone.get_by_role("searchbox").fill("さく")
    phone.keyboard.press("Enter")
    expect(phone.locator("#count")).to_have_text("17 here")
    phone.get_by_label("At random").check()
    assert_sound(phone)
    phone.get_by_role("button", name="Draw tables").click()
    expect(phone.locator(".drawn")).to_have_count(4)
    assert_sound(phone)

    # A drawn table opens with its own players, and another table's half-typed game stays its own.
    phone.goto("/enter/")
    phone.locator("[data-lineup]").nth(1).click()
    type_points(phone, "423281186110")
    phone.goto("/seating/")
    phone.locator(".drawn").get_by_role("link", name="Enter").first.click()
    first = schedule_on(today).rounds[0].tables.all()[0]
    expect(phone.locator("#who0")).to_have_text(first.members[0].label)
    assert boxes(phone) == [""] * 4
    phone.locator("[data-lineup]").nth(1).click()
    save(phone)
    expect(phone.locator("[data-lineup]")).to_have_count(3)
    table, saved = schedule_on(today).rounds[0].tables.all()[1], Revision.objects.latest("pk")
    assert (saved.table, tuple(saved.players), saved.played.seats_known) == (2, table.ids, True)
    assert table.game_id == saved.game_id

    # The board says when it is out of touch, and catches up by itself.
    tv.route("**/board/news/*", lambda route: route.abort())
    tv.clock.run_for(12_000)
    expect(tv.locator("#out-of-touch")).to_be_visible()
    tv.unroute("**/board/news/*")
    tv.clock.run_for(2_000)
    expect(tv.locator("#results li").first).to_contain_text(table.members[0].label)
    expect(tv.locator("#tables")).to_contain_text("Round 1")
    expect(tv.locator("#out-of-touch")).to_be_hidden()
    assert_sound(tv)
    tv.close()
    cut_off = ("Failed to load resource: net::ERR_FAILED", "htmx:afterRequest", "htmx:sendError")
    console_errors[:] = [line for line in console_errors if not line.startswith(cut_off)]

    phone.goto(f"/standings/?day={today}")
    phone.locator(".hand-out > summary").click()
    phone.evaluate("""() => {
        const pen = CanvasRenderingContext2D.prototype, fillText = pen.fillText;
        pen.fillText = function (...all) { drawn.push(all[0]); fillText.apply(this, all); };
    }""")
    phone.evaluate("window.drawn = []")
    phone.evaluate("addEventListener('copy', () => (window.copied = String(getSelection())))")
    phone.get_by_role("button", name="Picture and text for a chat").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save the picture").click()
    signature, width = struct.unpack(">x3s12xI", download.value.path().read_bytes()[:20])
    assert (signature, width) == (b"PNG", 1080)
    expect(phone.locator("dialog img")).to_have_js_property("naturalWidth", width)
    assert {*names[:4], "つばめ麻雀クラブ", "+62.3"} <= set(phone.evaluate("drawn"))
    phone.get_by_role("button", name="Copy as text").click()
    assert "+62.3\n" in phone.evaluate("copied")
    phone.keyboard.press("Escape")
    phone.get_by_role("link", name="Poster").click()
    expect(phone.get_by_role("article")).to_contain_text("+62.3")
    assert phone.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 1
