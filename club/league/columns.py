"""How the measures are headed and shown, on pages and in the command's table."""

from django.utils.translation import gettext, pgettext

from club.base.dates import Month
from club.base.templatetags.jancho import figure
from club.ledger.models import Revision, RuleVersion, Total
from club.ledger.sums import Scope
from scoring.standings.measures import AVERAGE, AVERAGE_PT, MARKS, NET_COUNT, PT, RATE, Measure
from scoring.standings.tally import Tally

NO_VALUE = "–"
SIGNED_STYLES = {style.name for style in (PT, AVERAGE_PT, MARKS, NET_COUNT)}
_PER_GAME_STYLES = {style.name for style in (AVERAGE_PT, AVERAGE, RATE)}


def has_value(measure: Measure, tally: Tally) -> bool:
    """Someone with only an adjustment has no averages and no rates."""
    return tally.games > 0 or measure.style.name not in _PER_GAME_STYLES


def text_of(measure: Measure, tally: Tally) -> str:
    return measure.text(tally) if has_value(measure, tally) else NO_VALUE


def cell(measure: Measure, tally: Tally) -> str:
    """For a page: in the colour of its sign, if it has one."""
    text, is_signed = text_of(measure, tally), measure.style.name in SIGNED_STYLES
    return figure(text, float(measure.formula(tally))) if is_signed else text


def heading_of(measure: Measure, marks_apart: bool) -> str:
    if marks_apart and measure.key == "total":
        return pgettext("the figure beside marks", "pts")
    return gettext(measure.label)


def keeps_marks_apart(scope: Scope) -> bool:
    """Whether any of these games was settled under a rule that keeps marks apart."""
    versions = list(RuleVersion.objects.filter(scope.rule_sets))
    apart = [one for one in versions if one.rules.marks_apart]
    games = Revision.objects.counted().filter(rule_version__in=apart)
    if scope.is_all_time:  # Given days, the database would walk through every game in them.
        return games.exists()
    first, last = Month.of(scope.first), Month.of(scope.last)
    totals = Total.objects.filter(month__range=(first.code, last.code), games__gt=0)
    played = set(totals.filter(rule_set__versions__in=apart).values_list("rule_set", flat=True))
    always_apart = played - {one.rule_set_id for one in versions if one not in apart}
    if always_apart and (scope.first, scope.last) == (first.first, last.last):
        return True
    return bool(played) and games.filter(day__range=(scope.first, scope.last)).exists()
