import pytest

from scoring import preset
from scoring.presets import DEFAULT, PRESETS
from tests.scoring.helpers import plain, refused

MARKS = {
    "ties": "split-top",
    "unit": "marks",
    "yakitori": 3,
    "tobi": 2,
    "yakuman_tsumo": 2,
    "yakuman_ron": 2,
}
LEAGUE = {"ties": "split", "bust": "never"}
LOST = LEAGUE | {"deposits": "lost"}
ONE_FLOATS = {"uma_by_floaters": {1: [6, -1, -2, -3]}}
ONE_OR_THREE_FLOAT = {"uma_by_floaters": {1: [12, -1, -3, -8], 3: [8, 3, 1, -12]}}
KNOWN = {
    "club": (25000, 30000, [3, 1, -1, -3], MARKS | {"floor": -10000, "mark_value": 10}),
    "m-tomo": (25000, 30000, [3, 1, -1, -3], MARKS | ONE_FLOATS | {"rounding": "half-down"}),
    "east-sudden-death": (25000, 30000, [0, 0, 0, 0], {}),
    "classroom": (25000, 30000, [0, 0, 0, 0], {"floor": 0, "bust": "at-zero"}),
    "parlor-4p": (25000, 30000, [0, 0, 0, 0], {"floor": -10000, "rounding": "half-up"}),
    "parlor-3p": (35000, 40000, [0, 0, 0], {"floor": -10000, "bust": "at-zero"}),
    "competition": (30000, 30000, [30, 10, -10, -30], LEAGUE),
    "m-league": (25000, 30000, [30, 10, -10, -30], LEAGUE | {"chombo": 20}),
    "jpml": (30000, 30000, [8, 4, -4, -8], LOST | ONE_OR_THREE_FLOAT | {"chombo": 20}),
    "saikouisen": (30000, 30000, [30, 10, -10, -30], LOST | {"chombo": 20}),
    "wrc": (30000, 30000, [15, 5, -5, -15], LOST | {"chombo": 30}),
    "ema": (30000, 30000, [15, 5, -5, -15], LEAGUE | {"chombo": 20}),
    "tenhou": (25000, 30000, [20, 10, -10, -20], {}),
    "tenhou-rounded": (25000, 30000, [20, 10, -10, -20], {"rounding": "half-up"}),
    "tenhou-3p": (35000, 40000, [20, 0, -20], {}),
    "mahjong-soul": (25000, 25000, [15, 5, -5, -15], {}),
}


@pytest.mark.parametrize("name", KNOWN)
def test_preset_values(name):
    start, return_points, uma, other = KNOWN[name]
    expected = plain(players=len(uma), start=start, return_points=return_points, uma=uma, **other)
    assert preset(name).changed(name="Plain", play={}) == expected


def test_the_presets_on_offer():
    assert set(PRESETS) == set(KNOWN)
    assert DEFAULT == "club"


def test_assumed_values_are_declared():
    assert {name: set(about.assumed) for name, about in PRESETS.items() if about.assumed} == {
        "club": {"mark_value", "yakitori", "tobi", "yakuman_tsumo", "yakuman_ron"},
        "m-tomo": {"start", "return_points", "rounding", "yakuman_ron"},
        "east-sudden-death": {"uma", "ties"},
        "classroom": {"uma"},
        "parlor-4p": {"uma"},
        "parlor-3p": {"uma"},
        "saikouisen": {"chombo"},
        "wrc": {"chombo"},
    }


@pytest.mark.parametrize("name", ["tenho", "../presets/club", ""])
def test_an_unknown_preset_is_refused_with_the_list(name):
    refusal = refused(preset, name)
    assert refusal.code == "bad_input"
    assert "tenhou-3p" in str(refusal)
