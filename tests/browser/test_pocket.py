"""An evening on a phone with no signal, from a folder of files or from a hosted Jancho."""

import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from club.ledger import erasing, submissions
from club.ledger.models import EntryLink, Revision
from club.ledger.rule_sets import add_version, default_rule_set
from club.members import roster
from club.members.models import Club
from club.pocket.files import pocket_files
from club.pocket.message import read_evenings
from tests.browser.checks import assert_sound
from tests.browser.slip import cards, names, pick, save, type_points
from tests.cast import NAMES, POINTS
from tests.own_rules import BY_PLACES, IPPATSU, house_rule

SECOND = (26000, 25500, 24500, 24000)
CLIPBOARD = ["clipboard-read", "clipboard-write"]
# Headless Chromium has none. This one is closed the first time, with nothing chosen.
SHARE_SHEET = """
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ text, files }) => {
        if (shared.push(text ?? files[0].text()) === 1) throw new DOMException("", "AbortError");
    };
"""


class WebSpace(SimpleHTTPRequestHandler):
    def log_message(self, *_line):
        pass


@pytest.fixture
def web_space(tmp_path, transactional_db, players):
    """A static host. `publish()` writes the sheet to a folder deep inside it, at `address`."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(WebSpace, directory=tmp_path / "www"))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def publish(but=""):
        for path, data in pocket_files(Club.load()).items():
            file = tmp_path / "www/~つばめ/x1/pocket" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            if path != but:
                file.write_bytes(data)

    def stop():
        server.shutdown()
        server.server_close()

    server.publish, server.stop = publish, stop
    server.address = f"http://127.0.0.1:{server.server_port}/~つばめ/x1/pocket/"
    yield server
    stop()


def install(page, address):
    page.goto(address)
    expect(page.locator("#ready")).to_be_visible(timeout=30_000)
    return page


def seat(page, players=NAMES):
    page.locator("#who0").click()
    for name in players:
        pick(page, name)


def enter(page, keys):
    type_points(page, keys)
    save(page)


def tab(page, name):
    page.locator(f'.tabs [href="#{name}"]').click()


def totals(page):
    return [" ".join(row.split()) for row in page.locator(".totals tr").all_text_contents()]


def hand_in(phone, open_phone, account):
    """Copies the latest evening, and pastes it into Jancho."""
    tab(phone, "tonight")
    phone.locator('[data-share="message"]').first.click()
    expect(phone.locator("#evenings .badge").first).to_have_text("Shared")
    desk = open_phone(account)
    desk.goto("/pocket-evening/")
    desk.locator("#text").fill(phone.evaluate("navigator.clipboard.readText()"))
    desk.locator("#look").click()
    expect(desk.locator("#preview .notice").first).to_be_visible()
    return desk


def counted():
    return [each.played.points for each in Revision.objects.counted().in_play_order()]


def test_an_evening_with_no_signal_outlasts_a_week_and_reaches_the_ledger(
    web_space, open_phone, staff
):
    web_space.publish()
    page = open_phone(permissions=CLIPBOARD)
    then = timezone.localtime(timezone=Club.load().zone).replace(hour=19) - timedelta(days=8)
    page.context.clock.set_fixed_time(then)
    install(page, web_space.address)
    web_space.stop()
    page.reload()
    seat(page, NAMES[:3])
    page.locator("#picker [type=search]").fill("<b>山本")
    page.locator('[data-add="guest"]', has_text="山本").click()
    type_points(page, "423281186")
    expect(page.locator("#outcome0")).to_contain_text("+62.3")
    expect(page.locator("#filled3")).to_contain_text("110")
    save(page)
    expect(cards(page, "saved")).to_contain_text("<b>山本 −49.0")
    expect(page.locator("#who0")).to_have_attribute("data-tonight", "so far +62.3")
    for minutes, keys in ((40, "100200300400"), (80, "260255245240")):
        page.context.clock.set_fixed_time(then + timedelta(minutes=minutes))
        enter(page, keys)
    cards(page, "saved").get_by_text("Undo").click()
    page.get_by_role("button", name="Clear").click()
    assert_sound(page)

    page.context.clock.set_fixed_time(timezone.now())
    phone = page.context.new_page()
    page.close()
    phone.goto(web_space.address + "index.html")
    expect(phone.locator("#left-over")).to_be_visible()
    tab(phone, "tonight")
    phone.locator("[data-correct]").first.click()
    phone.locator("#points0").fill("110")
    phone.locator("#points1").fill("190")
    save(phone)
    assert names(phone) == ["Choose"] * 4
    desk = hand_in(phone, open_phone, staff)
    assert totals(phone)[0] == "1 佐藤 2 games +13.3"
    assert_sound(phone)
    assert_sound(desk)
    desk.get_by_role("button", name="Take it in").click()
    expect(desk.locator("main")).to_contain_text("The evening was taken in. New games: 2.")
    assert counted() == [POINTS, (11000, 19000, 30000, 40000)]
    assert {each.day for each in Revision.objects.all()} == {Club.load().day_and_time(then)[0]}


def test_the_phone_asks_what_the_server_asks_and_the_ledger_agrees(web_space, open_phone, staff):
    rule_set, today = default_rule_set(), Club.load().today()
    rules = rule_set.newest_first[0].rules
    add_version(rule_set, rules.changed(events=[IPPATSU], yakitori=1), today, None)
    add_version(rule_set, rules.changed(uma=(9, 0, 0, -9)), today + timedelta(days=2), None)
    house_rule(BY_PLACES)
    web_space.publish()
    page = install(open_phone(permissions=CLIPBOARD), web_space.address)
    seat(page)
    for at in (2, 0, 1):
        page.locator(f"#place{at}").click()
    page.locator("#tie0").click()
    save(page)
    page.locator("#rules").select_option(str(rule_set.pk))
    for at, text in enumerate(["505", "505", "-10", "-10"]):
        page.locator(f"#points{at}").fill(text)
    page.locator("#verdict [data-sticks]").click()
    expect(page.locator("#verdict [data-sticks]")).to_have_count(0)
    expect(page.locator('[name="ties.0"][value="3-2"]')).to_be_visible()
    page.locator("#save").click()
    expect(page.locator("#verdict")).to_contain_text("Say who sat nearer")
    page.locator('[name="ties.0"][value="3-2"]').check()
    page.locator('[name="columns.2.busted_by"][value="3"]').check()
    page.locator("#yakitori2").check()
    page.locator('[name="dice"][value="1"]').check()
    page.locator('[data-mark="1"]').click()
    page.locator("#add-yakuman").select_option("2")
    expect(page.locator("#verdict")).to_contain_text("can't be yakitori")
    page.locator("#yakuman0").select_option("0")
    save(page)

    desk = hand_in(page, open_phone, staff)
    expect(desk.locator("#preview .warning")).to_have_count(0)
    desk.get_by_role("button", name="Take it in").click()
    expect(desk.locator("main")).to_contain_text("The evening was taken in. New games: 2.")
    by_places, game = (each.played for each in Revision.objects.in_play_order())
    assert by_places.places == (1, 3, 1, 4)
    assert (game.deposits, game.dice, game.tie_order) == (1000, "S", ("N", "W"))
    assert (game.busted_by, game.yakitori, game.events[0].seat) == ({"W": "N"}, ("W",), "S")

    page.context.clock.set_fixed_time(timezone.now() + timedelta(days=2))
    page.goto(web_space.address)
    page.locator("#rules").select_option(str(rule_set.pk))
    type_points(page, "423281186")
    expect(page.locator("#outcome0")).to_contain_text("+122.3")


def test_an_update_is_taken_only_whole_and_leaves_the_evening_to_share(
    web_space, open_phone, players
):
    web_space.publish()
    page = open_phone()
    page.add_init_script(SHARE_SHEET)
    install(page, web_space.address)
    seat(page)
    enter(page, "423281186110")
    roster.change_member(players[0], None, name="佐藤一郎")
    erasing.erase(players[3], None)
    update = """async () => {
        const found = await (await navigator.serviceWorker.ready).update();
        const worker = found.installing;
        while (worker && !["redundant", "activated"].includes(worker.state)) {
            await new Promise((resolve) => worker.addEventListener("statechange", resolve));
        }
    }"""
    for held_back, first in (("index.html", "佐藤"), ("", "佐藤一郎")):
        web_space.publish(but=held_back)
        tab(page, "tonight")
        page.evaluate(update)
        page.reload()
        expect(page.locator(".totals tr").first).to_be_visible()
        assert totals(page)[0] == f"1 {first} 1 game +62.3"
    assert "田中" not in page.evaluate("JSON.stringify(localStorage)")
    assert len(page.evaluate("caches.keys()")) == 1

    for way, badge in (("message", "Not handed in"), ("message", "Shared"), ("file", "Shared")):
        page.locator(f'[data-share="{way}"]').click()
        expect(page.locator("#evenings .badge")).to_have_text(badge)
    _closed, text, file = page.evaluate("Promise.all(shared)")
    assert text == file
    assert "佐藤一郎 +62.3" in text
    assert [each.games[0].game["points"] for each in read_evenings(text.encode())] == [[*POINTS]]


@pytest.mark.parametrize("is_staff", [True, False])
def test_on_a_hosted_jancho_games_go_when_the_signal_is_back(
    open_phone, staff, players, console_errors, is_staff
):
    submissions.set_entry_link(True, None)
    address = "/pocket/" if is_staff else f"/submit/{EntryLink.objects.get().token}/pocket/"
    page = install(open_phone(staff if is_staff else None), address)
    page.context.set_offline(True)
    page.reload()
    seat(page)
    enter(page, "423281186110")
    tab(page, "tonight")
    badge = page.locator("#evenings .badge")
    expect(badge).to_have_text("Not handed in")
    page.context.set_offline(False)
    expect(badge).to_have_text("In Jancho" if is_staff else "Waiting for approval")
    assert (counted(), len(submissions.waiting())) == (([POINTS], 0) if is_staff else ([], 1))
    page.locator("[data-void]").click()
    with page.expect_response("**/send/"):
        page.get_by_role("alertdialog").get_by_role("button", name="Void it").click()
    assert (counted(), submissions.waiting()) == ([], [])
    console_errors[:] = [each for each in console_errors if "ERR_" not in each]


def test_a_doubtful_game_leads_staff_from_the_sheet_to_the_preview(open_phone, staff, play):
    play(SECOND, day=Club.load().today())
    page = install(open_phone(staff), "/pocket/")
    seat(page)
    enter(page, "423281186110")
    tab(page, "tonight")
    page.locator("[data-look]").click()
    page.get_by_label("This is another game").check()
    expect(page.locator("#preview")).to_contain_text("New games: 1.")
    page.get_by_role("button", name="Take it in").click()
    expect(page.locator("main")).to_contain_text("The evening was taken in.")
    assert counted() == [SECOND, POINTS]
