import pytest

from scoring import Game, preset
from tests.scoring.helpers import ORDINARY, plain, refused, settled

CLUB = preset("club")
BUST = [60000, 30000, 10100, -100]
TIED_TOPS = [35000, 35000, 20000, 10000]


def won(**keys):
    return {"yakuman": [{"winner": "E", **keys}]}


@pytest.mark.parametrize(
    ("keys", "code", "cause"),
    [
        ({"points": [50000, 30000, 20000]}, "seat_count", "“points” has 3 entries"),
        ({"points": []}, "seat_count", "“points” has 0 entries"),
        ({"chips": [0] * 5}, "seat_count", "“chips” has 5 entries"),
        ({"chombo": [0]}, "seat_count", "“chombo” has 1"),
        ({"points": [42350, 28050, 18600, 11000]}, "not_hundreds", "42,350"),
        ({"points": [42300, 28100, 18600, 10000]}, "unbalanced", "1,000 points short of 100,000"),
        ({"deposits": 2000}, "unbalanced", "2,000 points over 100,000"),
        ({"deposits": 500}, "bad_deposits", "500 is not"),
        ({"deposits": -1000}, "bad_deposits", "−1,000 is not"),
        ({"chips": [2, 0, 0, -1]}, "chips_unbalanced", "+1"),
        ({"chips": [2, 0, 0, -1], "unbalanced": True}, "chips_unbalanced", "+1"),
        ({"busted_by": {"N": "S"}}, "not_busted", "names N"),
        ({"points": BUST, "busted_by": {"N": "N"}}, "bad_event", "bust themselves"),
        ({"points": BUST, "busted_by": {"N": "X"}}, "bad_event", "“X”"),
        ({"busted_by": {"X": "E"}}, "bad_event", "“X”"),
        ({"yakitori": ["e"]}, "bad_event", "“e”"),
        ({"yakitori": ["W", "W"]}, "bad_event", "“yakitori” names a seat twice"),
        ({"fee_waived": ["W", "W"]}, "bad_event", "“fee_waived” names a seat twice"),
        ({"tie_order": ["W", "W"]}, "bad_event", "“tie_order” names a seat twice"),
        ({"tie_order": ["X"]}, "bad_event", "“X”"),
        (won(winner="X"), "bad_event", "“X”"),
        (won(**{"from": ""}), "bad_event", "“”"),
        (won(**{"from": "E"}), "bad_event", "discarder"),
        (won(multiple=0), "bad_event", "1 or more"),
        ({"chombo": [0, -1, 0, 0]}, "bad_event", "negative"),
        ({"dice": "E"}, "bad_event", "E doesn't share"),
        ({"points": TIED_TOPS, "dice": "W"}, "bad_event", "W doesn't share"),
        ({"dice": "ES"}, "bad_event", "“ES”"),
        ({"points": None}, "bad_input", "“points” is missing"),
        ({"stated_marks": [3, 1, -1, -3]}, "bad_input", "“stated_results” is missing"),
        ({"yakitory": None}, "bad_input", "“yakitory” is not a known key"),
        (won(discarder="S"), "bad_input", "“yakuman.discarder” is not a known key"),
        ({"yakuman": [{}]}, "bad_input", "“yakuman.winner” is missing"),
        (won(name="a\nb"), "bad_input", "line break"),
        ({"points": ["42300", 28100, 18600, 11000]}, "bad_input", "whole number"),
        ({"deposits": 0.5}, "bad_input", "whole number"),
        ({"deposits": float("inf")}, "bad_input", "whole number"),
        ({"deposits": False}, "bad_input", "whole number"),
        ({"unbalanced": "yes"}, "bad_input", "true or false"),
        ({"yakitori": "W"}, "bad_input", "must be a list"),
        ({"busted_by": ["N"]}, "bad_input", "keys and values"),
    ],
)
def test_a_refusal_names_its_cause(keys, code, cause):
    refusal = refused(settled, CLUB, **keys)
    assert refusal.code == code
    assert cause in str(refusal)


@pytest.mark.parametrize(
    ("keys_for", "limit", "step"),
    [
        (lambda n: {"points": [n, 0, 0, 0]}, 9_999_900, 100),
        (lambda n: {"points": [0, 0, 0, n]}, -9_999_900, -100),
        (lambda n: {"deposits": n}, 9_999_000, 1000),
        (lambda n: {"chips": [n, -n, 0, 0]}, 9_999, 1),
        (lambda n: {"chombo": [n, 0, 0, 0]}, 99, 1),
        (lambda n: won(multiple=n), 99, 1),
        (lambda n: won(name="役" * n), 40, 1),
        (lambda n: {"yakuman": [{"winner": "E"}] * n}, 99, 1),
    ],
)
def test_a_limit_is_accepted_and_the_next_value_refused(keys_for, limit, step):
    assert settled(CLUB, unbalanced=True, **keys_for(limit))["places"][0] == 1
    assert refused(settled, CLUB, unbalanced=True, **keys_for(limit + step)).code == "bad_input"


def test_three_players_have_no_north():
    refusal = refused(settled, preset("tenhou-3p"), [50000, 35000, 20000], yakitori=["N"])
    assert refusal.code == "bad_event"
    assert "the seats are E S W." in str(refusal)


def test_dice_are_refused_where_the_seat_decides():
    assert refused(settled, plain(ties="seat"), TIED_TOPS, dice="E").code == "bad_event"


@pytest.mark.parametrize(("bust", "last"), [("below-zero", 0), ("at-zero", 100), ("never", -100)])
def test_who_is_bust_depends_on_the_rule(bust, last):
    points = [60000, 30000, 10000 - last, last]
    assert refused(settled, plain(bust=bust), points, busted_by={"N": "S"}).code == "not_busted"


@pytest.mark.parametrize("data", [None, [], "points", 3])
def test_a_game_is_keys_and_values(data):
    assert refused(Game.parse, data).code == "bad_input"


def test_a_refusal_is_worded_in_the_readers_language():
    refusal = refused(settled, CLUB, deposits=2000)
    catalogue = {"The total is %(gap)s points over %(total)s.": "%(gap)s点多い"}
    assert refusal.worded(catalogue.get) == "2,000点多い"


def test_whole_floats_are_whole_numbers():
    assert settled(CLUB, [42300.0, 28100.0, 18600.0, 11000.0]) == settled(CLUB)


def test_null_means_absent():
    nulls = dict.fromkeys(["deposits", "yakitori", "busted_by", "chips", "dice", "unbalanced"])
    answer = settled(CLUB, **nulls, **won(**dict.fromkeys(["from", "multiple", "name"])))
    assert answer == settled(CLUB, **won())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"deposits": 0, "chips": [0, 0, 0, 0], "chombo": [0, 0, 0, 0], "yakitori": []}),
        ({"yakitori": ["W", "N"]}, {"yakitori": ["N", "W"]}),
        ({"stated_results": [62, 0, -2, -60]}, {"stated_results": [62.0, -0.0, "-2.00", -6e1]}),
    ],
)
def test_the_same_game_is_stored_the_same(one, other):
    stored = [Game.parse({"points": ORDINARY, **keys}).as_json() for keys in (one, other)]
    assert stored[0] == stored[1]


def test_a_stored_game_reads_back():
    game = Game.parse({"stated_results": [62.3, 8.1, -21.4, -49], **won(**{"from": "W"})})
    assert Game.parse(game.as_json()) == game


def test_a_game_with_a_wrong_seat_can_be_written_out_before_it_is_refused():
    assert Game(points=ORDINARY, yakitori=["X"]).as_json()["yakitori"] == ["X"]
