import pytest

from scoring import preset
from scoring.hands import MAX_HANDS, Hand, HandRefusal, replay
from tests.scoring.hands.tabletop import (
    ABORT,
    draw,
    game,
    moved,
    play,
    ron,
    rons,
    then,
    tsumo,
    win,
    yakuman,
)
from tests.scoring.helpers import plain, refused

CLUB, TENHOU = preset("club"), preset("tenhou")
NORTH_LEADS = [20000, 20000, 20000, 40000]
EAST_LEADS = [40000, 20000, 20000, 20000]


def test_every_payment_is_itemised():
    hand = yakuman("S", "W", liable="N") | {"riichi": ["E"], "fined": ["N"]}
    assert play("competition", hand, at="E1-1").steps[0].payments == (
        ("fine", 3, None, 1000),
        ("riichi", 0, None, 1000),
        ("win", 2, 1, 16000),
        ("pao", 3, 1, 16000),
        ("honba", 3, 1, 300),
        ("sticks", None, 1, 2000),
    )


@pytest.mark.parametrize(
    ("hand", "at", "points", "expected"),
    [
        (tsumo("N"), "S4-0", NORTH_LEADS, "dealer-first"),
        (draw("N"), "S4-0", NORTH_LEADS, "dealer-first"),
        (rons("EN", "W"), "S4-0", NORTH_LEADS, "dealer-first"),
        (ABORT, "S4-0", NORTH_LEADS, "S4-1"),
        (rons("ESN", "W"), "S4-0", NORTH_LEADS, "S4-1"),
        (tsumo("N"), "S4-0", EAST_LEADS, "S4-1"),
        (tsumo("N"), "S4-0", None, "S4-1"),
        (draw("ESWN"), "S4-0", [35000, 15000, 15000, 35000], "S4-1"),
        (draw("ESWN", riichi=["N"]), "S4-0", [23000, 23000, 23500, 30500], "S4-1"),
        (draw("E"), "S4-0", None, "W1-1"),
        (draw(), "S4-0", [30000, 20000, 25000, 25000], "rounds"),
        (ron("S", "W"), "W1-0", [25000, 29000, 21000, 25000], "goal"),
        (draw("S"), "W1-0", [25000, 29000, 21000, 25000], "goal"),
        (draw("ES"), "W1-0", [25000, 29000, 21000, 25000], "W1-1"),
        (rons("ES", "W"), "W1-0", [25000, 29000, 21000, 25000], "W1-1"),
        (ron("E", "S", 5), "W1-0", None, "dealer-first"),
        (draw("ESWN"), "W1-1", [35000, 35000, 15000, 15000], "dealer-first"),
        (draw("N"), "W4-0", None, "W4-1"),
        (draw("E"), "W4-0", None, "rounds"),
    ],
)
def test_how_tenhou_ends(hand, at, points, expected):
    assert then(TENHOU, hand, at=at, points=points) == expected


def test_three_players_on_tenhou_lose_norths_share_and_need_40000():
    assert moved("tenhou-3p", tsumo("S", 5), at="E1-1") == (-4100, 6200, -2100)
    assert moved("tenhou-3p", draw("S")) == (-1000, 2000, -1000)
    assert then("tenhou-3p", draw(), at="S3-0", points=[39900, 35000, 30100]) == "W1-1"
    assert then("tenhou-3p", draw(), at="S3-0", points=[40000, 35000, 30000]) == "rounds"


def test_the_clubs_last_dealer_may_stop_and_is_never_made_to():
    offered = [
        play(CLUB, hand, at=at).state.may_stop
        for hand, at in [(tsumo("N", 5), "S4-0"), (draw("N"), "S4-0"), (tsumo("W"), "S3-0")]
    ]
    assert offered == [True, True, False]
    assert not play(CLUB, ABORT, at="S4-0").state.may_stop
    assert not play(CLUB, tsumo("N"), {"fined": ["E"]}, at="S4-0").state.may_stop
    assert then(CLUB, tsumo("N"), {"stop": True}, at="S4-0") == "stopped"
    assert then(CLUB, draw(), at="S4-0") == "rounds"


def test_a_house_where_only_a_win_keeps_the_deal():
    assert then(CLUB.with_play(dealer_stays="win"), draw("E")) == "E2-1"


def test_the_nearest_of_two_winners_takes_the_honba_and_every_stick():
    hand = rons("EW", "S", riichi=["E", "W", "N"])
    assert moved(CLUB, hand, at="E1-1") == (500, -2800, 3300, -1000)
    assert then(CLUB, hand, at="E1-1") == "E1-2"


