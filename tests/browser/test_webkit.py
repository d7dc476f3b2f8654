"""Safari's engine, over plain HTTP as in a room. They run only with -m webkit.

Loopback would count as a secure context. So the browser asks for another host, with Jancho as its
proxy.
"""

import os
import shutil
from threading import Thread

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server, wasyncore

from club.ledger.models import Revision
from club.members.roster import add_member
from club.members.viewers import change_viewing, viewer_path
from club.server import local_name
from club.server.listener import ENVIRON_KEY, EVERYWHERE
from tests.browser import slip
from tests.browser.slip import all_answered, boxes, cards, names, pick, save, type_points
from tests.cast import NAMES, PASSWORD

pytest.importorskip("selenium")
from tests.browser.webkit import Expectation as expect
from tests.browser.webkit import Page, launch

pytestmark = [pytest.mark.webkit, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]
DRIVER = shutil.which("WebKitWebDriver")
NAME, ADDRESS = "http://jancho-123456.local", "http://pc-address"
# WebKitGTK has no keyboard on the screen. This is what iOS tells a page when it shows one.
KEYBOARD = """Object.defineProperty(visualViewport, "height", {value: 330, configurable: true})
    .dispatchEvent(new Event("resize"))"""
A_MOMENT_LATER = "new Promise((done) => setTimeout(() => done(location.href), 500))"
IS_IN_SIGHT = """each => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const atItsFoot = document.elementFromPoint((left + right) / 2, bottom - 3);
    return top >= 0 && bottom <= visualViewport.height && each.contains(atItsFoot);
}"""


class Room:
    """The site, as a phone reaches it. `is_lost` says which requests fail on the way."""

    host, is_fixed = EVERYWHERE, False

    def __init__(self):
        self.site = get_wsgi_application()

    def is_lost(self, environ):
        return False

    def __call__(self, environ, start_response):
        if self.is_lost(environ):
            start_response("503 Lost", [])
            return []
        return self.site(environ | {ENVIRON_KEY: self}, start_response)


