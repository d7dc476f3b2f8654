import pytest

from scoring import Game, Refusal, Rules, settle

ORDINARY = [42300, 28100, 18600, 11000]
REQUIRED = {"name": "Plain", "start": 25000, "return_points": 30000, "uma": [0, 0, 0, 0]}


def plain(**keys):
    """A rule set that prices nothing, so that a test shows only what it turns on."""
    return Rules.parse(REQUIRED | keys)


def settled(rules, points=ORDINARY, **keys):
    """The answer in pt and marks."""
    return settle(Game.parse({"points": points, **keys}), rules).as_json()


def lines(answer, player):
    return [tuple(line.values()) for line in answer["lines"][player]]


def refused(function, *args, **keys):
    with pytest.raises(Refusal) as caught:
        function(*args, **keys)
    return caught.value
