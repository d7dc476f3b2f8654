"""Keeping score hand by hand: a pure step from a state and a hand to the next state.

A `Hand` names seats by letter, as its JSON does. Everything computed numbers the players by
seat, from 0. What a house offers (wareme, dice, pao, nagashi, a clock) is in `Rules.play`.

>>> from scoring import preset
>>> rules = preset("club")
>>> hand = Hand(wins=(Win(winner="S", han=5),), riichi=("S",))
>>> played = step(start(rules), hand, rules)
>>> played.wins[0].call.worded(), played.changes, played.after.round
('2,000・4,000', (-4000, 8000, -2000, -2000), 'E2-0')
>>> replay([hand, {"draw": "abortive", "stop": True}], rules).state.game().yakitori
('E', 'W', 'N')
"""

from scoring.hands.choices import can_riichi, fu_choices, han_choices, most_winners, yakuman_choices
from scoring.hands.engine import in_mid_hand, step
from scoring.hands.hand import Hand, Win
from scoring.hands.needs import Need, needs, places
from scoring.hands.progress import is_last_hand
from scoring.hands.record import MAX_HANDS, HandCounts, HandRefusal, ReplayedHands, replay
from scoring.hands.score_table import score_table
from scoring.hands.state import (
    ENDING_LABELS,
    PAYMENT_LABELS,
    HandResult,
    State,
    Won,
    start,
)
from scoring.hands.values import LIMIT_LABELS, Call, call_of

__all__ = [
    "ENDING_LABELS",
    "LIMIT_LABELS",
    "MAX_HANDS",
    "PAYMENT_LABELS",
    "Call",
    "Hand",
    "HandCounts",
    "HandRefusal",
    "HandResult",
    "Need",
    "ReplayedHands",
    "State",
    "Win",
    "Won",
    "call_of",
    "can_riichi",
    "fu_choices",
    "han_choices",
    "in_mid_hand",
    "is_last_hand",
    "most_winners",
    "needs",
    "places",
    "replay",
    "score_table",
    "start",
    "step",
    "yakuman_choices",
]
