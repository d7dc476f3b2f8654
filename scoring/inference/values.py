"""What goes into the search for a rule, and what comes out."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scoring.game import Game
from scoring.rules import Rules


class Observed(NamedTuple):
    """A game with both table points and stated results."""

    game: Game
    day: date | None


@dataclass(frozen=True)
class Era:
    """A run of games under one rule. The indexes point into the games given to `infer`."""

    rules: Rules
    first: date | None
    last: date | None
    explained: tuple[int, ...]
    unexplained: tuple[int, ...]
    undecided: tuple[str, ...]
