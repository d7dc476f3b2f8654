"""The keys that the games leave undecided, and the likeliest values for them."""

from collections.abc import Iterator, Sequence

from scoring.inference.fitting import RuleFit, gain
from scoring.inference.plausibility import (
    CHOICES,
    PLAUSIBLE_READING,
    PRICES,
    USUAL_FLOORS,
    presets_like,
    reading_oddness,
)
from scoring.inference.sampling import bearing_on
from scoring.inference.variations import (
    equivalent_returns,
    float_lines,
    floating,
    moves,
    rebased,
    varied,
)
from scoring.rules import Rules

_OPEN_TO_PRESETS = ("rounding", "ties", "deposits")
_OPEN_TO_NEIGHBOURS = ("floor", *CHOICES, *PRICES)
_CLOSE_READING = 8


def completed(fit: RuleFit, neighbours: Sequence[Rules]) -> Rules:
    """Fills each undecided key from the other eras, or else from the nearest preset."""
    for known in presets_like(fit.rules):
        values = {key: getattr(known, key) for key in _OPEN_TO_PRESETS}
        if fit.rules.uma_by_floaters and known.uma_by_floaters:
            values["uma_by_floaters"] = known.uma_by_floaters | fit.rules.uma_by_floaters
        if rules := _if_as_good(fit, values):
            fit = fit._replace(rules=rules)
            break
    for neighbour in neighbours:
        for key in _OPEN_TO_NEIGHBOURS:
            value = getattr(neighbour, key)
            if value not in (getattr(fit.rules, key), Rules.model_fields[key].default):
                fit = fit._replace(rules=_if_as_good(fit, {key: value}) or fit.rules)
    return _with_known_play(fit.rules)


def _with_known_play(rules: Rules) -> Rules:
    """Takes `[play]`, which no sheet shows, from a preset that matches in all the rest."""
    renamed = (known.changed(name=rules.name) for known in presets_like(rules))
    return next((known for known in renamed if known.changed(play=rules.play) == rules), rules)


def undecided(fit: RuleFit) -> tuple[str, ...]:
    """The keys where another value explains the games as well, in a rule file's order."""
    keys = {
        key
        for key in (*_OPEN_TO_NEIGHBOURS, "return_points", "uma", "float_line")
        if any(gain(rival, fit, key, at_least=0) is not None for rival in _rivals(key, fit))
    }
    if "return_points" in keys or not fit.explained:
        keys |= {"return_points", "uma"}
    if fit.rules.uma_by_floaters and _lacks_a_row(fit):
        keys.add("uma_by_floaters")
    return tuple(key for key in Rules.model_fields if key in keys)


def _if_as_good(fit: RuleFit, values: dict[str, object]) -> Rules | None:
    for rules in varied(fit.rules, **values):
        if rules == fit.rules or gain(rules, fit, at_least=0) is not None:
            return rules
    return None


def _rivals(key: str, fit: RuleFit) -> Iterator[Rules]:
    rules = fit.rules
    own = reading_oddness(rules)
    if key == "return_points":
        limit = max(own, min(PLAUSIBLE_READING, own + _CLOSE_READING))
        yield from (rival for rival in equivalent_returns(rules) if reading_oddness(rival) <= limit)
    elif key == "uma":
        yield from (rival for rival in rebased(rules) if reading_oddness(rival) <= own)
    elif key in CHOICES:
        if key != "bust" or rules.tobi:
            yield from moves(key, rules, ())
    else:
        for value in _other_values(key, fit):
            yield from varied(rules, **{key: value})


def _other_values(key: str, fit: RuleFit) -> Sequence[object]:
    rules = fit.rules
    if key == "floor":
        return [floor for floor in USUAL_FLOORS if floor != rules.floor]
    if key == "float_line":
        lines = {rules.return_points, *float_lines(rules)} - {rules.floats_from}
        return [line for line in lines if line % 1000 == 0 and rules.uma_by_floaters]
    # A price is in doubt only if the sheet has its event at all.
    return [getattr(rules, key) + 1] if bearing_on(key, [*fit.explained, *fit.missed]) else []


def _lacks_a_row(fit: RuleFit) -> bool:
    """Some number of floaters that is common at a table has no explained game."""
    seen = {floating(game, fit.rules) for game in fit.explained}
    return not seen >= set(
        range(0 if fit.rules.floats_from > fit.rules.start else 1, fit.rules.players)
    )
