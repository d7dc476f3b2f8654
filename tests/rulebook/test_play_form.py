import re
from html import unescape
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from club.ledger.models import RuleSet
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from club.rulebook.forms.rules import RuleForm
from club.rulebook.play_terms import TERMS
from club.rulebook.wording import differences
from scoring import Play, preset, write_rules
from tests.rulebook.test_pages import edit, filled, upload, url
from tests.rulebook.typing_in import as_sent, typed_over
from tests.scoring.hands.test_random_play import random_rules

CLUB = preset("club")
TOMO = preset("m-tomo").changed(name="Tomo")


def latest(name="Tomo"):
    return RuleSet.objects.get(name=name).newest_first[0].rules


def test_every_key_and_every_choice_has_its_words():
    assert set(TERMS) == set(Play.model_fields)
    for key, field in Play.model_fields.items():
        if get_origin(field.annotation) is Literal:
            assert set(TERMS[key].choices) == set(get_args(field.annotation))


@pytest.mark.parametrize("seed", range(5))
def test_the_fields_carry_all_of_play_and_each_change_is_a_difference(seed):
    rules = random_rules(Random(seed))
    base = rules.changed(play={})
    form = RuleForm(as_sent(RuleForm(base=rules)), base=base)
    assert (form.errors, form.rules) == ({}, rules)
    assert len(differences(base, rules)) == len(set(rules.play) - set(base.play))


def test_a_key_that_is_not_sent_keeps_its_value():
    sent = {key: value for key, value in as_sent(RuleForm(base=TOMO)).items() if "play_" not in key}
    form = RuleForm(sent | {"tobi": "5"}, base=TOMO)
    assert (form.errors, form.rules) == ({}, TOMO.changed(tobi=5))


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("play_honba", "２５０", "“Worth of one honba” must be a multiple of 100."),
        ("play_noten", "1,000", "“Noten payments, in all” must be a multiple of 600."),
        ("play_extra_rounds", "3", "The rounds and the extra rounds can't go on past North."),
        ("play_mangan_from", "", "“Mangan from” must be 1 or more."),
        ("play_baiman_from", "6", "Each limit must begin at more han than the one below it."),
    ],
)
def test_a_fault_is_named_beside_its_field(name, typed, message):
    assert typed_over(CLUB, **{name: typed}).errors == {name: [message]}


def test_a_club_that_keeps_hands_edits_play_and_sees_what_changed(as_owner):
    change_settings(None, keeps_hands=True)
    rule_set = add_rule_set(TOMO, None)
    assert 'type="radio" name="play_wareme"' in as_owner.get(url("edit", rule_set.pk)).text
    page = edit(as_owner, rule_set, play_wareme="False", play_honba="1,500")
    assert latest() == TOMO.with_play(wareme=False, honba=1500)
    assert page.context["differences"] == [
        ("Worth of one honba", "300 points", "1,500 points"),
        (
            "Wareme",
            "That seat wins and pays double for a hand; honba and penalties stay the same",
            "None",
        ),
    ]


def test_other_clubs_see_none_of_it_and_an_uploaded_file_still_keeps_it(as_owner):
    page = upload(as_owner, write_rules(TOMO).encode())
    assert "Wareme" not in page.text
    hidden = re.findall(r'type="hidden" name="(play_\w+)" value="([^"]*)"', page.text)
    shown = {key: value for key, value in filled(page).items() if "play_" not in key}
    as_owner.post(url("from_file", 4), shown | {key: unescape(value) for key, value in hidden})
    assert latest() == TOMO
