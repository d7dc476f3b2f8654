import re
from datetime import timedelta

from playwright.sync_api import expect

from club.floor.services.setup import set_tables
from club.ledger.models import Revision
from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings
from club.members.roster import add_member
from tests.browser.checks import assert_sound
from tests.browser.slip import DESKTOP, all_answered, pick, set_network, with_network
from tests.floor.device import floor_now, playing, sitting, timetable


def test_a_phone_and_the_counter_run_a_table(open_phone, staff, console_errors):
    change_settings(None, has_floor=True, language="en")
    set_tables([default_rule_set()] * 2, None)
    for number, name in enumerate("ABCDE", start=11):
        add_member(name, None, number=str(number))
    phone = with_network(open_phone(staff, viewport={"width": 360, "height": 640}))
    counter = open_phone(staff, **DESKTOP)
    for page in (phone, counter):
        page.goto("/")

    # Cards are scanned at the counter, and the first four in line get a table.
    for count, number in enumerate(range(11, 16), start=1):
        counter.keyboard.type(f"{number}\n")
        expect(counter.locator("#floor-waiting li")).to_have_count(count)
    phone.locator("#seat-1-0").tap()  # The picker stays open while the floor changes behind it.
    counter.locator("#seat-1-0").click()
    pick(counter, "Seat the next 4")
    expect(phone.locator("#seat-1-3")).to_have_text("D")
    assert_sound(phone)
    pick(phone, "A walk-in with no name")
    expect(phone.locator("#floor-notice")).to_contain_text("A has that seat now")
    assert "409" in console_errors.pop()

    # Two taps replace a player, and one takes that back.
    phone.locator("#seat-1-1").tap()
    phone.locator("#picker [data-part=above] .candidates button").tap()
    expect(phone.locator("#seat-1-1")).to_have_text("E")
    phone.locator("#floor-undo").tap()
    expect(phone.locator("#seat-1-1")).to_have_text("B")
    assert_sound(phone)

    # With no network, a game is the table, its figures and Save.
    set_network(phone, loseRequests=1)
    for figures in ("423281186", "100200300"):
        phone.locator("#result-1").tap()
        phone.keyboard.type(figures)
        phone.locator("#save").tap()
        expect(phone.locator("#result-1")).to_contain_text("Not sent", use_inner_text=True)
    counter.locator("#seat-1-2").click()
    counter.get_by_label("From the next game").check()
    counter.keyboard.type("15\n")
    expect(counter.locator("#seat-1-2")).to_contain_text("Result: C")
    set_network(phone)
    all_answered(phone)
    expect(counter.locator("#seat-1-2")).to_have_text("E")
    assert (sitting(1), playing(1)) == ("ABED", "ABED")
    games = [game.game_id for game in Revision.objects.counted().in_play_order()]
    assert ([game for _began, _ended, game in timetable()], len(games)) == ([*games, None], 2)

    # A result that is put off is dated when its game ended.
    in_play = re.compile(f'"assignment":{floor_now().tables[1].game.pk},')
    expect(counter.locator("#result-1")).to_have_attribute("data-slip", in_play)
    counter.locator("#more-1").click()
    counter.get_by_role("button", name="enter the result later").click()
    counter.locator(".floor-awaited [data-slip]").click()
    ended = floor_now().awaited[0].ended_at
    counter.keyboard.type("350150260\n\n")
    expect(counter.locator("#outbox [data-state=saved]")).to_be_visible()
    assert abs(Revision.objects.latest("pk").at - ended) < timedelta(milliseconds=1)
