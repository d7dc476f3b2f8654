import pytest
from hypothesis import given, settings

from club.rulebook.examples import examples
from club.rulebook.starting_points import copy_of, for_players
from scoring import preset
from scoring.presets import PRESETS
from tests.scoring.strategies import rule_sets


def assert_true_to_their_titles(rules):
    ordinary, events, tie, lone = examples(rules)
    in_order = tuple(range(1, rules.players + 1))
    assert ordinary.settlement.places == events.settlement.places == in_order
    assert events.game.points[-1] < min(0, rules.floor or 0)
    assert tie.game.points[0] == tie.game.points[1] == max(tie.game.points)
    assert sum(points >= rules.floats_from for points in lone.game.points) == 1


@settings(max_examples=60, deadline=None)
@given(rule_sets())
def test_examples_suit_any_rule(rules):
    assert_true_to_their_titles(rules)


@pytest.mark.parametrize("base", ["club", "parlor-3p"])
@pytest.mark.parametrize("start", [0, 1_000_000])
@pytest.mark.parametrize("line", [0, 99, 1_000_000])
def test_examples_suit_the_limits(base, start, line):
    for floor in (-1_000_000, start):
        assert_true_to_their_titles(preset(base).changed(start=start, float_line=line, floor=floor))


def test_the_eventful_game_shows_all_that_has_a_price():
    rules = preset("club").changed(rounding="half-up", chip_value=2, chombo=20)
    assert [row.label for row in examples(rules)[1].rows] == [
        "Points against the return",
        "Box-under cap",
        "Rounding",
        "Sticks left",
        "Oka",
        "Uma",
        "Yakitori",
        "Bust bonus",
        "Yakuman bonus",
        "Chips",
        "Chombo",
    ]


@pytest.mark.parametrize("name", PRESETS)
def test_any_preset_can_start_a_rule_for_the_other_table_size(name):
    other = 7 - preset(name).players
    assert len(examples(for_players(preset(name), other))[0].settlement.results) == other


def test_the_copy_of_a_long_name_still_fits():
    assert copy_of(preset("club").changed(name="x" * 60)).name == "x" * 53 + " (copy)"
