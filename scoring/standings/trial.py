"""A game as it would have come out under a changed rule."""

from scoring.game import Game
from scoring.places import table_places
from scoring.rules import PRICED_IN_UNIT, Rules
from scoring.settlement import settle
from scoring.standings.tally import Tally, tallies

_IN_UNIT = ("unit", "mark_value", "uma", "uma_by_floaters", *PRICED_IN_UNIT)


def with_same_changes(rules: Rules, base: Rules, tried: Rules) -> Rules:
    """Another version of `base`, changed as `tried` changes that, and in nothing else."""
    changed = {key for key, value in tried if value != getattr(base, key)}
    if rules.unit != base.unit and changed.intersection(_IN_UNIT):
        changed.update(_IN_UNIT)  # An amount means nothing without its unit.
    return rules.changed(**{key: getattr(tried, key) for key in changed})


def replayed(game: Game, real: Rules, tried: Rules) -> list[Tally]:
    """Needs table points. Where a written result differed from the rule's, it still does."""
    plain = game.model_copy(update={"stated_results": None, "stated_marks": None})
    is_tied = table_places(plain, tried).count(1) > 1
    new = _settled(plain if is_tied else plain.model_copy(update={"dice": None}), tried)
    if game.stated_results is None:
        return new
    seats = zip(new, _settled(game, real), _settled(plain, real), strict=True)
    return [tally.plus(written).plus(computed, -1) for tally, written, computed in seats]


def _settled(game: Game, rules: Rules) -> list[Tally]:
    return tallies(game, settle(game, rules))
