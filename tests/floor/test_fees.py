"""The tick for received, where the counter needs it."""

import re
from datetime import date
from html import unescape

import pytest

from club.ledger.fees.owed import fees_on
from club.ledger.fees.rates import set_rates
from club.ledger.rule_sets import default_rule_set
from club.members.groups import add_group
from club.members.roster import change_member, find_member
from tests.exports.reading import april, table
from tests.floor.device import POINTS, floor_now, pk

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
    assert "Unpaid today 3,000" in counter(device)
    assert press(device, counter(device)) == "Took back the tick of B."
    assert fees_on(DAY).unpaid == 4500
    assert "Received 1,500 from B for" in re.sub("<.*?>", "", device.client.get("/log/").text)


def test_the_report_counts_a_game_in_the_hour_that_it_began(device, played):
    assert device.client.get(f"/day/{DAY}/report/").context["report"].hours == [(19, 1, 4500)]


def test_a_floor_with_no_fees_shows_none(device, clock):
    clock(20, 5)
    device.form().save(POINTS)
    assert counter(device) is None


def sheet_of(device, number, seat):
    return re.search(rf'id="seat-{number}-{seat}".*?</template>', device.screen(), re.S)[0]


def test_a_day_rate_is_taken_at_the_door_and_given_back_if_they_leave_without_a_game(device, clock):
    students = add_group("Students", None)
    set_rates(DAY, {(None, None): 1500, (students.pk, default_rule_set().pk): 300}, None)
    change_member(find_member("C"), None, group=students)
    change_member(find_member("D"), None, is_staff=True)
    device.fill(2, "E")
    assert ["Receive" in sheet_of(device, 1, seat) for seat in range(4)] == [1, 1, 0, 0]
    assert press(device, sheet_of(device, 1, 0)) == "Received 1,500 from A."
    assert press(device, sheet_of(device, 2, 0)) == "Received 1,500 from E."
    device.tap("last_game", 1, 0)
    assert "Give back" not in device.screen()
    clock(19, 40)
    device.form().save(POINTS)
    device.tap("leave", 2, 0)
    assert press(device, counter(device)) == "Gave 1,500 back to E."
    assert [(x.member.name, x.balance) for x in fees_on(DAY).unsettled] == [("B", 1500), ("C", 300)]


def test_a_day_rate_taken_at_the_door_is_a_fee_while_a_result_is_to_come(device, played, clock):
    def figures(page):
        fees = device.client.get(f"/day/{DAY}/{page}/").context["fees"]
        return fees.total, fees.overpaid, fees.tables

    device.fill(3, "E")
    press(device, sheet_of(device, 3, 0))
    assert figures("report") == figures("people") == (6000, 0, [(1, 1, 4500), (None, 0, 1500)])
    book = april()
    for sheet in ("Fees by day", "Fees by member", "By hour"):
        assert table(book[sheet])[-1][-1] == 6000
    for seat, name in enumerate("FG", start=1):
        device.tap("seat", 3, seat, member=pk(name))
    clock(21)
    device.tap("all_leave", 3)
    assert (figures("report")[1], "Give back" in device.screen()) == (0, False)
    device.tap("drop", game=floor_now().awaited[0].pk)
    assert figures("report") == (4500, 1500, [(1, 1, 4500)])


@pytest.mark.parametrize("by_the_game", [False, True])
def test_an_older_unpaid_fee_is_shown_when_that_customer_comes_back(device, clock, by_the_game):
    group = add_group("Regulars", None)
    set_rates(DAY, {(group.pk, default_rule_set().pk if by_the_game else None): 400}, None)
    for name in "ABC":
        change_member(find_member(name), None, group=group)
    clock(19, 40)
    device.form().save(POINTS)
    press(device, sheet_of(device, 1, 0))
    clock(24 * 7 + 19)
    assert counter(device) is None
    device.fill(2, "ABD")
    assert re.findall(r"<b>(.*?)</b>", counter(device)) == ["B"]
    assert 'href="#floor-fees"' in device.screen()
    assert "Unpaid from April 10" in sheet_of(device, 2, 1)
    assert press(device, counter(device)) == "Received 400 from B."
    assert (counter(device), fees_on(DAY).unpaid) == (None, 400)
