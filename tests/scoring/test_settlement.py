import pytest

from scoring import preset
from scoring.table_points import round_points
from tests.scoring.helpers import lines, plain, settled

CLUB = preset("club")
TIED_TOPS = [35000, 35000, 20000, 10000]
TIED_SECOND = [40000, 25000, 25000, 10000]
TWO_TIES = [20000, 30000, 20000, 30000]


@pytest.mark.parametrize(
    ("points", "half_up", "half_down", "down", "toward_return"),
    [
        (18000, 18000, 18000, 18000, 18000),
        (18400, 18000, 18000, 18000, 19000),
        (18500, 19000, 18000, 18000, 19000),
        (18600, 19000, 19000, 18000, 19000),
        (29900, 30000, 30000, 29000, 30000),
        (30900, 31000, 31000, 30000, 30000),
        (-4400, -4000, -4000, -4000, -4000),
        (-4500, -5000, -4000, -4000, -4000),
        (-4600, -5000, -5000, -4000, -4000),
    ],
)
def test_rounding(points, half_up, half_down, down, toward_return):
    modes = ("none", "half-up", "half-down", "down", "toward-return")
    found = [round_points(points, plain(rounding=mode)) for mode in modes]
    assert found == [points, half_up, half_down, down, toward_return]


@pytest.mark.parametrize(
    ("ties", "places"),
    [("seat", [3, 1, 4, 2]), ("split", [3, 1, 3, 1]), ("split-top", [3, 1, 4, 1])],
)
def test_ties(ties, places):
    assert settled(plain(ties=ties), TWO_TIES)["places"] == places


@pytest.mark.parametrize(
    ("tie_order", "places"),
    [
        ([], [3, 1, 3, 1]),
        (["N"], [3, 1, 3, 1]),
        (["N", "S"], [3, 2, 3, 1]),
        (["W", "N", "E", "S"], [4, 2, 3, 1]),
    ],
)
def test_with_seats_unknown_a_tie_is_shared_until_its_whole_order_is_told(tie_order, places):
    assert settled(plain(), TWO_TIES, seats_known=False, tie_order=tie_order)["places"] == places


def test_a_tie_shared_for_lack_of_seats_splits_the_uma():
    assert settled(CLUB, TIED_SECOND, seats_known=False)["marks"] == [3, 0, 0, -3]


def test_known_seats_overrule_a_tie_order():
    assert settled(CLUB, TIED_SECOND, tie_order=["W", "S"])["places"] == [1, 2, 3, 4]


def test_a_tie_order_does_not_separate_players_whom_the_rule_lets_share():
    answer = settled(CLUB, TIED_TOPS, seats_known=False, tie_order=["S", "E"])
    assert answer["places"] == [1, 1, 3, 4]


def test_a_top_who_bears_a_large_cut_keeps_first_place_on_less_than_second():
    answer = settled(plain(floor=0), [70000, 60000, 10000, -40000])
    assert answer["places"] == [1, 2, 3, 4]
    assert answer["results"] == [20, 30, -20, -30]


def test_every_kind_of_line_in_one_game():
    answer = settled(
        CLUB.changed(rounding="half-up", chip_value=0.5, chombo=20),
        [61200, 30400, 19700, -12300],
        deposits=1000,
        yakitori=["N"],
        yakuman=[{"winner": "E", "from": "N"}],
        chips=[3, 0, 0, -3],
        chombo=[1, 0, 0, 0],
    )
    assert lines(answer, 0) == [
        ("points", 31.2),
        ("cap", -2.3),
        ("rounding", 0.1),
        ("deposits", 1),
        ("oka", 20),
        ("uma", 30, 3),
        ("yakitori", 10, 1),
        ("tobi", 20, 2),
        ("yakuman", 20, 2),
        ("chips", 1.5),
        ("chombo", -20),
    ]
    assert lines(answer, 1)[:2] == [("points", 0.4), ("rounding", -0.4)]
    assert lines(answer, 3)[:2] == [("points", -42.3), ("cap", 2.3)]
    assert answer["results"] == [111.5, 20, -10, -141.5]


def test_a_line_of_marks_stays_where_marks_are_worth_nothing():
    answer = settled(plain(unit="marks", uma=[3, 1, -1, -3]))
    assert lines(answer, 1) == [("points", -1.9), ("uma", 0, 1)]


def test_a_player_on_the_return_has_no_lines():
    assert lines(settled(plain(), [40000, 30000, 20000, 10000]), 1) == []


