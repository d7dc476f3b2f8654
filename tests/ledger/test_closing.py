from dataclasses import replace
from datetime import date

import pytest

from club.base.dates import Month
from club.ledger import services
from club.ledger.adjustments import adjust, void_adjustment
from club.ledger.erasing import erase
from club.ledger.late_changes import changes_since_closing
from club.ledger.merging import merge, unmerge
from club.ledger.models import Adjustment, Total
from club.ledger.month_close import close_month, reopen_month
from club.ledger.resettling import Resettling, plan_of, resettle, undo_resettling
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.ledger.totals import stored_totals
from club.members.models import Change, Member
from club.members.roster import add_member, change_member
from scoring import Game, Refusal, preset
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines
from tests.ledger.pages import SlipPage

APRIL, IN_APRIL, IN_MAY = Month(2026, 4), date(2026, 4, 10), date(2026, 5, 1)


class Books:
    """An April with one of everything, and a game in May."""

    def __init__(self, play, players):
        self.players, self.house = players, default_rule_set()
        self.other = add_rule_set(preset("tenhou").changed(name="other"), None)
        self.april, self.may = play(key="sent").game_id, play(day=IN_MAY).game_id
        self.voided = services.set_void(play().game_id, True, 1, None).game_id
        self.twin = Member.objects.get(pk=play(names=("さとう", *NAMES[1:])).players[0])
        merge(self.twin, players[0], None)
        self.adjustment = self.adjust()
        play(rules=self.other, day=date(2026, 4, 20))
        self.resettled = self.resettle(self.other, self.house)

    def entry(self, day):
        ids = [member.pk for member in self.players]
        return services.GameEntry(players=ids, game=Game(points=POINTS), rules=self.house, day=day)

    def adjust(self):
        penalty = Adjustment(
            member=self.players[1], rule_set=self.house, day=IN_APRIL, total=-20000
        )
        return adjust(penalty, None, "late")

    def resettle(self, source, target):
        wanted = Resettling(source, APRIL.first, IN_MAY, target.versions.get())
        return resettle(wanted, plan_of(wanted).fingerprint, None)


DOORS = {
    "record": lambda b: services.record([b.entry(IN_MAY), b.entry(IN_APRIL)], None),
    "correct": lambda b: services.correct(
        b.april, replace(b.entry(IN_APRIL), game=Game(points=POINTS[::-1])), 1, None
    ),
    "move out": lambda b: services.correct(b.april, b.entry(IN_MAY), 1, None),
    "move in": lambda b: services.correct(b.may, b.entry(IN_APRIL), 1, None),
    "void": lambda b: services.set_void(b.april, True, 1, None),
    "reinstate": lambda b: services.set_void(b.voided, False, 2, None),
    "adjust": lambda b: b.adjust(),
    "void an adjustment": lambda b: void_adjustment(b.adjustment.pk, None),
    "settle again": lambda b: b.resettle(b.house, b.other),
    "undo settling again": lambda b: undo_resettling(b.resettled, None),
    "merge": lambda b: merge(b.players[2], add_member("高橋", None), None),
    "unmerge": lambda b: unmerge(b.twin, None),
}


@pytest.fixture
def books(play, players):
    books = Books(play, players)
    close_month(APRIL, None)
    return books


def april_totals():
    totals = stored_totals(Total.objects.filter(month=APRIL.code))
    return {(member, rule_set): tally for (_, rule_set, member), (_pk, tally) in totals.items()}


@pytest.mark.parametrize("name", DOORS)
def test_a_closed_month_refuses_every_door(books, name):
    before = april_totals()
    with pytest.raises(Refusal, match="April 2026 is closed"):
        DOORS[name](books)
    assert april_totals() == before
    assert not Change.objects.filter(pk__gt=Change.objects.get(code="month.closed").pk).exclude(
        code="member.added"
    )


@pytest.mark.parametrize("name", DOORS)
def test_what_changes_after_reopening_is_listed_with_what_it_moved(books, name):
    def by_member():
        return {
            m.pk: sum(t.total for (who, _), t in april_totals().items() if who == m.pk)
            for m in books.players
        }

    assert changes_since_closing(APRIL) == []
    before = by_member()
    reopen_month(APRIL, None, "a slip was found")
    DOORS[name](books)
    close_month(APRIL, None)
    reopened, late = changes_since_closing(APRIL)
    assert reopened.change.reason == "a slip was found"
    moved = {pk: total - before[pk] for pk, total in by_member().items() if total != before[pk]}
    if "merge" in name:
        assert set(moved) <= {member.pk for member in late.members}
    else:
        assert {move.member.pk: move.points for move in late.moves if move.points} == moved


def test_the_pages_and_the_command_say_that_the_month_is_closed(books, as_staff, players):
    page = SlipPage(as_staff, "/day/2026-04-10/")
    answer = page.seat(players).save(("423", "281", "186", "110"))
    assert (answer["state"], "April 2026 is closed" in answer["message"]) == ("refused", True)
    line = {"points": POINTS, "players": NAMES, "played_at": "2026-04-10"}
    (refused, resent), _failed = run_lines("record", line, line | {"key": "sent"})
    assert (refused["error"]["code"], resent["game"]) == ("month_closed", books.april)


def test_renaming_erasing_and_a_merge_that_moves_nothing_still_work(books, play):
    before = april_totals()
    change_member(books.players[1], None, name="鈴木一郎")
    erase(books.players[2], None)
    newcomer = play(names=("new", "a", "b", "c"), day=IN_MAY).players[0]
    merge(Member.objects.get(pk=newcomer), books.players[3], None)
    assert april_totals() == before


def test_reopening_needs_a_reason_and_a_running_month_cannot_be_closed(books, club):
    with pytest.raises(Refusal, match="Give a reason"):
        reopen_month(APRIL, None, "　")
    with pytest.raises(Refusal, match="from its last day"):
        close_month(Month.of(club.today()).shifted(1), None)
