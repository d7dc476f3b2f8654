"""Why a game's results don't add up to zero."""

from typing import NamedTuple

from scoring.checks import shortfall
from scoring.errors import translatable as _
from scoring.figures import STEP
from scoring.game import Game
from scoring.outcome import Settlement
from scoring.rules import Rules
from scoring.shapes import tenths

CAUSE_LABELS = {
    "sticks": _("Sticks left"),
    "chombo": _("Chombo"),
    "unbalanced": _("Wrong total"),
    "stated": _("As written"),
}


class Cause(NamedTuple):
    kind: str
    points: int
    marks: int = 0  # tenths


def imbalance_causes(game: Game, rules: Rules, settlement: Settlement) -> list[Cause]:
    """The causes that apply. Their amounts add up to the sums of the results and of the marks."""
    causes = [
        Cause("sticks", -game.deposits if rules.deposits == "lost" else 0),
        Cause("chombo", -sum(game.chombo or ()) * tenths(rules.chombo) * STEP),
    ]
    if game.points is not None:
        causes.append(Cause("unbalanced", -shortfall(game.points, game.deposits, rules)))
    total, marks = sum(settlement.results), sum(settlement.marks)
    rest = total - sum(cause.points for cause in causes)
    if game.points is not None:
        causes.append(Cause("stated", rest, marks))
    elif rest or marks:  # Results alone may or may not have allowed for sticks and chombo.
        causes = [Cause("unbalanced", total, marks)]
    return [cause for cause in causes if cause.points or cause.marks]
