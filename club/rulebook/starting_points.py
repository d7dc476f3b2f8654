"""What a new rule set can start from."""

from django.utils.translation import gettext

from scoring import Rules, preset
from scoring.presets import PRESETS
from scoring.rules import MAX_NAME

_USUAL = {3: "tenhou-3p", 4: "tenhou"}


def blank_rules(players: int) -> Rules:
    """A `base` for a `RuleForm` that is sent with every key, so only `players` matters."""
    return preset(_USUAL[players])


def titled_preset(key: str) -> Rules:
    return preset(key).changed(name=gettext(PRESETS[key].title))


def copy_of(rules: Rules) -> Rules:
    room = MAX_NAME - len(pattern := gettext("%(name)s (copy)")) + len("%(name)s")
    return rules.changed(name=pattern % {"name": rules.name[:room]})


def for_players(rules: Rules, players: int) -> Rules:
    """Adapts rules to a table size: its usual start and return, and uma from last to top only."""
    if players == rules.players:
        return rules
    usual = blank_rules(players)
    return rules.changed(
        players=players,
        start=usual.start,
        return_points=usual.return_points,
        floor=rules.floor and min(rules.floor, usual.start),
        float_line=None,
        uma=(rules.uma[0], *[0] * (players - 2), -rules.uma[0]),
        uma_by_floaters={},
    )
