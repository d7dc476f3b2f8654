from datetime import date, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import translation

from club.base.dates import HOUR, Month
from club.ledger.evenings import save_evening
from club.ledger.fees.payments import receive
from club.ledger.fees.rates import set_rates
from club.ledger.models import Game
from club.ledger.rule_sets import add_rule_set, make_default
from club.ledger.selectors import Scope, tallies_by_member
from club.members.changes import change_settings
from club.members.models import Change, Group, Member
from club.members.roster import add_member, add_members, change_member
from club.seasons.models import TableAssignment
from scoring import preset
from tests.cast import NAMES
from tests.exports.reading import april, table

DAY, NEXT = date(2026, 4, 10), date(2026, 4, 11)


@pytest.fixture
def rules(club):
    return make_default(add_rule_set(preset("club").changed(name="R", fee=600), None), None)


@pytest.fixture
def parlor(club, rules, players, play):
    """佐藤 is an old customer, 鈴木 a student and 田中 staff. 伊藤 has a day rate."""
    change_settings(None, has_floor=True)
    students, seniors = (Group.objects.create(name=name) for name in ("学生", "シニア"))
    set_rates(DAY, {(students.pk, rules.pk): 400, (seniors.pk, None): 1500}, None)
    added = Change.objects.filter(code="member.added", data__member=players[0].pk)
    added.update(at=datetime(2026, 1, 1, tzinfo=club.zone))
    change_member(players[1], None, group=students)
    change_member(players[3], None, is_staff=True)
    add_member("伊藤", None, group=seniors)
    first = play(table=1, time=19 * HOUR + 600)
    began = datetime(2026, 4, 10, 18, 25, tzinfo=club.zone)
    times = {"began_at": began, "ended_at": began + timedelta(minutes=45)}
    TableAssignment.objects.create(number=1, players=first.players, game=first.game, **times)
    play(names=[*NAMES[:3], "伊藤"], table=1, time=25 * HOUR + 1800)
    play(names=["フリー", *NAMES[1:3], "伊藤"], table=2)
    Member.objects.filter(name="フリー").update(walked_in_on=DAY)
    play(day=NEXT, table=2, time=19 * HOUR)
    receive(players[0], DAY, 1200, 0, None)
    receive(players[1], DAY, 400, 0, None)


def report(client, day=DAY):
    return client.get(f"/day/{day}/report/").context["report"]


def test_the_report(as_staff, parlor):
    found = report(as_staff)
    assert found.fees.tables == [(1, 2, 4700), (2, 1, 1600)]
    assert found.hours == [(18, 1, 1600), (25, 1, 3100), (None, 1, 1600)]
    assert (len(found.visitors), found.walk_ins) == (5, 1)
    assert {each.name for each in found.new_customers} == {"鈴木", "髙橋", "伊藤"}
    assert report(as_staff, NEXT).new_customers == []
    unpaid = {each.member.name: each.unpaid for each in found.fees.unsettled}
    assert unpaid == {"鈴木": 800, "髙橋": 1800, "伊藤": 1500, "フリー": 600}
    page = as_staff.get(f"/day/{DAY}/report/").text
    assert "25:00–" in page


def test_the_report_the_workbook_and_the_standings_agree(as_staff, parlor):
    book = april()
    _header, *days, total = table(book["Daily report"])
    for line, day in zip(days, (DAY, NEXT), strict=True):
        found = report(as_staff, day)
        people = len(found.visitors), len(found.new_customers), found.walk_ins
        money = found.fees.total, found.fees.received, found.fees.unpaid, 0
        assert line[1:-1] == (found.games, *people, *money)
    assert "伊藤 1,500" in days[0][-1]
    assert total[1:-1] == (4, 8, 3, 1, 7900, 1600, 6300, 0)
    for sheet in ("Fees by day", "Fees by member", "By hour"):
        assert table(book[sheet])[-1][-1] == 7900
    month = Month.of(DAY)
    tallies = tallies_by_member(Scope(4, month.first, month.last))
    by_game = {Member.objects.get(pk=pk).name: tally.fees for pk, tally in tallies.items()}
    listed = {row[0]: row[-1] for row in table(book["Fees by member"])[1:-1]}
    assert listed == by_game | {"伊藤": 1500}  # A day rate belongs to no game's result.


def test_a_room_bill_adds_up_too(parlor):
    save_evening(NEXT, None, bill=9000)
    book = april()
    assert table(book["By hour"])[-2:] == [("Room bill", None, 9000), ("Total", 4, 15300)]
    assert table(book["Daily report"])[-1][5] == table(book["Fees by day"])[-1][-1] == 15300


def test_a_circle_gets_the_report_once_it_ticks(as_staff, rules, play, players):
    play()
    play(day=NEXT)
    assert "Daily report" not in april().sheetnames
    assert "/report/" not in as_staff.get(f"/day/{NEXT}/people/").text
    receive(players[0], NEXT, 600, 0, None)
    assert "/report/" in as_staff.get(f"/day/{NEXT}/people/").text
    before, after = table(april()["Daily report"])[1:3]
    assert (before[5:8], after[5:8]) == ((2400, None, None), (2400, 600, 1800))


@pytest.mark.parametrize(("has_floor", "word"), [(True, "ゲーム代"), (False, "場代")])
def test_a_parlor_has_its_own_word(as_staff, parlor, has_floor, word):
    change_settings(None, has_floor=has_floor)
    as_staff.post(reverse("language"), {"language": "ja"})
    paths = [f"/day/{DAY}/{page}/" for page in ("report", "people", "note")]
    paths += ["/members/add/", f"/games/{Game.objects.earliest('pk').pk}/"]
    pages = "".join(as_staff.get(path).text for path in paths)
    assert [each for each in ("ゲーム代", "場代") if each in pages] == [word]


def test_a_day_with_no_games(as_staff):
    assert "No games on this day" in as_staff.get(f"/day/{DAY}/report/").text


def test_a_parlors_fee_sheets_print_its_word_and_keep_their_names(parlor):
    change_settings(None, has_floor=True)
    with translation.override("ja"):
        book = april()
    for name in ("場代（日別）", "場代（個人別）", "ルール"):
        text = str(list(book[name].values))
        assert ("ゲーム代" in text, "場代" in text) == (True, False)


def test_customers_of_an_imported_roster_are_not_new_even_on_that_day(as_staff, rules, play):
    add_members([{"name": name} for name in NAMES[:3]], None)
    play()
    assert [each.name for each in report(as_staff, DAY).new_customers] == [NAMES[3]]
