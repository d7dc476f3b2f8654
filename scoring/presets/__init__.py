"""The rule sets that come with the product. None of them is official."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from scoring.errors import Refusal
from scoring.errors import translatable as _
from scoring.rule_file import read_rules
from scoring.rules import PRICED_IN_UNIT, Rules


class About(NamedTuple):
    title: str
    assumed: tuple[str, ...] = ()  # keys that the source leaves unsaid
    featured: bool = False


DEFAULT = "club"
PRESETS = {
    "club": About(_("Club standard"), ("mark_value", *PRICED_IN_UNIT), featured=True),
    "m-league": About(_("M.League style"), featured=True),
    "tenhou": About(_("Tenhou style"), featured=True),
    "m-tomo": About(
        _("Marks kept apart (M-tomo style)"),
        ("start", "return_points", "rounding", "yakuman_ron"),
        featured=True,
    ),
    "parlor-4p": About(_("Parlor, four players"), ("uma",)),
    "east-sudden-death": About(_("East round with sudden death"), ("uma", "ties")),
    "classroom": About(_("Mahjong classroom"), ("uma",)),
    "competition": About(_("Competition")),
    "jpml": About(_("Japan Professional Mahjong League style")),
    "saikouisen": About(_("Saikouisen style"), ("chombo",)),
    "wrc": About(_("World Riichi Championship style"), ("chombo",)),
    "ema": About(_("European Mahjong Association style")),
    "tenhou-rounded": About(_("Tenhou style, rounded (before 2022)")),
    "mahjong-soul": About(_("Mahjong Soul style")),
    "parlor-3p": About(_("Parlor, three players"), ("uma",), featured=True),
    "tenhou-3p": About(_("Tenhou style, three players"), featured=True),
}


@cache
def preset(name: str) -> Rules:
    if name not in PRESETS:
        sentence = _("There is no preset “%(name)s”. The presets are: %(presets)s.")
        raise Refusal("bad_input", sentence, name=name, presets=", ".join(PRESETS))
    return read_rules((files(__name__) / f"{name}.toml").read_bytes())
