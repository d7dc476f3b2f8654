import pytest

from club.base.dates import show_time
from club.ledger.models import Revision, RuleSet
from club.members.changes import change_settings
from club.members.models import Member
from club.members.roster import add_member
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines

GAME = {"points": POINTS, "players": NAMES}
pytestmark = pytest.mark.django_db


def codes(*lines):
    return [answer.get("error", {}).get("code") for answer in run_lines("record", *lines)[0]]


def test_new_names_become_members_and_the_answer_is_that_of_settle():
    [answer], failed = run_lines("record", GAME)
    assert answer.items() >= run_lines("settle", {"points": POINTS})[0][0].items()
    assert (tuple(Member.objects.order_by("pk").values_list("name", flat=True)), failed) == (
        NAMES,
        False,
    )


def test_a_name_typed_another_way_is_the_same_member_but_another_kanji_is_not():
    names = [["Ken Ito", "ｻﾝﾏ", "髙橋", "佐藤 花"], ["ＫＥＮ ito", "サンマ", "高橋", " 佐藤　花"]]
    assert codes(*(GAME | {"players": players} for players in names)) == [None, None]
    assert sorted(member.name for member in Member.objects.all()) == sorted([*names[0], "高橋"])


def test_a_name_that_two_people_have_is_not_guessed():
    add_member("佐藤", None, tag="兄")
    add_member("佐藤", None, tag="弟")
    assert codes(GAME, GAME | {"players": ["佐藤(弟)", *NAMES[1:]]}) == ["ambiguous_name", None]


@pytest.mark.parametrize(
    ("changed", "code"),
    [
        ({"points": [100, 0, 0, 0]}, "unbalanced"),
        ({"players": NAMES[:3]}, "seat_count"),
        ({"players": [*NAMES[:3], NAMES[0]]}, "bad_input"),
        ({"players": [*NAMES[:3], " "]}, "bad_input"),
        ({"players": [*NAMES[:3], "x" * 41]}, "bad_input"),
        ({"players": [*NAMES[:3], "a\nb"]}, "bad_input"),
        ({"players": [*NAMES[:3], "\ud800"]}, "bad_input"),
        ({"players": [1, 2, 3, 4]}, "bad_input"),
        ({"players": "佐藤鈴木"}, "bad_input"),
        ({"played_at": "yesterday"}, "bad_input"),
        ({"played_at": "0001-01-01T00:00+09:00"}, "bad_input"),
        ({"played_at": "2100-01-01"}, "bad_input"),
        ({"played_at": "2026-04-10T31:00"}, "bad_input"),
        ({"key": ""}, "bad_input"),
        ({"table": 10**30}, "bad_input"),
    ],
    ids=repr,
)
def test_a_refused_game_leaves_nothing_behind(changed, code):
    assert codes(GAME | {"rules": "tenhou"} | changed) == [code]
    assert [model.objects.count() for model in (Member, RuleSet, Revision)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("played_at", "day", "time"),
    [
        ("2026-04-10T19:30:00", "2026-04-10", "19:30"),
        ("2026-05-01T05:59:59", "2026-04-30", "29:59"),
        ("2026-05-01 06:00", "2026-05-01", "6:00"),
        ("2026-04-30T16:30:00Z", "2026-04-30", "25:30"),
        ("2026-04-30T17:00:00-04:00", "2026-05-01", "6:00"),
        ("2026/04/10 25:30", "2026-04-10", "25:30"),
        ("2026-04-10", "2026-04-10", ""),
    ],
)
def test_played_at_gives_the_business_day(played_at, day, time):
    [answer], _failed = run_lines("record", GAME | {"played_at": played_at})
    assert (answer["day"], show_time(Revision.objects.get().time)) == (day, time)


def test_a_key_records_once_and_refuses_another_game():
    keyed = GAME | {"key": 7}
    (first, again, other), _failed = run_lines("record", keyed, keyed, keyed | {"yakitori": ["N"]})
    assert (again, other["error"]["code"]) == (first, "key_conflict")
    assert Revision.objects.count() == 1


def test_a_resent_game_is_the_same_game_after_the_days_end_has_moved():
    keyed = GAME | {"key": "a", "played_at": "2026-04-11T03:00"}
    before = run_lines("record", keyed)
    change_settings(None, day_ends_at=0)
    assert run_lines("record", keyed) == before


def test_a_preset_becomes_one_rule_set_whose_name_is_not_the_presets():
    assert codes(*(GAME | {"rules": name} for name in ("club", "club", None))) == [None] * 3
    assert sorted(RuleSet.objects.values_list("name", flat=True)) == ["クラブ標準", "ハウスルール"]


def test_the_answer_lists_new_members_also_when_resent(players):
    line = GAME | {"players": [*NAMES[:3], "田仲"], "key": "a"}
    answers, _failed = run_lines("record", line, line, line | {"key": "b"})
    assert [answer["new_members"] for answer in answers] == [["田仲"], ["田仲"], []]


def test_with_no_new_members_a_mistyped_name_is_refused(players):
    lines = (GAME | {"players": [*NAMES[:3], "田仲"]}, GAME)
    (refused, recorded), failed = run_lines("record", *lines, args=["--no-new-members"])
    assert (refused["error"]["code"], recorded["new_members"], failed) == ("unknown_name", [], True)
    assert "田仲" in refused["error"]["message"]
    assert Member.objects.count() == 4


@pytest.mark.parametrize("name", ["1", " １２ ", "3.0", "#4", "42,300"])
def test_a_number_names_only_a_member_who_was_added_on_purpose(name):
    line = GAME | {"players": [*NAMES[:3], name]}
    assert (codes(line), Member.objects.count()) == (["unknown_name"], 0)
    add_member(name, None)
    assert codes(line) == [None]
