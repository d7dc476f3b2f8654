from itertools import product

import pytest
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.hand_calculating.scores import ScoresCalculator

from scoring import preset
from scoring.hands import (
    call_of,
    can_riichi,
    fu_choices,
    han_choices,
    is_last_hand,
    most_winners,
    score_table,
    yakuman_choices,
)
from tests.scoring.hands.tabletop import ABORT, draw, moved, play, ron, rons, table, tsumo, yakuman

CLUB = preset("club")


@pytest.mark.parametrize(
    ("house", "options"),
    [
        ("tenhou", {"kazoe_limit": HandConfig.KAZOE_LIMITED}),
        ("competition", {"kazoe_limit": HandConfig.KAZOE_SANBAIMAN, "kiriage": True}),
    ],
)
def test_payments_agree_with_the_mahjong_library(house, options):
    checked = 0
    for winner, by_tsumo, honba, han in product("ES", (False, True), (0, 2), range(1, 16)):
        config = HandConfig(
            is_tsumo=by_tsumo,
            player_wind=EAST if winner == "E" else SOUTH,
            tsumi_number=honba,
            options=OptionalRules(**options),
        )
        for fu in fu_choices(han, preset(house), tsumo=by_tsumo) or [30]:
            cost = ScoresCalculator.calculate_scores(han, fu, config)
            hand = ron(winner, None if by_tsumo else "W", han, fu)
            changes = moved(house, hand, at=f"E1-{honba}")
            assert max(changes) == cost["total"], (hand, honba)
            assert min(changes) == -cost["main"] - cost["main_bonus"], (hand, honba)
            checked += 1
    assert checked == 408


def call(rules, hand, **setup):
    return play(rules, hand, **setup).steps[0].wins[0].call


@pytest.mark.parametrize(
    ("hand", "said", "limit"),
    [
        (ron("S", "W", 3), "3,900", ""),
        (tsumo("S", 4, 40), "2,000・4,000", "Mangan"),
        (tsumo("E", 6), "6,000 all", "Haneman"),
        (ron("E", "W", 13), "48,000", "Yakuman"),
        (yakuman("S", "W", 2), "64,000", "Double yakuman"),
        (yakuman("S", "W", 3), "96,000", "3-fold yakuman"),
    ],
)
def test_a_payment_as_players_say_it(hand, said, limit):
    assert (call(CLUB, hand).worded(), call(CLUB, hand).limit_worded()) == (said, limit)


def test_the_honba_is_said_apart():
    said = call(CLUB, tsumo("S", 5), at="E1-2")
    assert (said.worded(), said.with_honba().worded()) == ("2,000・4,000", "2,200・4,200")


def test_a_honba_that_does_not_divide_is_rounded_up_for_each_payer():
    rules = preset("tenhou-3p").with_play(honba=300)
    assert call_of(2000, rules, dealer=True, tsumo=True, honba=2).with_honba().amounts == (4400,)


def test_what_a_screen_may_offer():
    assert fu_choices(1, CLUB, tsumo=True)[0] == 30
    assert fu_choices(2, CLUB, tsumo=True)[:2] == (20, 30)
    assert fu_choices(2, CLUB, tsumo=False)[:2] == (25, 30)
    assert fu_choices(5, CLUB, tsumo=False) == fu_choices(1, preset("classroom"), tsumo=True) == ()
    houses = [preset(name) for name in ("club", "competition", "parlor-3p")]
    assert [han_choices(rules)[-1] for rules in houses] == [13, 11, 14]
    assert [yakuman_choices(rules)[-1] for rules in houses] == [6, 6, 1]
    assert [most_winners(rules) for rules in houses] == [3, 1, 2]
    short = table(CLUB, points=[900, 1000, 48100, 50000])
    assert [can_riichi(short, player, CLUB) for player in (0, 1)] == [False, True]


def test_which_hands_may_be_the_last():
    tenhou = preset("tenhou")
    last = [is_last_hand(table(tenhou, at), tenhou) for at in ("S3-0", "S4-0", "W1-0")]
    assert last == [False, True, True]
    assert is_last_hand(play("competition", draw(time_up=True)).state, preset("competition"))


def test_the_score_table_is_the_houses_own():
    usual = score_table(CLUB, dealer=False)
    assert [row.fu for row in usual.rows][:3] == [20, 25, 30]
    assert [cell.ron.amounts[0] for cell in usual.rows[2].cells] == [1000, 2000, 3900, 7700]
    assert usual.rows[0].cells[0] == (None, None)
    (row,) = score_table(preset("classroom"), dealer=True).rows
    assert [cell.ron.amounts[0] for cell in row.cells] == [1500, 3000, 6000]
    limits = score_table(preset("m-tomo"), dealer=False).limits
    assert [row.han for row in limits] == [(4, 5), (6, 7), (8, 9), (10, 11), (12,)]
    *_, sanbaiman, top = score_table(preset("competition"), dealer=False).limits
    assert (sanbaiman.open_ended, top.han) == (True, ())
    mangan = score_table(preset("parlor-3p"), dealer=False).limits[0]
    assert mangan.cell.tsumo.amounts == (3000, 5000)


def test_a_games_hands_are_counted_for_each_seat():
    hands = [
        rons("ES", "W", riichi=["E"]),
        {"chombo": "N", "riichi": ["N"]},
        {"fined": ["N"], "riichi": ["S"]},
        tsumo("S", 5),
        ABORT,
    ]
    assert play(CLUB, *hands).counts() == (
        (3, 1, 0, 1, 1500),
        (3, 2, 0, 1, 9000),
        (3, 0, 1, 0, 0),
        (3, 0, 0, 0, 0),
    )
