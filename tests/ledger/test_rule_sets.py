"""A stored rule version is recognised by what it means."""

import io

import pytest
from django.core.management import call_command

from club.api.v1.lookups import find_club_rules
from club.ledger.models import RuleSet, RuleVersion
from club.ledger.rule_sets import add_rule_set, adopt, version_holding
from scoring import preset, read_rules, write_rules

# As a version with fewer keys, or another TOML library, might have stored a rule.
STORED = """
# 金曜の夜
uma = [20.0, 10.0, -10.0, -20.0]
return_points = 30_000
start = 25_000
name = 'Friday night'
play = { extra_rounds = 1 }
"""


@pytest.fixture
def stored(club):
    version = adopt(preset("m-league"), None)
    text = "# Written by hand\n" + write_rules(version.rules).replace("tobi = 0\n", "")
    assert "tobi" not in text
    RuleVersion.objects.update(toml=text)
    return RuleVersion.objects.get()


def test_record_the_api_and_standings_find_a_version_whose_text_differs(stored, play):
    assert adopt(preset("m-league"), None) == find_club_rules("m-league") == stored
    assert RuleSet.objects.count() == 1
    play(rules=stored)
    call_command("standings", "--rules", "m-league", stdout=(printed := io.StringIO()))
    assert "+62.3" in printed.getvalue()


@pytest.mark.parametrize(
    ("changes", "is_same"),
    [
        ({}, True),
        ({"fee": 0, "ties": "seat", "uma": [20, 10, -10, -20]}, True),
        ({"float_line": 30000, "uma_by_floaters": {2: [20, 10, -10, -20]}}, True),
        ({"name": "Fridays"}, False),
        ({"fee": 100}, False),
        ({"float_line": 25000}, False),
        ({"uma_by_floaters": {1: [30, 0, -10, -20]}}, False),
        ({"play": {}}, False),
    ],
)
def test_only_another_name_or_value_makes_other_rules(club, changes, is_same):
    version = adopt(read_rules(STORED), None)
    RuleVersion.objects.update(toml=STORED)
    assert (adopt(read_rules(STORED).changed(**changes), None) == version) == is_same


def test_two_spellings_that_are_already_held_each_keep_their_rule_set(club):
    short = read_rules(STORED)
    spelt_out = short.changed(float_line=30000)
    held = [add_rule_set(short, None, name="A"), add_rule_set(spelt_out, None, name="B")]
    assert [version_holding(rules).rule_set for rules in (short, spelt_out)] == held