def test_an_accepted_gap_goes_to_nobody_and_has_no_line():
    answer = settled(plain(), [42000, 28100, 18600, 11000], unbalanced=True)
    assert lines(answer, 0) == [("points", 12), ("oka", 20)]
    assert answer["results"] == [32, -1.9, -11.4, -19]


def test_lost_deposits_have_no_line():
    answer = settled(plain(deposits="lost"), [41300, 28100, 18600, 11000], deposits=1000)
    assert lines(answer, 0) == [("points", 11.3), ("oka", 20)]


def test_the_odd_steps_of_an_oka_show_as_rounding():
    answer = settled(plain(ties="split"), [30000, 30000, 30000, 10000], dice="W")
    assert lines(answer, 0) == lines(answer, 2) == [("rounding", 0.1), ("oka", 6.6)]
    assert lines(answer, 1) == [("oka", 6.6)]


def test_tied_tops_shares_of_a_cut_are_rounded_down():
    answer = settled(plain(ties="split", floor=0), [40000, 40000, 20100, -100])
    assert lines(answer, 0) == [("points", 10), ("cap", -0.1), ("rounding", 0.1), ("oka", 10)]
    assert lines(answer, 1) == [("points", 10), ("cap", -0.1), ("oka", 10)]


@pytest.mark.parametrize(
    ("points", "keys", "results"),
    [
        ([35500, 35500, 19000, 10000], {}, [16, 15, -11, -20]),
        ([35500, 35500, 19000, 10000], {"dice": "S"}, [15, 16, -11, -20]),
        ([35500, 35500, 18900, 10000], {"unbalanced": True}, [15.5, 15.4, -11, -20]),
    ],
)
def test_under_rounding_tied_tops_split_whole_pt_if_they_can(points, keys, results):
    assert settled(plain(ties="split", rounding="half-up"), points, **keys)["results"] == results


@pytest.mark.parametrize(
    ("keys", "marks"),
    [
        ({"float_line": 30000}, [1, 1, 0, -2]),
        ({"float_line": 30001}, [0, 0, 0, 0]),
        ({"float_line": 30000, "deposits": "lost"}, [0, 0, 0, 0]),
    ],
)
def test_tied_tops_float_on_their_share_of_the_deposits(keys, marks):
    rules = plain(ties="split", unit="marks", uma_by_floaters={2: [2, 0, 0, -2]}, **keys)
    assert settled(rules, [29500, 29500, 25000, 15000], deposits=1000)["marks"] == marks


def test_each_bust_is_a_pot_of_its_own():
    rules = plain(ties="split", tobi=0.1)
    answer = settled(rules, [51000, 51000, -1000, -1000], dice="S")
    assert answer["results"] == [31, 31.2, -31.1, -31.1]


def test_yakitori_holders_pay_into_one_pot():
    rules = plain(ties="split", unit="marks", yakitori=1)
    assert settled(rules, TIED_TOPS, yakitori=["N"], dice="S")["marks"] == [0.3, 0.4, 0.3, -1]
    assert settled(rules, TIED_TOPS, yakitori=["S"], dice="S")["marks"] == [0.4, -1, 0.3, 0.3]


def test_three_players_pay_a_tsumo_yakuman_from_two_seats():
    rules = preset("parlor-3p").changed(unit="marks", yakuman_tsumo=2, yakuman_ron=5)
    answer = settled(rules, [50000, 35000, 20000], yakuman=[{"winner": "S", "multiple": 2}])
    assert answer["marks"] == [-4, 8, -4]


def test_events_without_a_price_move_nothing():
    events = {"yakitori": ["N"], "yakuman": [{"winner": "E"}], "chips": [1, -1, 0, 0]}
    assert settled(plain(), chombo=[0, 1, 0, 0], **events) == settled(plain())


@pytest.mark.parametrize(
    ("keys", "fees"),
    [
        ({}, [551, 550, 500, 500]),
        ({"dice": "S"}, [551, 550, 500, 500]),
        ({"fee_waived": ["N"]}, [551, 550, 500, 0]),
        ({"fee_waived": ["E"]}, [0, 550, 500, 500]),
    ],
)
def test_fees_ignore_the_dice_and_a_waived_one_falls_on_nobody(keys, fees):
    assert settled(CLUB.changed(fee=500, top_fee=101), TIED_TOPS, **keys)["fees"] == fees
