"""The day sheet by person, the list of evenings, the room bill and the blank sheet."""

import random
from datetime import date, timedelta

import pytest

from club.base.dates import Month
from club.ledger import erasing, merging, services
from club.ledger.adjustments import adjust
from club.ledger.evenings import evening_on, save_evening
from club.ledger.fees.owed import divide_bill
from club.ledger.models import Adjustment
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.roster import change_member, find_member
from scoring import preset
from tests.cast import NAMES
from tests.exports.reading import april, table
from tests.pages import OpenForm

DAY = date(2026, 4, 10)
PEOPLE, FORM = "/day/2026-04-10/people/", "/day/2026-04-10/note/"


def by_person(client):
    [sheet] = client.get(PEOPLE).context["sheets"]
    cells = {
        row.member.name: (row.total, *(cell and cell.seat.place for cell in row.cells))
        for row in sheet.rows
    }
    return sheet, cells


def owed(client):
    return {each.member.name: each.amount for each in client.get(PEOPLE).context["fees"].people}


def test_rotating_tables_fall_into_rounds_with_a_gap_for_sitting_out(as_staff, play):
    for names in ("abcd", "efgh", "aeib", "cgdf", "habc"):
        play(names=names)
    sheet, rows = by_person(as_staff)
    assert sheet.is_in_rounds
    assert next(iter(rows)) == "a"
    assert rows["a"] == (132700, 1, 1, 2)
    assert rows["h"] == (13300, 4, None, 1)
    assert rows["i"] == (-21400, None, 3)


def test_people_who_come_and_go_get_their_own_games_side_by_side(as_staff, play):
    for start in range(0, 21, 3):
        play(names=[f"p{start + seat}" for seat in range(4)])
    sheet, rows = by_person(as_staff)
    assert (sheet.is_in_rounds, len(sheet.columns)) == (False, 2)
    assert rows["p18"] == (13300, 4, 1)


def test_the_totals_include_adjustments_and_leave_out_voided_games(as_staff, play, players):
    play()
    services.set_void(play().game_id, True, 1, None)
    fine = Adjustment(member=players[0], rule_set=default_rule_set(), day=DAY, total=-60000)
    adjust(fine, None, "late")
    assert list(by_person(as_staff)[1].items())[:2] == [
        (NAMES[1], (8100, 2)),
        (NAMES[0], (2300, 1)),
    ]
    tonight = as_staff.get("/enter/?day=2026-04-10", headers={"HX-Request": "true"}).json()
    assert tonight["tonight"]["4"][str(players[0].pk)] == "so far +2.3"


def test_the_arrows_skip_days_with_no_games(as_staff, play, club):
    for day in (DAY - timedelta(days=40), DAY, DAY + timedelta(days=14)):
        play(day=day)
    context = as_staff.get(PEOPLE).context
    assert (context["day_before"], context["day_after"]) == (date(2026, 3, 1), date(2026, 4, 24))
    assert as_staff.get("/day/2026-04-24/").context["day_after"] == club.today()
    assert as_staff.get("/day/2026-03-01/").context["day_before"] is None


def test_the_tab_opens_the_view_that_was_used_last(as_staff):
    assert as_staff.get("/day/?day=2026-04-10").url == PEOPLE
    as_staff.get("/day/2026-04-09/")
    assert as_staff.get("/day/?day=2026-04-10").url == "/day/2026-04-10/"


def test_the_list_has_attendance_and_notes_and_goes_back_page_by_page(as_staff, play):
    play(names="abcd"), play(names="abce")
    for back in range(1, 32):
        save_evening(DAY - timedelta(days=back), None, note=f"<b>{back}")
    page = as_staff.get("/evenings/")
    assert page.context["evenings"][:2] == [(DAY, 5, 2, ""), (date(2026, 4, 9), 0, 0, "<b>1")]
    assert "<b>1<" not in page.text
    older = as_staff.get("/evenings/", {"before": page.context["older"]}).context
    assert ([each.note for each in older["evenings"]], older["older"]) == (["<b>30", "<b>31"], None)


