"""The sheets that this device last ticked: a period's and a season's are remembered apart."""

from collections.abc import Collection
from typing import NamedTuple

from django.http.response import HttpResponseBase
from django.utils.translation import gettext_lazy as _

from club.base.preferences import remember, remembered
from club.base.templatetags.jancho import parlor_words
from club.exports.workbook.contents import FOR_MEMBERS, NOT_OF_A_SEASON, SHEETS, USUAL
from club.league.models import Award
from club.league.periods import Period
from club.ledger.models import Adjustment
from club.members.access import ClubRequest
from club.members.house_rules import charges_fees
from club.seasons.models import Competition

_COOKIES = {False: "sheets", True: "season_sheets"}


class Tick(NamedTuple):
    key: str
    label: str
    is_ticked: bool
    is_for_members: bool


def remember_ticks(response: HttpResponseBase, keys: Collection[str], of_season: bool) -> None:
    chosen = [key for key in SHEETS if key in keys]
    remember(response, _COOKIES[of_season], "-".join(["summary", *chosen]))


def ticks_for(request: ClubRequest, subject: Period | Competition) -> list[Tick]:
    """The sheets that it can have in this house."""
    period, labels = subject if isinstance(subject, Period) else None, dict(SHEETS)
    if isinstance(subject, Competition) and subject.is_tournament:
        labels |= {"adjustments": _("Penalties"), "season": _("Entrants and settings")}
    last_time = remembered(request, _COOKIES[period is None])
    ticked = last_time.split("-") if last_time else USUAL
    unused = {"season"} if period else set(NOT_OF_A_SEASON)
    if period and not (charges_fees() or request.club.has_floor):
        unused.add("fees")
    if period and not (period.kind in ("month", "year") and Award.objects.exists()):
        unused.add("awards")
    if not Adjustment.everything.exists():
        unused.add("adjustments")
    return [
        Tick(key, parlor_words(label, request.club.has_floor), key in ticked, key in FOR_MEMBERS)
        for key, label in labels.items()
        if key not in unused
    ]
