"""Choosing members with a barcode reader, with no signal, and in forms."""

import pytest
from playwright.sync_api import expect

from club.members.changes import change_settings
from club.members.models import Club, Member
from club.members.roster import card_query, change_member
from tests.browser.checks import assert_sound
from tests.browser.slip import DESKTOP, names, pick, press_keys, set_network
from tests.cast import NAMES
from tests.crowd import add_crowd


@pytest.fixture
def crowd(seated):
    return add_crowd(120)


def test_cards_scanned_ahead_of_the_answers_seat_their_own_members_in_order(seated, crowd):
    change_member(crowd[9], None, number="100")
    page = seated("/enter/?table=2")  # a touch screen, where the box doesn't have the focus
    page.locator("#who0").click()
    set_network(page, hold=True, jitter=200)
    card = f"/standings/members/{crowd[5].pk}/{card_query(Club.load())}"
    press_keys(page, f"1003\n\n999\n100\n{card}\n10")
    set_network(page, jitter=200)
    expect(page.locator("#who2")).to_have_text("crowd0005")
    expect(page.locator("#picker [role=alert]")).to_contain_text("“999”")
    press_keys(page, "01\n")
    expect(page.locator("#picker")).to_be_hidden()
    assert names(page) == ["crowd0003", "crowd0009", "crowd0005", "crowd0001"]


def test_with_no_signal_it_searches_those_whom_it_has(seated, crowd):
    change_member(Member.objects.get(name=NAMES[1]), None, reading="すずき", number="7")
    page = seated("/enter/?table=2", **DESKTOP)
    page.locator("#who0").click()
    expect(page.locator(".candidates button")).to_have_count(50)
    set_network(page, loseRequests=1)
    press_keys(page, "スズ")
    expect(page.locator(".candidates button")).to_have_count(1)
    expect(page.locator("#picker")).to_contain_text("can’t be reached")
    assert_sound(page)
    press_keys(page, "⌫⌫7\n")
    expect(page.locator("#who0")).to_have_text(NAMES[1])


def test_a_checklist_takes_cards_and_newcomers_without_sending_its_form(seated, crowd):
    page = seated(f"/seating/{change_settings(None, has_seating=True).today()}/draw/")
    search = page.get_by_role("searchbox")
    search.click()
    press_keys(page, "1000\n1001\n1000\n")
    expect(page.locator("#count")).to_have_text("2 here")
    search.fill("飛び入り")
    page.get_by_role("button", name="Add “飛び入り” as a guest").click()
    expect(page.get_by_label("飛び入り")).to_be_checked()
    search.fill("飛び入り")
    expect(page.get_by_role("link", name="Add another person of this name")).to_be_visible()
    search.fill("")
    page.get_by_label(NAMES[0]).check()
    page.get_by_role("button", name="Draw tables").click()
    for name in ("crowd0000", "crowd0001", "飛び入り", NAMES[0]):
        expect(page.locator(".drawn")).to_contain_text(name)


def test_a_viewer_finds_their_own_page_and_a_filter_can_be_emptied(seated, crowd):
    page = seated("/log/?first=2020-01-01")
    page.get_by_role("button", name="Member").click()
    pick(page, NAMES[0])
    expect(page.locator("[name=member]")).not_to_have_value("")
    page.get_by_role("button", name="Member").click()
    pick(page, "All")
    expect(page.locator("[name=member]")).to_have_value("")

    change_settings(None, viewing="public")
    page = seated("/", account=None)
    page.get_by_label("Choose your name").click()
    pick(page, NAMES[2])
    expect(page.locator(".own-card h2")).to_have_text(NAMES[2])
    page.get_by_role("button", name="Find a member").click()
    press_keys(page, "1042\n")
    expect(page.locator("h1")).to_contain_text("crowd0042")
