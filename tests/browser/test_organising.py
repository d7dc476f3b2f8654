"""The organiser's phone: check-in beside another, and swapping two players."""

from playwright.sync_api import expect

from club.tournaments.progress import Progress
from club.tournaments.services.draws import draw_rounds
from tests.browser.checks import assert_sound
from tests.tournaments.making import make_tournament
from tests.tournaments.organising import at, member, numbers


def test_check_in_and_a_swap(open_phone, staff, as_owner):
    cup = make_tournament([*(f"P{n:02}" for n in range(1, 12)), "サクラ"], uses_check_in=True)
    phone = open_phone(staff)
    phone.clock.install()
    phone.goto(at(cup, "check_in"))
    for typed in ("１", "さく", "P0"):
        phone.locator("#find").fill(typed)
        phone.keyboard.press("Enter")
    phone.locator("#find").fill("")
    expect(phone.locator("#close")).to_be_enabled()
    as_owner.post(at(cup, "arrivals"), {"member": member(cup, 5), "here": "on"})
    phone.clock.run_for(4000)
    expect(phone.locator("#count")).to_have_text("3 / 12")
    assert_sound(phone)
    here = cup.entrants.filter(is_checked_in=True).values_list("number", flat=True)
    assert sorted(here) == [1, 5, 12]

    draw_rounds(Progress(cup), "rarely", 1, None)
    [before] = numbers(cup)
    phone.goto(at(cup, "round", 1))
    assert_sound(phone)
    for seat in (0, 5):
        phone.locator("#swap label").nth(seat).click()
    expect(phone.get_by_text("Swapped")).to_be_visible()
    [after] = numbers(cup)
    assert (after[1][0], after[2][1]) == (before[2][1], before[1][0])
