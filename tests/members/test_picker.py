import pytest

from club.members.models import Member
from club.members.roster import add_member, change_member
from tests.ledger.pages import FETCH

PATH, ADD = "/members/search/", "/members/add-player/"


def names_in(answer):
    return [person["name"] for person in answer["people"]]


def test_it_finds_by_kanji_kana_or_nickname_with_recent_players_first(as_staff, play, players):
    change_member(players[2], None, reading="たかはし", nickname="Taka")
    change_member(players[3], None, is_retired=True)
    play(names=("鈴木", "a", "b", "c"))

    def found(text):
        return names_in(as_staff.get(PATH, {"q": text}).json())

    assert found("高") == found("ﾀｶﾊ") == found("taka") == ["髙橋"]
    assert (found("")[:4], found("")[4:], found("田")) == (
        ["c", "b", "a", "鈴木"],
        ["髙橋", "佐藤"],
        ["田中"],
    )


@pytest.mark.parametrize(
    ("names", "typed", "seated"),
    [
        (["小林"], "林", None),
        (["小林", "林田"], "林", None),
        (["小林", "林"], "林", "林"),
        (["小林 茂", "林 茂"], "林", "林 茂"),
        (["林 茂", "林 葵"], "林", None),
        (["林 茂", "林"], "林", "林"),
        (["髙橋"], "高橋", "髙橋"),
        (["小林"], "", None),
    ],
    ids=str,
)
def test_enter_seats_only_the_one_player_whose_name_was_typed(as_staff, names, typed, seated):
    for name in names:
        add_member(name, None)
    exact = as_staff.get(PATH, {"q": typed}).json()["exact"]
    assert (exact and exact["name"]) == seated


def test_every_nameless_guest_is_a_new_person_but_a_double_tap_adds_one(as_staff):
    def add(attempt, **fields):
        sent = {"kind": "guest", "attempt": attempt} | fields
        return as_staff.post(ADD, sent, headers=FETCH | {"X-CSRFToken": "t"}).json()["exact"]

    seated = [add("a"), add("a"), add("b"), add("c", name="旅人")]
    assert [player["name"] for player in seated] == ["ゲスト1", "ゲスト1", "ゲスト2", "旅人"]
    assert Member.objects.filter(is_guest=True).count() == 3


def test_someone_added_at_the_table_can_be_given_a_reading(as_staff):
    fields = {"kind": "member", "name": "伊藤", "reading": "いとう"}
    as_staff.post(ADD, fields)
    assert Member.objects.get(reading="いとう", is_guest=False).name == "伊藤"
    again = as_staff.post(ADD, fields)
    assert (again.status_code, "already a “伊藤”" in again.text) == (422, True)
