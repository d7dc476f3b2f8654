"""An average with its 95% interval, in words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.insights.interval import Interval, interval
from scoring.standings.measures import MEASURES, Measure


class Estimate(NamedTuple):
    label: str
    mean: str
    low: str
    high: str
    par: str
    verdict: str
    bar: dict[str, str]  # percentages along a line whose middle is par


def estimates(totals: Sequence[int], half_places: Sequence[int], players: int) -> list[Estimate]:
    """None where the games are too few to tell."""
    found = []
    if results := interval(totals):
        found.append(_estimate(MEASURES["average"], results, Fraction(0)))
    if places := interval(half_places, per=2):
        par = Fraction(players + 1, 2)
        found.append(_estimate(MEASURES["average_place"], places.within(1, players), par))
    return found


def _estimate(measure: Measure, found: Interval, par: Fraction) -> Estimate:
    verdicts = {
        1: _("Better than even, by more than luck is likely to explain."),
        0: _("Luck alone could explain this. These games can’t tell it from even."),
        -1: _("Below even, by more than luck is likely to explain."),
    }
    verdict = verdicts[found.side_of(par) * measure.direction]
    reach = max(abs(end - par) for end in found)
    bar = {key: f"{float(50 + 45 * (x - par) / reach):.1f}%" for key, x in found._asdict().items()}
    mean, low, high, even = map(measure.style.text, (*found, par))
    return Estimate(_(measure.label), mean, low, high, even, verdict, bar)
