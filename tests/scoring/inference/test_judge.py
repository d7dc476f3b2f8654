import pytest

from scoring import Game, preset
from scoring.inference import explains
from tests.scoring.helpers import ORDINARY, plain

TENHOU = preset("tenhou")
SHORT = [41300, 28100, 18600, 11000]
TIED = [40000, 25000, 25000, 10000]


def stated(points, results, **keys):
    return Game.parse({"points": points, "stated_results": results, **keys})


def test_every_figure_must_be_exact():
    assert explains(TENHOU, stated(ORDINARY, [52.3, 8.1, -21.4, -39]))
    assert not explains(TENHOU, stated(ORDINARY, [52.3, 8.1, -21.4, -39.1]))


@pytest.mark.parametrize(("top", "deposits"), [(52.3, "top"), (51.3, "lost")])
@pytest.mark.parametrize("unbalanced", [True, False])
def test_missing_thousands_are_sticks_that_follow_the_rule(top, deposits, unbalanced):
    game = stated(SHORT, [top, 8.1, -21.4, -39], unbalanced=unbalanced)
    assert [d for d in ("top", "lost") if explains(TENHOU.changed(deposits=d), game)] == [deposits]


def test_nobody_receives_any_other_gap():
    points = [42200, *ORDINARY[1:]]
    assert explains(TENHOU, stated(points, [52.2, 8.1, -21.4, -39]))
    assert not explains(TENHOU, stated(points, [52.3, 8.1, -21.4, -39]))


def test_a_tie_by_seat_goes_either_way_only_where_seats_are_unknown():
    later_seat_won = [50, -15, 5, -40]
    assert not explains(TENHOU, stated(TIED, later_seat_won))
    assert explains(TENHOU, stated(TIED, later_seat_won, seats_known=False))


def test_a_shared_place_is_no_tie_by_seat():
    shared = stated(TIED, [50, -5, -5, -40], seats_known=False)
    assert not explains(TENHOU, shared)
    assert explains(TENHOU.changed(ties="split"), shared)


def test_events_stay_with_their_player_when_seats_are_unknown():
    keys = {"seats_known": False, "yakitori": ["S"], "chips": [0, 1, -1, 0]}
    rules = TENHOU.changed(yakitori=10, chip_value=1)
    assert explains(rules, stated(TIED, [53.3, -24, 7.3, -36.6], **keys))
    assert not explains(rules, stated(TIED, [53.3, -12.7, -4, -36.6], **keys))


def test_anyone_may_be_the_buster_unless_one_is_recorded():
    points, results = [50000, 30000, 21000, -1000], [40, 10, -9, -41]
    assert explains(plain(tobi=10), stated(points, results))
    assert not explains(plain(tobi=10), stated(points, results, busted_by={"N": "E"}))


def test_an_unrecorded_throw_may_have_gone_to_either_top():
    rules = plain(ties="split", rounding="half-up")
    points, results = [35000, 35000, 18600, 11400], [15, 15, -11, -19]
    assert explains(rules, stated(points, results))
    odd = [35200, 35200, 18300, 11300], [15, 16, -12, -19]
    assert explains(rules, stated(*odd))
    assert not explains(rules, stated(*odd, dice="E"))


def test_marks_must_agree_too():
    results = [32, -2, -11, -19]
    assert explains(preset("m-tomo"), stated(ORDINARY, results, stated_marks=[6, -1, -2, -3]))
    assert not explains(preset("m-tomo"), stated(ORDINARY, results, stated_marks=[3, 1, -1, -3]))


@pytest.mark.parametrize(
    "game",
    [
        Game(points=ORDINARY),
        Game(stated_results=[1, 0, 0, -1]),
        stated(ORDINARY[:3], [0, 0, 0]),
        stated([*TIED, 0], [0] * 5, seats_known=False),
        stated(TIED, [0] * 4, seats_known=False, yakitori=["X"]),
    ],
)
def test_what_cannot_be_settled_is_not_explained(game):
    assert not explains(TENHOU, game)
