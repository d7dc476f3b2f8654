import pytest

from club.api.tokens import make_token
from club.base.text import match_key
from club.ledger.rule_sets import add_rule_set
from club.members.accounts import add_account
from club.members.models import Member
from club.members.roster import add_member, change_member, find_member
from scoring import Refusal, preset
from tests.cast import NAMES, PASSWORD

HIDDEN = [
    *("\u3164", "\uffa0", "\u115f\u1160", "\u2800", "\u0301", "\ufe0f", "\U000e0100 \u200b"),
    *("佐藤\u3164", "\u202e藤佐", "a\u2067b"),
]
VISIBLE = [
    "髙橋",
    "𠮷田",
    "葛\U000e0100城",
    "👨\u200d👩\u200d👧",
    "❤\ufe0f",
    "Zoe\u0308",
    "\ue000",
    "김",
]


@pytest.mark.parametrize("name", HIDDEN, ids=ascii)
def test_a_hidden_name_is_refused_in_every_field(club, name):
    for field in ("name", "tag", "reading", "nickname"):
        with pytest.raises(Refusal, match="afresh") as refused:
            add_member(by=None, **{"name": "伊藤", field: name})
        assert refused.value.field == field


def test_unusual_names_are_kept_as_typed(club):
    assert [add_member(name, None).name for name in VISIBLE] == VISIBLE


def test_other_things_are_named_as_strictly(owner, play):
    for name_it in (
        lambda name: add_account(name, PASSWORD, "staff", owner),
        lambda name: make_token(name, "read", owner),
        lambda name: add_rule_set(preset("club").changed(name=name), owner),
        lambda name: play(yakuman=[{"winner": "E", "name": name}]),
    ):
        with pytest.raises(Refusal, match="afresh"):
            name_it("a\u202eb")


def test_a_member_who_already_has_such_a_name_still_plays_and_can_be_changed(club, play):
    name = "佐藤\u3164"
    old = Member.objects.create(name=name, key=match_key(name), name_key=match_key(name))
    assert play(names=(name, *NAMES[1:])).players[0] == old.pk
    assert change_member(old, None, name=name, is_retired=True) == find_member(name)
    assert change_member(old, None, name="佐藤").name == "佐藤"
