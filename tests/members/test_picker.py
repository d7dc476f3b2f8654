from urllib.parse import quote

import pytest

from club.ledger.merging import merge
from club.members.changes import change_settings
from club.members.finding import SHOWN
from club.members.models import Club, Member
from club.members.roster import add_member, card_query, change_member
from tests.access.visitors import visitor
from tests.crowd import add_crowd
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


def exact(client, text):
    found = client.get(PATH, {"q": text}).json()["exact"]
    return found and found["name"]


def test_enter_takes_a_whole_number_or_a_card_and_never_a_part(as_staff, players):
    first, second, third, fourth = players
    for member, number in zip(players, ("12", "120", "A-7", "8"), strict=True):
        change_member(member, None, number=number)
    add_member("伊藤", None, nickname="99")
    merge(fourth, third, None)
    page, ours = f"http://192.168.1.5:8000/standings/members/{second.pk}/", card_query(Club.load())
    card, other_clubs = page + ours, page + card_query(Club())
    expected = {
        first.label: ("12", "１２"),
        second.label: ("120", card, f"https://club.example/v/abc/?next={quote(card, safe='')}"),
        third.label: ("a-7", "8", f"/standings/members/{fourth.pk}/{ours}"),
        None: (
            "1",
            "20",
            "012",
            "99",
            f"/members/99999/{ours}",
            page,
            other_clubs,
            "\0",
            "%",
            "x" * 5000,
        ),
    }
    for name, texts in expected.items():
        assert [exact(as_staff, text) for text in texts] == [name] * len(texts)


def test_names_that_begin_with_the_text_come_before_more_recent_players(as_staff, play):
    add_member("林田", None)
    play(names=("小林", "a", "b", "c"))
    assert names_in(as_staff.get(PATH, {"q": "林"}).json()) == ["林田", "小林"]


def test_a_crowd_gives_one_page_with_the_likeliest_first(as_staff, play):
    for name in ("客", "常連客"):
        add_member(name, None)
    play(names=("常連客", "a", "b", "c"))
    add_member("古株", None, nickname="客")
    add_crowd(8 * SHOWN, name="客人")
    answer = as_staff.get(PATH, {"q": "客"}).json()
    assert (names_in(answer)[:2], len(answer["people"])) == (["客", "古株"], SHOWN)
    assert "常連客" in names_in(answer)
    assert (answer["has_more"], answer["exact"]["name"]) == (True, "客")
    assert names_in(as_staff.get(PATH).json())[:4] == ["c", "b", "a", "常連客"]


@pytest.mark.parametrize("nicknames_only", [False, True])
def test_viewers_find_nobody_by_what_they_may_not_read(owner, nicknames_only):
    details = {"reading": "ひみつ", "nickname": "Fox", "number": "4567", "note": "memo"}
    member = change_member(add_member("旧姓", None, **details), None, name="本名 花子")
    merge(add_member("重複", None), member, None)
    change_settings(None, nicknames_only=nicknames_only, viewing="public")
    viewer = visitor("viewer")

    def found(*texts):
        return [names_in(viewer.get(PATH, {"q": text}).json()) for text in texts]

    seen = ["Fox" if nicknames_only else "本名 花子"]
    assert found("", "fo", "4567") == [seen] * 3
    assert found("45", "567", "memo", "旧姓", "重複") == [[]] * 5
    assert found("本", "本名花子", "ヒミツ", "つ") == [[] if nicknames_only else seen] * 4
    hidden = ("4567", "memo", *("本名", "ひみつ") * nicknames_only)
    assert [word for word in hidden if word in viewer.get(PATH, {"q": "fox"}).text] == []


def test_the_box_for_finding_a_member_is_only_in_a_large_club(as_staff, play):
    play()
    assert "data-member-page" not in as_staff.get("/standings/").text
    add_crowd(29)
    add_member("Thirtieth", None)  # Unlike the crowd, this is logged, so that pages notice.
    assert "data-member-page" in as_staff.get("/standings/").text
