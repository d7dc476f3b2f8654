"""Whether the deal passes, and whether the game ends."""

from dataclasses import replace

from scoring.game import SEATS, Game
from scoring.hands.hand import Hand
from scoring.hands.payments import Paid
from scoring.hands.state import Ending, State
from scoring.places import players_in, table_places
from scoring.rules import Rules


def is_last_hand(state: State, rules: Rules) -> bool:
    """True if the game could end with this hand without a bust, as in every extra round."""
    return not state.finished and (state.turn >= _last_turn(rules) or state.hands_left == 1)


def advance(state: State, hand: Hand, paid: Paid, rules: Rules, *, bust: bool) -> State:
    """Passes the deal or ends the game. `state` has the hand's points but still its round."""
    stays = _dealer_stays(state, hand, paid, rules)
    hands_left = _hands_left(state, hand, rules)
    ending = "bust" if bust else _ending(state, hand, paid, stays, rules)
    ending = ending or ("time" if hands_left == 0 else "stopped" if hand.stop else None)
    if ending:
        return replace(state, ending=ending, may_stop=False, hands_left=hands_left)
    if paid.outcome in ("chombo", "unfinished"):
        return replace(state, may_stop=False, hands_left=hands_left)
    may_stop = rules.play.last_dealer == "may-stop" and stays
    return replace(
        state,
        turn=state.turn + (not stays),
        honba=state.honba + 1 if stays or not paid.wins else 0,
        hands_left=hands_left,
        may_stop=may_stop and _earned_stop(state, hand, paid, rules) and _can_end(state, rules),
    )


def _last_turn(rules: Rules) -> int:
    return rules.play.rounds * rules.players - 1


def _final_turn(rules: Rules) -> int:
    return _last_turn(rules) + rules.play.extra_rounds * rules.players


def _dealer_stays(state: State, hand: Hand, paid: Paid, rules: Rules) -> bool:
    play = rules.play
    winners = [won.winner for won in paid.wins]
    if paid.outcome == "nagashi" and play.nagashi == "win-deal-passes":
        return False
    if paid.outcome == "ron" and play.multiple_ron_dealer == "nearest":
        return state.dealer == winners[0]
    if winners:
        return state.dealer in winners
    if paid.outcome not in ("exhaustive", "nagashi"):
        return True
    if play.last_dealer_stays_noten and state.turn >= _last_turn(rules) and _can_end(state, rules):
        return True
    return play.dealer_stays == "tenpai" and SEATS[state.dealer] in hand.tenpai


def _hands_left(state: State, hand: Hand, rules: Rules) -> int | None:
    if state.hands_left is not None:
        # A chombo closes the hand in which time ran out, but uses up none of the further ones.
        ran_out_in_this_hand = state.hands_left > rules.play.hands_after_time
        return state.hands_left - (hand.has_outcome and (ran_out_in_this_hand or not hand.chombo))
    if hand.time_up:
        return rules.play.hands_after_time + (not hand.has_outcome)
    return None


def _ending(state: State, hand: Hand, paid: Paid, stays: bool, rules: Rules) -> Ending | None:
    play = rules.play
    if paid.outcome == "chombo" and play.last_hand_chombo_ends and is_last_hand(state, rules):
        return "chombo"
    if state.turn < _last_turn(rules) or paid.outcome in ("chombo", "unfinished", "abortive"):
        return None
    extra = state.turn > _last_turn(rules)
    if extra and _goal_met(state, rules) and not (stays and play.extra_dealer_repeats):
        return "goal"
    if not stays:
        return "rounds" if _can_end(state, rules) else None
    stops = play.last_dealer == "stops-when-first" and _earned_stop(state, hand, paid, rules)
    return "dealer-first" if stops and _dealer_leads(state, rules) else None


def _goal_met(state: State, rules: Rules) -> bool:
    must_pass = rules.play.extra_ends == "over-goal" and state.turn > _last_turn(rules)
    return max(state.points) >= rules.play.goal + must_pass


def _can_end(state: State, rules: Rules) -> bool:
    """True if the game would be over were the deal to pass now."""
    if state.turn < _last_turn(rules):
        return False
    return state.turn == _final_turn(rules) or _goal_met(state, rules)


def _earned_stop(state: State, hand: Hand, paid: Paid, rules: Rules) -> bool:
    if paid.wins:
        return any(won.winner == state.dealer for won in paid.wins)
    return rules.play.stop_when_tenpai and SEATS[state.dealer] in hand.tenpai


def _dealer_leads(state: State, rules: Rules) -> bool:
    tops = players_in(1, table_places(Game(points=state.points), rules))
    return tops == [state.dealer] and _goal_met(state, rules)
