"""Turns the results of `scoring.outlook.needs` into sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.insights.stakes import Side
from club.members.models import Member
from scoring import Rules
from scoring.figures import show_points
from scoring.outlook.needs import Case, LastGameNeed, Way
from scoring.standings.measures import MEASURES

BETWEEN = " / "


class NeedWording(NamedTuple):
    tone: str  # certain, impossible or open
    text: str
    doubt: str = ""  # where no one figure settles it
    proviso: str = ""
    also: str = ""


def place_name(place: int) -> str:
    return _(MEASURES[f"place_{place + 1}"].label)


def addressed(side: Side) -> str:
    """Returns the name for a sentence. Japanese adds an honorific, or quotes a team's name."""
    if isinstance(side, Member):
        return pgettext("a person in a sentence", "%(name)s") % {"name": side.label}
    return pgettext("a team in a sentence", "%(name)s") % {"name": side.label}


def say_need(need: LastGameNeed) -> NeedWording:
    if need.may is None:
        if need.is_certain:
            return NeedWording("certain", _("Any score"))
        return NeedWording("impossible", _("Not enough"))
    may = {"figure": _figure(need.may, need.is_lead)}
    if need.sure is None:
        return NeedWording(
            "open", _("It depends on the other scores"), _("At the least: %(figure)s") % may
        )
    doubt = _("May be enough: %(figure)s") % may if need.may != need.sure else ""
    return NeedWording("open", _figure(need.sure, need.is_lead), doubt)


def say_case(case: Case, rules: Rules) -> NeedWording:
    counts = BETWEEN.join(map(str, case.floaters))
    proviso = _("Players floating: %(counts)s") % {"counts": counts} if counts else ""
    # To lose, one would have to end up behind by more than all the points on the table.
    is_safe = case.need.is_lead and (case.need.sure or 0) <= -rules.table_total
    said = NeedWording("certain", _("Safe")) if is_safe else say_need(case.need)
    return said._replace(proviso=proviso)


def say_way(way: Way, rivals: Sequence[Side]) -> NeedWording:
    """`rivals` are those at the table who may or may not end up ahead."""
    if not way.rivals:
        return say_need(way.points)
    values = {"count": way.rivals, "names": BETWEEN.join(map(addressed, rivals))}
    is_all = way.rivals == len(rivals)
    text = (
        _("End level with or ahead of %(names)s in the standings")
        if is_all
        else _("End level with or ahead of %(count)s of %(names)s in the standings")
    )
    if way.points.is_certain:
        return NeedWording("open", text % values)
    return say_need(way.points)._replace(also=text % values)


def _figure(points: int, is_lead: bool) -> str:
    if not is_lead:
        return _("%(points)s points or more") % {"points": show_points(points)}
    values = {"points": show_points(abs(points))}
    if points < 0:
        return _("Within %(points)s points") % values
    return _("Ahead by %(points)s or more") % values if points else _("Level on points or better")