@pytest.fixture
def room(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    # Or the server's threads would leave theirs open.
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    room, channels = Room(), {}
    server = create_server(room, channels, host="127.0.0.1", port=0)
    room.port = server.effective_port
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    yield room
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
    thread.join()


@pytest.fixture
def page(room, monkeypatch, tmp_path):
    if not (DRIVER and shutil.which("Xvfb")):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("WebKit tests need: apt-get install webkit2gtk-driver xvfb")
    monkeypatch.setattr(slip, "expect", expect)
    with launch(DRIVER, room.port, tmp_path) as driver:
        yield Page(driver, home=NAME)


def sign_in(page):
    page.goto("/enter/")
    for field, text in (("username", "staff"), ("password", PASSWORD)):
        page.locator(f"[name={field}]").one().send_keys(text)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#who0")).to_be_visible()
    assert page.evaluate("isSecureContext") is False


def assert_in_sight(page, *selectors):
    for css in selectors:
        expect.to_give(lambda css=css: (css, page.locator(css).evaluate(IS_IN_SIGHT)), (css, True))


def test_a_whole_night_with_no_enter_key(page, room, staff, players):
    add_member("伊藤", None, nickname="ito")
    sign_in(page)
    expect(page.locator(".too-old")).to_be_visible(False)
    page.locator("#who0").click()
    for name in NAMES:
        pick(page, name)
    expect.to_give(lambda: names(page), list(NAMES))
    type_points(page, "423281186110")
    expect(page.locator("#outcome0")).to_contain_text("+62.3")
    save(page)

    # The network goes. A saved game and a half-typed one outlast a reload.
    room.is_lost = lambda environ: environ["REQUEST_METHOD"] == "POST"
    type_points(page, "310352204")
    page.locator("#save").click()
    expect(cards(page, "unsent")).to_contain_text("Not sent yet")
    type_points(page, "200630")
    page.reload()
    expect(cards(page, "unsent")).to_have_count(1)
    expect.to_give(lambda: boxes(page), ["200", "630", "", ""])
    assert Revision.objects.count() == 1
    del room.is_lost
    all_answered(page)

    # Someone else is found by nickname, and the ± button stands in for a minus key.
    page.locator("#who1").click()
    page.locator("#picker [type=search]").one().send_keys("ito")
    expect(page.locator(".candidates button")).to_have_count(1)
    pick(page, "伊藤")
    page.locator("#points2").click()
    page.keyboard.type("19020")
    page.locator("[data-sign]:has(+ #points3)").click()
    expect(page.locator("#verdict")).to_contain_text("The total is right.")
    save(page)

    # A row of the day sheet, where one of five sits out.
    page.get_by_role("link", name="Day sheet").click()
    page.get_by_role("link", name="By table, and typing up").click()
    expect(page.locator("[data-cell=points]")).to_have_count(5)
    type_points(page, "400")
    page.locator("#points2").click()
    page.keyboard.type("300200100")
    save(page)
    assert [game.played.points for game in Revision.objects.counted().order_by("pk")] == [
        (42300, 28100, 18600, 11000),
        (31000, 35200, 20400, 13400),
        (20000, 63000, 19000, -2000),
        (40000, 30000, 20000, 10000),
    ]
    total = sum(game.settlement.results[0] for game in Revision.objects.counted()) / 1000
    expect(page.locator("#typed-into tfoot td")).to_contain_text(f"+{total:.1f}")

    page.get_by_role("link", name="Standings").click()
    expect(page.locator("tbody tr", has_text="佐藤")).to_contain_text(f"+{total:.1f}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator(".hand-out > summary").click()
    page.get_by_role("button", name="Picture and text for a chat").click()
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 1080)
    page.get_by_role("button", name="Copy as text").click()
    expect(page.locator("[data-copied]")).to_contain_text("Copied")


def test_the_buttons_stay_above_the_keyboard(page, staff, players):
    for number in range(30):
        add_member(f"member {number}", None)
    sign_in(page)
    page.locator("#points3").one().click()
    page.evaluate(KEYBOARD)
    assert_in_sight(page, "#points3", "#save")
    page.locator("#who3").one().click()
    expect(page.locator(".candidates button")).to_have_count(34)
    assert_in_sight(page, "#picker [type=search]", "[data-when=blank]")
    page.goto("/day/")
    page.get_by_role("link", name="By table, and typing up").click()
    expect(page.locator("#points0")).to_be_visible()
    page.locator("#points0").one().click()
    page.evaluate(KEYBOARD)
    assert_in_sight(page, "#points0", "#save")


def test_a_phone_moves_to_the_name_only_if_it_loses_nothing(page, room, owner, club, monkeypatch):
    # A made-up host stands for the address, since a real one might be some other machine's.
    monkeypatch.setattr("club.server.templatetags.room.lan_addresses", lambda: ["pc-address"])
    monkeypatch.setitem(local_name._announced, room, f"{NAME}/")
    change_viewing(None, viewing="link", nicknames_only=False)
    club.refresh_from_db()
    by_address, tried = page.at(ADDRESS), []

    def name_is_unknown(environ):
        tried.append(environ["HTTP_HOST"].endswith(".local"))
        return tried[-1]

    room.is_lost = name_is_unknown
    by_address.goto(viewer_path(club, "/standings/"))
    expect.to_give(lambda: any(tried), True)
    page.evaluate("localStorage.setItem('jancho:game:1', JSON.stringify({state: 'refused'}))")
    del room.is_lost
    page.reload()
    assert page.evaluate(A_MOMENT_LATER) == f"{ADDRESS}/standings/"

    page.evaluate("localStorage.clear()")
    page.reload()
    expect.to_give(lambda: page.evaluate("location.href"), f"{NAME}/standings/")
    expect(page.locator(".hand-out, .periods, .empty")).to_be_visible()