def test_each_ron_winner_can_have_their_own_stick_back():
    rules, hand = CLUB.with_play(multiple_ron_sticks="own-back"), rons("EW", "S", riichi=["E", "N"])
    assert moved(rules, hand) == (1500, -2500, 2000, -1000)
    assert moved(rules, draw("ESWN", riichi=["E"]), rons("EW", "S")) == (1500, -2800, 2300, 0)


@pytest.mark.parametrize(
    ("pao", "hand", "expected"),
    [
        ("whole", yakuman("S", None, 2, liable="N"), (0, 64300, 0, -64300)),
        ("fed-only", yakuman("S", None, 2, liable="N"), (-16000, 64300, -8000, -40300)),
        ("fed-only", yakuman("S", "W", 2, liable="N"), (0, 64300, -48000, -16300)),
        ("fed-only", yakuman("S", "W", 3, liable="N", liable_for=2), (0, 96300, -64000, -32300)),
        ("fed-only", yakuman("S", "N", 2, liable="N"), (0, 64300, 0, -64300)),
    ],
)
def test_pao_covers_the_whole_hand_or_only_the_yakuman_that_was_fed(pao, hand, expected):
    assert moved(CLUB.with_play(pao=pao), hand, at="E1-1") == expected


def test_a_chombo_in_the_last_hand_can_end_the_game():
    rules, foul = CLUB.with_play(last_hand_chombo_ends=True), {"chombo": "S"}
    assert [then(rules, foul, at=at) for at in ("S3-0", "S4-0")] == ["S3-0", "chombo"]
    assert moved(rules, foul, at="S4-0") == (2000, -8000, 2000, 4000)
    assert then(CLUB, foul, at="S4-0") == "S4-0"


@pytest.mark.parametrize("rules", [TENHOU, preset("m-league"), CLUB.changed(chombo=20)])
def test_a_chombo_that_is_priced_or_free_moves_nothing_at_the_table_and_is_counted(rules):
    after = game(rules, {"chombo": "S", "riichi": ["E"]})
    assert (after.points, after.chombo) == ((25000,) * 4, (0, 1, 0, 0))


def test_time_up_ends_the_game_after_the_houses_further_hands():
    bell = {"time_up": True}
    assert then(CLUB, tsumo("E") | bell) == "time"
    assert then(CLUB, bell | {"fined": ["S"]}) == "E1-0"
    assert then(CLUB, bell, tsumo("E")) == "time"
    assert then("competition", bell, tsumo("E")) == "E1-1"
    assert then("competition", draw() | bell, {"chombo": "E"}, {"fined": ["E"]}) == "E2-1"
    assert then("competition", draw() | bell, draw() | bell) == "time"
    assert then("m-league", draw() | bell) == "time"


def test_a_riichi_entered_with_a_fine_belongs_to_the_hand_that_goes_on():
    fine = {"fined": ["S"], "riichi": ["W"]}
    assert moved(CLUB, fine, ron("W", "N", riichi=["W"])) == (0, 0, 3000, -1000)
    assert game(TENHOU, fine, {"chombo": "E"}).points == (25000, 24000, 25000, 25000)


def test_of_several_nagashi_the_first_from_the_dealer_takes_the_honba():
    assert moved("competition", draw("", "EN"), at="E2-1") == (5900, -8100, -4100, 6300)


def test_yakuman_go_on_the_record_and_a_counted_one_as_the_house_says():
    hands = yakuman("S", "W", 2, name="大四喜"), tsumo("N", 13)
    never_bust = CLUB.changed(bust="never")
    assert game(never_bust, *hands).as_json()["yakuman"] == [
        {"winner": "S", "from": "W", "multiple": 2, "name": "大四喜"},
        {"winner": "N"},
    ]
    assert len(game(never_bust.with_play(counted_yakuman_bonus=False), *hands).yakuman) == 1


def test_what_the_house_lacks_is_trimmed():
    assert moved(TENHOU, ron("S", "W", wareme="S", dice=[6, 6])) == (0, 1000, -1000, 0)
    assert moved("classroom", {"wins": [win("S", "W", 1, liable="S")]}) == (0, 1000, -1000, 0)


def test_fu_may_be_left_out_where_the_dice_make_a_limit_hand():
    assert moved("m-tomo", ron("S", "W", 2, None, dice=[1, 1]))[1] == 8000


