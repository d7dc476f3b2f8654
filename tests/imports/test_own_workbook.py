"""Jancho's own workbook, imported into another club."""

from datetime import date
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction

from club.league.standings import standings
from club.ledger.adjustments import adjust
from club.ledger.models import Adjustment, Revision
from club.ledger.rule_sets import add_rule_set
from club.ledger.selectors import Scope
from club.members.models import Club
from club.members.roster import change_member, find_member
from scoring import preset
from tests.cast import NAMES
from tests.own_rules import BY_PLACES

pytestmark = pytest.mark.django_db
LATE = {"key": "late", "name": "遅刻", "amount": -5, "payer": "each"}
HOUSE = preset("m-tomo").changed(name="house", fee=400, events=[LATE])


def table(*more):
    def figures(line):
        keys = ("games", "total", "marks", "place_1", "lasts", *more)
        return line.member.label, line.rank, *(getattr(line.tally, key) for key in keys)

    return [figures(line) for line in standings(Scope(4))]


@pytest.mark.parametrize(("language", "has_the_rule"), [("ja", True), ("en", True), ("en", False)])
def test_it_gives_the_same_standings(request, club, run, tmp_path, language, has_the_rule):
    compared = ("fees", "events") if has_the_rule else ()
    with transaction.atomic():
        play, house = request.getfixturevalue("play"), add_rule_set(HOUSE, None)
        play(rules=house, fee_waived=["S"], events=[{"key": "late", "seat": "W"}])
        play(None, rules=add_rule_set(BY_PLACES, None), places=[1, 3, 2, 4])
        change_member(find_member(NAMES[0]), None, is_guest=True)
        change_member(find_member(NAMES[1]), None, is_staff=True)
        bonus = {"day": date(2026, 4, 30), "total": 150_000, "marks": 20}
        adjust(Adjustment(member=find_member(NAMES[3]), rule_set=house, **bonus), None, "皆勤")
        file, before = tmp_path / "a.xlsx", table(*compared)
        call_command(
            "export_month", "2026-04", "-o", file, "--language", language, stderr=StringIO()
        )
        run(file.read_bytes())
        assert table(*compared) == before
        transaction.set_rollback(True)
    if has_the_rule:
        add_rule_set(HOUSE, None)
        add_rule_set(BY_PLACES, None)
    said = run(file.read_bytes())
    assert table(*compared) == before
    assert [line[1] for line in before] == [1, 2, None, None]
    assert before[0][0] == NAMES[3]
    kinds = [(each.is_guest, each.is_staff) for each in map(find_member, NAMES[:2])]
    assert kinds == [(True, False), (False, True)]
    assert ("has no rule set “house”" in said, "own events" in said) == (not has_the_rule,) * 2


def test_the_first_releases_workbook_gives_what_it_has_and_says_what_it_lacks(run):
    add_rule_set(preset("tenhou").changed(name="fees", fee=400), None)
    said = run((Path(__file__).parent / "first-release.xlsx").read_bytes())
    assert [line[:2] for line in table()] == [("田中", 1), ("鈴木", 2), ("髙橋", 3), ("佐藤", None)]
    assert [game.settlement.fees for game in Revision.objects.all()] == [(400, 0, 400, 400)] * 2
    assert "pay as the rule says: 髙橋." in said
    assert "ranked otherwise than this club (規定打数：2戦)" in said


def test_a_club_that_ranks_by_an_own_event_is_warned_only_of_another_ranking(play, run, tmp_path):
    def exported():
        call_command("export_month", "2026-04", "-o", tmp_path / "a.xlsx", stderr=StringIO())
        return (tmp_path / "a.xlsx").read_bytes()

    play(rules=add_rule_set(HOUSE, None), events=[{"key": "late", "seat": "W"}])
    by_total = exported()
    Club.objects.update(rank_by="event_late")
    assert "ranked otherwise" not in run(exported())
    assert "ranked otherwise" in run(by_total)
