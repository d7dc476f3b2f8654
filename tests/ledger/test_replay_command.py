from datetime import date

import pytest

from club.ledger.rule_sets import add_version, default_rule_set
from scoring import preset, write_rules
from tests.ledger.commands import run_lines
from tests.scoring.hands.tabletop import draw, ron, yakuman

HONBA = {"hands": [draw(), ron("S", "W")]}


def won(*lines, args=()):
    return [answer["points"][-1][1] - 25000 for answer in run_lines("replay", *lines, args=args)[0]]


def test_a_preset_needs_no_database_and_the_game_is_one_for_settle():
    hands = [draw("E", riichi=["E"]), {"chombo": "N"}, yakuman("S", "W")]
    (answer,), failed = run_lines("replay", {"rules": "tenhou", "hands": hands})
    assert not failed
    assert answer == {
        "rounds": ["E1-0", "E1-1", "E1-1"],
        "points": [[27000, 24000, 24000, 24000]] * 2 + [[27000, 57300, -8300, 24000]],
        "finished": True,
        "game": {
            "points": [27000, 57300, -8300, 24000],
            "deposits": 0,
            "yakitori": ["E", "W", "N"],
            "busted_by": {"W": "S"},
            "yakuman": [{"winner": "S", "from": "W", "multiple": 1}],
            "chombo": [0, 0, 0, 1],
        },
    }
    (settled,), _ = run_lines("settle", answer["game"], args=["--rules", "tenhou"])
    assert settled["places"] == [2, 1, 4, 3]


def test_the_rules_come_from_the_flag_a_file_or_the_line(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(write_rules(preset("club").with_play(honba=600)))
    inline = {"name": "x", "start": 25000, "return_points": 25000, "uma": [0] * 4}
    own = (None, str(file), inline, inline | {"play": {"honba": 0}})
    lines = [HONBA | {"rules": rules} for rules in own]
    assert won(*lines, args=["--rules", "parlor-4p"]) == [3000, 2100, 1800, 1500]


@pytest.mark.django_db
def test_the_default_is_the_clubs_own_rule_as_it_is_today():
    house = default_rule_set()
    add_version(house, preset("parlor-4p").changed(name=house.name), date(2020, 1, 1), None)
    assert won(HONBA) == [3000]


def test_a_refused_line_names_its_hand_and_the_others_are_answered():
    lines = [{"hands": [draw(), ron("S", "W", 2, 20)]}, {}, {"hands": "x"}, {"hands": []}]
    (*refused, empty), failed = run_lines("replay", *lines, args=["--rules", "club"])
    assert failed
    assert [tuple(answer["error"].values()) for answer in refused] == [
        ("bad_event", "Hand 2: A ron can't have 20 fu."),
        ("bad_input", "“hands” is missing."),
        ("bad_input", "“hands” must be a list."),
    ]
    assert (empty["rounds"], empty["finished"]) == ([], False)


def test_keys_that_a_script_leaves_empty_count_as_left_out():
    lists = {key: [] for key in ("tenpai", "nagashi", "riichi", "fined", "dice")}
    hand = ron("S", "W") | lists | {"draw": None, "chombo": None, "wareme": None, "stop": False}
    assert won({"rules": "m-tomo", "hands": [hand]}) == [1000]