@pytest.mark.parametrize(
    ("typed", "shares"),
    [
        ({}, [2000] * 5),
        ({"is_by_games": "True"}, [2500, 2500, 2500, 1667, 833]),
        ({"is_by_games": "True", "round_up_to": 100}, [2500, 2500, 2500, 1700, 900]),
    ],
)
def test_a_room_bill_takes_the_place_of_the_fees(as_staff, play, typed, shares):
    rules = add_rule_set(preset("club").changed(name="fees", fee=400), None)
    for names in ("abcd", "abcd", "abce"):
        play(names=names, rules=rules)
    play(names="abcd", rules=rules, day=DAY + timedelta(days=1))
    OpenForm(as_staff.get(FORM), "Save").send(bill="１０,０００", **typed)
    assert owed(as_staff) == dict(zip("abcde", shares, strict=True))
    book = april()
    assert [row[2:4] for row in table(book["Fees by day"])[1:]] == [
        (3, sum(shares)),
        (1, 1600),
        (4, sum(shares) + 1600),
    ]
    assert table(book["Fees by member"])[1] == ("a", 4, 0, shares[0] + 400)
    OpenForm(as_staff.get(FORM), "Save").send(bill="")
    assert owed(as_staff)["a"] == 1200


def test_a_room_bill_is_in_the_workbook_of_a_house_with_no_fees(as_staff, play):
    play()
    OpenForm(as_staff.get(FORM), "Save").send(bill="4000")
    assert table(april()["Fees by day"])[-1][3] == 4000


def test_whoever_paid_nothing_that_evening_still_pays_nothing(as_staff, play):
    play(names="abcd"), play(names="abce")
    change_member(find_member("a"), None, pays_no_fee=True)
    OpenForm(as_staff.get(FORM), "Save").send(bill="900")
    change_member(find_member("a"), None, pays_no_fee=False)
    merging.merge(find_member("e"), find_member("d"), None)
    assert owed(as_staff) == {"a": 0, "b": 300, "c": 300, "d": 300}


def test_a_bill_needs_someone_to_pay_it(as_staff, play, players):
    play()
    page = OpenForm(as_staff.get(FORM), "Save").send(bill="900", exempt=[m.pk for m in players])
    assert "Leave at least one person to pay." in page.text


def test_a_closed_month_keeps_its_bill_and_takes_a_note(as_staff, play):
    play()
    OpenForm(as_staff.get(FORM), "Save").send(bill="900")
    close_month(Month(2026, 4), None)
    assert "is closed" in OpenForm(as_staff.get(FORM), "Save").send(bill="1000").text
    OpenForm(as_staff.get(FORM), "Save").send(note="Spring meeting")
    assert (evening_on(DAY).bill, evening_on(DAY).note) == (900, "Spring meeting")


def test_erasing_a_person_reaches_the_note(play):
    play(names=("山田太郎", *NAMES[1:]))
    save_evening(DAY, None, note="山田太郎さんの送別会")
    erasing.erase(find_member("山田太郎"), None)
    assert evening_on(DAY).note == "■さんの送別会"


def test_exact_shares_add_up_and_each_is_within_one_of_its_part():
    chance = random.Random(1)
    for _ in range(300):
        weights = {who: chance.randint(1, 9) for who in range(chance.randint(1, 12))}
        bill, whole = chance.randint(1, 50_000), sum(weights.values())
        shares = divide_bill(bill, weights, 1)
        assert sum(shares.values()) == bill
        assert all(abs(shares[who] * whole - bill * weights[who]) < whole for who in weights)


@pytest.mark.parametrize(("asked", "columns"), [("", 4), ("6", 6), ("600", 4)])
def test_the_blank_sheet_has_a_column_for_each_person(as_staff, asked, columns):
    page = as_staff.get("/blank-sheet/", {"players": asked})
    assert page.text.partition("</thead>")[0].count("></th>") == columns
    assert "add up to 100,000" in page.text
