"""An import brings back neither an erased name nor, under it, a second copy of the games."""

from datetime import UTC, date, datetime

import pytest

from club.base.dates import Month
from club.imports.history import undo_import
from club.ledger.erasing import erase
from club.ledger.models import Revision
from club.members.models import Change, Member
from club.members.roster import add_member, find_member
from tests.cast import NAMES
from tests.exports.reading import month_workbook

NAME = "山田太郎"
SHEET = [
    ["日付", NAME, *NAMES[1:], "備考"],
    ["2026/4/9", 50, 10, -20, -40, ""],
    ["2026/4/9", 50, 10, -20, -40, ""],
    ["2026/4/10", -15, -15, 70, -40, ""],
]


@pytest.fixture
def run(run):
    """The sheet's two equal rows are both games."""
    return lambda rows: run(rows, *["--cells", "2:2", "games"] * isinstance(rows, list))


def erase_on_the_first_of_may(*names):
    for name in names:
        erase(find_member(name), None)
    Change.objects.update(at=datetime(2026, 5, 1, 3, tzinfo=UTC))


@pytest.fixture
def erased(club, run):
    run(SHEET)
    member = find_member(NAME)
    erase_on_the_first_of_may(NAME)
    return member


def test_the_same_sheet_adds_nothing(erased, run):
    erase_on_the_first_of_may(NAMES[1])
    assert "Games imported: 0." in run(SHEET)
    assert (Revision.objects.count(), Member.objects.count()) == (3, 4)


def test_our_own_workbook_adds_nothing(club, play, run):
    play(names=(NAME, *NAMES[1:]))
    workbook = month_workbook(club, Month(2026, 4))
    erase_on_the_first_of_may(NAME)
    assert "Games imported: 0." in run(workbook)
    assert find_member(NAME) is None


def test_further_rows_are_theirs_until_the_erasure_and_then_a_newcomers(erased, run):
    run([*SHEET, ["2026/4/30", 41, 12, -13, -40, f"{NAME}さん遅刻"]])
    assert (erased.results.count(), find_member(NAME)) == (4, None)
    assert Revision.objects.latest("pk").note == "■さん遅刻"
    run([*SHEET, ["2026/5/2", 54, 2, -13, -43, ""]])
    assert [each.day for each in find_member(NAME).results.all()] == [date(2026, 5, 2)]
    assert Revision.objects.count() == 5


def test_a_new_member_of_the_same_name_gets_only_their_own_games(erased, run):
    namesake = add_member(NAME, None)
    run([*SHEET, ["2026/4/30", 41, 12, -13, -40, ""], ["2026/6/1", 54, 2, -13, -43, ""]])
    assert (erased.results.count(), namesake.results.count(), Revision.objects.count()) == (4, 1, 5)


def test_an_import_that_was_undone_comes_back_without_the_name(erased, run):
    undo_import(Change.objects.get(code="game.imported"), None)
    run(SHEET)
    assert (erased.results.count(), find_member(NAME)) == (3, None)


def test_the_same_figures_at_another_table_are_another_game(erased, run):
    run([["日付", "新人", "常連", *NAMES[2:]], ["2026/4/9", 50, 10, -20, -40]])
    assert (find_member("新人").results.count(), erased.results.count()) == (1, 3)
