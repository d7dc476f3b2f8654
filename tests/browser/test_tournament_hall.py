"""A round typed by keyboard alone, and the hall's countdown on devices whose clocks are wrong."""

from datetime import timedelta

from playwright.sync_api import expect

from club.ledger.models import Revision
from club.tournaments.entry.links import TableLink
from club.tournaments.services import clock
from tests.browser.checks import assert_sound
from tests.browser.slip import DESKTOP, press_keys, type_points
from tests.tournaments.making import make_tournament, seat_round
from tests.tournaments.organising import play_round


def test_a_round_is_entered_by_keyboard_with_one_table_sent_in(open_phone, staff):
    tournament = make_tournament(12)
    tables = seat_round(tournament, (1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))
    phone = open_phone()
    phone.goto(TableLink.of(tables[1]).path)
    type_points(phone, "400300200100")
    phone.get_by_role("button", name="Send it to the staff").tap()
    expect(phone.get_by_text("has been sent, and waits")).to_be_visible()

    desk = open_phone(staff, **DESKTOP)
    desk.goto(f"{tournament.get_absolute_url()}rounds/1/enter/")
    expect(desk.locator("#points0")).to_be_focused()
    assert_sound(desk)
    press_keys(desk, "423281186110\n")
    expect(desk.locator("#table-name")).to_have_text("Table 3")
    press_keys(desk, "350260240150")
    desk.keyboard.press("Alt+ArrowUp")
    press_keys(desk, "\n\n")
    expect(desk.locator("#table-name")).to_have_text("Table 2")
    expect(desk.get_by_role("heading", name="1 table is still out")).to_be_visible()
    press_keys(desk, "/2\n\n")
    expect(desk.get_by_text("Every table is in.")).to_be_visible()

    press_keys(desk, "/1\n\n")
    expect(desk.locator("#points0")).to_be_focused()
    press_keys(desk, "281\n423\n\n\n")
    expect(desk.locator("#opened tr").first).to_contain_text("28,100")
    games = Revision.objects.counted().order_by("table")
    third = [tables[2].players[seat] for seat in (0, 1, 3, 2)]
    assert [(game.assignment, game.players, game.played.points) for game in games] == [
        (tables[0].pk, tables[0].players, (28100, 42300, 18600, 11000)),
        (tables[1].pk, tables[1].players, (40000, 30000, 20000, 10000)),
        (tables[2].pk, third, (35000, 26000, 15000, 24000)),
    ]


def test_the_countdown_is_the_servers_on_every_device(open_phone, owner):
    tournament = make_tournament(60, round_minutes=50)
    tables = seat_round(tournament, *(range(first, first + 4) for first in range(1, 60, 4)))
    screen = open_phone(**DESKTOP | {"viewport": {"width": 1280, "height": 720}})
    phone = open_phone()
    for page, hours, name in ((screen, 3, "screen"), (phone, -7, "seating")):
        page.add_init_script(f"{{const real = Date.now; Date.now = () => real() + {hours} * 36e5}}")
        page.goto(f"{tournament.get_absolute_url()}{name}/")
    expect(screen.locator("#seats li:visible")).to_have_count(60)
    clock.start(tables[0].round, None)
    clock.set_extra_time(tables[0], 5, None)
    expect(screen.locator("#clock .clock-face time")).to_contain_text("49:")
    phone.get_by_role("button", name="P01").tap()
    expect(phone.get_by_role("timer")).to_contain_text("54:")
    assert_sound(phone)
    clock.set_time_left(tables[0].round, timedelta(seconds=3), None)
    expect(screen.get_by_text("Time is up")).to_be_visible(timeout=10_000)
    expect(screen.locator("#out li:visible")).to_have_count(15)


def test_the_table_opens_on_the_rounds_that_most_have_played(open_phone, staff):
    tournament = make_tournament(12)
    tables = (1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)
    for number, count in enumerate((3, 3, 3, 3, 1), start=1):
        seat_round(tournament, *tables[:count])
        play_round(tournament, number)
    tournament.cuts.create(after=4, carry="half")
    page = open_phone(staff)
    page.goto(tournament.get_absolute_url())
    expect(page.locator("thead .more:visible").last).to_have_text("Round 4")
    page.get_by_role("button", name="Next columns").click()
    expect(page.locator("thead .more:visible").first).to_have_text("Final")
