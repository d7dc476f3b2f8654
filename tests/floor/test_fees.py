"""The tick for received, where the counter needs it."""

import re
from datetime import date
from html import unescape

import pytest

from club.ledger.fees.owed import fees_on
from club.ledger.fees.rates import set_rates
from club.members.roster import change_member, find_member
from tests.floor.device import POINTS

DAY = date(2026, 4, 10)


def counter(device):
    found = re.search(r'id="floor-fees">(.*?)</section>', device.client.get("/floor/").text, re.S)
    return found and found[1]


def press(device, html):
    address, fields = re.search(r'data-post="(.*?)"\s+data-fields="(.*?)"', html).groups()
    kind, headers = "application/x-www-form-urlencoded", {"HX-Request": "true"}
    return device.client.post(address, unescape(fields), kind, headers=headers).json()["message"]


@pytest.fixture
def played(device, clock):
    """A to D have played a game at a day rate. B has left, and D pays no fee."""
    set_rates(DAY, {(None, None): 1500}, None)
    change_member(find_member("D"), None, is_staff=True)
    device.tap("last_game", 1, 1)
    clock(20, 5)
    device.form().save(POINTS)


def test_the_counter_lists_whoever_has_left_without_paying(device, played):
    assert re.findall(r"<b>(.*?)</b>", counter(device)) == ["B"]
    assert device.client.get("/floor/").text.count("Receive 1,500") == 3  # A and C in their sheets
    assert press(device, counter(device)) == "Received 1,500 from B."
    assert "Unpaid 3,000" in counter(device)
    assert press(device, counter(device)) == "Took back the tick of B."
    assert fees_on(DAY).unpaid == 4500


def test_the_report_counts_a_game_in_the_hour_that_it_began(device, played):
    assert device.client.get(f"/day/{DAY}/report/").context["report"].hours == [(19, 1, 4500)]


def test_a_floor_with_no_fees_shows_none(device, clock):
    clock(20, 5)
    device.form().save(POINTS)
    assert counter(device) is None
