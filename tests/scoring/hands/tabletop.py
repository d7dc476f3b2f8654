"""Short ways to write hands, and to set a table up in the middle of a game."""

from dataclasses import replace

from scoring import preset
from scoring.game import SEATS
from scoring.hands import Hand, ReplayedHands, start, step

ABORT = {"draw": "abortive"}


def win(winner, discarder, han, fu=30, **more):
    value = {} if han is None else {"han": han, "fu": fu}
    return {"winner": winner, "from": discarder, **value, **more}


def ron(winner, discarder, han=1, fu=30, **more):
    return {"wins": [win(winner, discarder, han, fu)], **more}


def tsumo(winner, han=1, fu=30, **more):
    return ron(winner, None, han, fu, **more)


def rons(winners, discarder, han=1, **more):
    return {"wins": [win(winner, discarder, han) for winner in winners], **more}


def yakuman(winner, discarder=None, multiple=1, **more):
    return {"wins": [win(winner, discarder, None, yakuman=multiple, **more)]}


def draw(tenpai="", nagashi="", **more):
    return {"draw": "exhaustive", "tenpai": list(tenpai), "nagashi": list(nagashi), **more}


def table(rules, at="E1-0", points=None, **more):
    """Whatever `points` leave of the table's total lies on the table."""
    state = start(rules)
    points = tuple(points or state.points)
    turn = SEATS.index(at[0]) * rules.players + int(at[1]) - 1
    deposits = rules.table_total - sum(points)
    assert deposits >= 0
    return replace(state, turn=turn, honba=int(at[3:]), points=points, deposits=deposits, **more)


def play(rules, *hands, **setup):
    rules = preset(rules) if isinstance(rules, str) else rules
    state, steps = table(rules, **setup), []
    for hand in hands:
        steps.append(step(state, Hand.parse(hand), rules))
        state = steps[-1].after
    return ReplayedHands(tuple(steps), state)


def moved(rules, *hands, **setup):
    """What the last hand did to each player's points."""
    return play(rules, *hands, **setup).steps[-1].changes


def then(rules, *hands, **setup):
    """The round that follows, or why none does."""
    state = play(rules, *hands, **setup).state
    return state.ending or state.round


def game(rules, *hands, **setup):
    return play(rules, *hands, **setup).state.game()
