"""The files of the sheet, and the games that it sends by itself."""

import json
import re
from datetime import date, timedelta

import pytest

from club.ledger import erasing, submissions
from club.ledger.models import EntryLink
from club.ledger.rule_sets import add_version, default_rule_set
from club.members import roster
from club.members.changes import change_settings
from club.members.models import Club, Member
from club.pocket import replies
from club.pocket.files import pocket_files
from tests.cast import NAMES, POINTS
from tests.crowd import add_crowd
from tests.pocket.phone import GUEST, message, phone_game

MENDED = (41300, 29100, 18600, 11000)


def sender(client, address):
    def send(*games):
        answer = client.post(address, {"text": message(*games)}).json()
        send.notes = [note for each in answer["games"].values() for note in each["notes"]]
        return [each["state"] for each in answer["games"].values()]

    return send


@pytest.fixture
def staff_send(as_staff):
    return sender(as_staff, "/pocket/send/")


@pytest.fixture
def players_send(as_viewer, monkeypatch):
    monkeypatch.setattr(replies, "LONGEST_HELD", timedelta.max)
    submissions.set_entry_link(True, None)
    return sender(as_viewer, f"/submit/{EntryLink.objects.get().token}/pocket/send/")


def test_the_files_hold_only_what_viewers_see_and_link_only_to_each_other(players, play):
    roster.change_member(players[0], None, nickname="さとちゃん", reading="さとう")
    erasing.erase(players[1], None)
    assert "さとちゃん".encode("unicode_escape") not in pocket_files(Club.load())["index.html"]
    club = change_settings(None, nicknames_only=True)
    files = pocket_files(club)
    page = files["index.html"].decode()
    carried = json.loads(re.search(r'id="club".*?>(.*?)</script>', page)[1])
    numbers = [f"会員{each.pk}" for each in players[2:]]
    assert {each["name"] for each in carried["members"]} == {"さとちゃん", *numbers}
    assert not any(name in str(carried) + page for name in (*NAMES, "さとう"))
    assert set(re.findall(r'(?:href|src)="([^"#]+)', page)) <= files.keys()
    play()
    assert pocket_files(club)["sw.js"] != files["sw.js"]  # 鈴木 is a new member.
    files = pocket_files(club)
    play()
    assert pocket_files(club) == files


def test_a_staff_phones_games_are_recorded_unless_something_is_in_doubt(staff_send, counted):
    with_guest = phone_game(2, MENDED, [*NAMES[:3], GUEST], hour=1)
    assert staff_send(phone_game(), with_guest) == staff_send(phone_game(), with_guest)
    assert staff_send(phone_game(phone="b")) == ["done"]
    assert staff_send(phone_game(1, MENDED, phone="c")) == ["look"]
    assert staff_send(phone_game(phone="b", version=2, void=True)) == ["look"]
    roster.change_member(Member.objects.get(name="山本"), None, is_guest=False)
    namesake = phone_game(names=[*NAMES[:3], "g0000000001"], phone="d", hour=3)
    assert staff_send(namesake | {"names": [*NAMES[:3], "山本"]}) == ["look"]
    assert counted() == [POINTS, MENDED]


def test_the_phone_hears_of_a_difference(staff_send, players_send):
    games, rule_set = [phone_game(), phone_game(2, MENDED, hour=1)], default_rule_set()
    rules = rule_set.newest_first[0].rules.changed(uma=(2, 1, -1, -2))
    add_version(rule_set, rules, date(2026, 4, 1), None)
    for send, game, top in zip((staff_send, players_send), games, ("+52.3", "+51.3"), strict=True):
        send(game)
        assert "The rule has changed" in send.notes[0]
        assert send.notes[1].startswith(f"佐藤 {top}")


def test_players_games_wait_and_a_correction_replaces_the_one_that_waits(
    players_send, counted, accept
):
    mended = phone_game(1, MENDED, version=2)
    for game in (phone_game(), phone_game(), mended):
        assert players_send(game) == ["waiting"]
    [waiting] = submissions.waiting()
    assert counted() == []
    submissions.decide(waiting.pk, True, None)
    assert players_send(mended) == ["done"]
    assert players_send(phone_game(version=3)) == ["look"]
    accept(message(phone_game()))
    assert counted() == [MENDED]
    accept(message(phone_game(version=3)))
    assert (counted(), players_send(phone_game(version=3))) == ([POINTS], ["done"])


def test_players_add_no_guest_and_a_pasted_evening_ends_the_wait(players_send, counted, accept):
    games = [phone_game(), phone_game(2, MENDED, [*NAMES[:3], GUEST], hour=1)]
    assert players_send(*games) == ["waiting", "look"]
    assert Member.objects.count() == 4
    accept(message(*games))
    assert (counted(), submissions.waiting()) == ([POINTS, MENDED], [])
    assert players_send(*games) == ["done", "done"]


def test_the_addresses_are_offered_only_over_https(as_staff):
    assert "/pocket/<" not in as_staff.get("/pocket-evening/").text
    assert "https://testserver/pocket/<" in as_staff.get("/pocket-evening/", secure=True).text


def test_a_large_clubs_sheet_carries_its_latest_players_and_newest_members(play):
    play()
    add_crowd(1100)
    page = pocket_files(Club.load())["index.html"].decode()
    carried = set(re.findall(r'"name": "(crowd\d+)"', page))
    assert (len(carried), max(carried), json.dumps(NAMES[0]) in page) == (996, "crowd1099", True)