@pytest.mark.parametrize(
    ("hand", "sentence"),
    [
        (tsumo("S", 1, 20), "A hand of 1 han has at least 30 fu."),
        (ron("S", "W", 1, 25), "A hand of 1 han has at least 30 fu."),
        (ron("S", "W", 5, 20), "A ron can't have 20 fu."),
        (tsumo("S", 2, 25), "A tsumo with 25 fu has at least 3 han."),
        (tsumo("S", 2, 35), "Fu are 20, 25, or a multiple of 10 up to 170."),
        (tsumo("S", 4, None), "A hand of 4 han needs its fu."),
        (tsumo("S", 0), "A win has from 1 to 99 han."),
        (tsumo("S", 10**30), "A win has from 1 to 99 han."),
        (tsumo("S", None), "A win has either han or a yakuman."),
        ({"wins": [win("S", None, 3, yakuman=1)]}, "A win has either han or a yakuman."),
        (yakuman("S", None, -1), "A yakuman's multiple is from 1 to 9."),
        (yakuman("S", liable="S"), "A winner can't be liable for their own hand."),
        (
            yakuman("S", liable="W", liable_for=2),
            "Pao covers at least one yakuman, and no more than the hand has.",
        ),
        (ron("S", "S"), "A player can't win on their own discard."),
        (rons("SS", "W"), "A player can win only once in a hand."),
        (rons("SW", None), "Several players can win only by ron on the same discard."),
        (
            {"wins": [win("S", "E", 1), win("W", "N", 1)]},
            "Several players can win only by ron on the same discard.",
        ),
        (ron("S", ""), "“wins” names the seat “”, but the seats are E S W N."),
        ({"chombo": "X"}, "“chombo” names the seat “X”, but the seats are E S W N."),
        (draw("EE"), "“tenpai” names a seat twice."),
        (tsumo("S") | draw(), "A hand ends in only one way: a win, a draw or a chombo."),
        ({"riichi": ["E"]}, "The hand needs a win, a draw, a chombo or a fine."),
        (ABORT | {"tenpai": ["E"]}, "Tenpai and nagashi count only when the wall runs out."),
        (tsumo("S", dice=[0, 7]), "The dice are two numbers from 1 to 6."),
    ],
)
def test_an_impossible_hand_is_a_bad_event_that_names_it(hand, sentence):
    refusal = refused(replay, [ABORT, hand], CLUB)
    assert isinstance(refusal, HandRefusal)
    assert (refusal.code, refusal.number) == ("bad_event", 2)
    assert str(refusal) == f"Hand 2: {sentence}"


@pytest.mark.parametrize("hand", [None, [], {"drew": 1}, tsumo("S", "3"), {"stop": 1}])
def test_a_malformed_hand_is_bad_input_that_names_it(hand):
    refusal = refused(replay, [hand], CLUB)
    assert (refusal.code, str(refusal)[:7]) == ("bad_input", "Hand 1:")


def test_three_players_have_no_north():
    assert refused(play, "tenhou-3p", tsumo("N")).code == "bad_event"


@pytest.mark.parametrize(("held", "riichi"), [(500, []), (1500, ["S"])])
def test_a_hand_is_not_played_on_after_a_fine_that_busts(held, riichi):
    hand, points = tsumo("S", fined=["S"], riichi=riichi), [50000 - held, held, 25000, 25000]
    assert refused(play, CLUB, hand, points=points).field == "fined"


def test_a_game_that_could_not_be_recorded_is_refused_at_the_hand_that_makes_it_so():
    assert refused(replay, [yakuman("E", "S", 9)] * 30, preset("competition")).number == 23
    assert refused(replay, [{"chombo": "E"}] * 100, TENHOU).number == 100
    assert "1,000 hands" in str(refused(replay, [ABORT] * (MAX_HANDS + 1), CLUB))


def test_a_hand_is_read_back_from_its_json():
    hand = Hand.parse(ron("S", "W", riichi=["S"], dice=[1, 2], wareme=None))
    assert hand.as_json() == ron("S", "W", riichi=["S"], dice=[1, 2])


def test_a_rule_with_no_play_table_plays_like_the_default_of_its_size():
    assert plain().play == CLUB.play
    assert plain(players=3, uma=[0, 0, 0]).play == preset("tenhou-3p").play


@pytest.mark.parametrize(("house", "further"), [("competition", 1), ("club", 0)])
def test_time_up_means_the_same_entered_before_a_chombo_or_with_it(house, further):
    apart = replay([{"time_up": True}, {"chombo": "S"}], preset(house)).state
    together = replay([{"time_up": True, "chombo": "S"}], preset(house)).state
    assert apart == together
    assert (apart.hands_left, apart.finished) == (further, not further)
