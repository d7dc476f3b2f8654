"""The page that each line of the log links to, if its reader may open it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.urls import reverse

from club.auditlog.wording import LogLine
from club.base.dates import Month
from club.ledger.submissions import DECLINED
from club.members.access import ClubRequest
from club.members.models import Change, Club

# By the beginning of the code.
_OWNERS_PAGES = {
    "game.import": "imports:import",
    "past.totals": "imports:past",
    "past.title": "imports:past_title",
    "past.yakuman": "imports:past_yakuman",
    "game.resettl": "ledger:resettle",
    "club.year_awards": "league:awards",
    "club.month_awards": "league:awards",
    "club.logo": "members:look",
    "club.notice": "members:notice",
    "club.notes": "server:handover",
    "club.": "members:settings",
    "account.": "members:accounts",
    "link.viewer": "members:viewing",
    "link.entry": "ledger:entry_link",
    "token.": "api:tokens",
    "backup.": "backups:backups",
    "totals.": "backups:backups",
}


def linked(lines: Iterable[LogLine], request: ClubRequest) -> list[LogLine]:
    return [replace(line, href=_link(line.change, line.named, request)) for line in lines]


def _link(change: Change, named: Mapping[str, Any], request: ClubRequest) -> str:
    if "game" in named:
        return reverse("ledger:game", args=[named["game"]])
    if change.code == DECLINED:
        card = f"sent-{change.data['submission']}"
        return reverse("ledger:approve", query={"declined": 1}, fragment=card)
    if change.code.startswith("evening."):
        return reverse("ledger:day_by_person", args=[change.data["day"]])
    if change.code.startswith(("season.", "tournament.", "team.", "seating.")):
        return _in_the_league(change, named, request.club)
    page = next((to for start, to in _OWNERS_PAGES.items() if change.code.startswith(start)), "")
    if page and request.is_owner:
        return reverse(page)
    return _in_the_books(change.data)


def _in_the_league(change: Change, named: Mapping[str, Any], club: Club) -> str:
    if season := named.get("season"):
        is_on = club.has_tournaments if season.is_tournament else club.has_league
        return "" if season.is_removed or not is_on else str(season.get_absolute_url())
    if "day" in change.data and club.has_seating:
        return reverse("seating:show", query={"day": change.data["day"]})
    return ""


def _in_the_books(data: Mapping[str, Any]) -> str:
    if "month" in data:
        return reverse("ledger:month", args=[Month.from_code(data["month"])])
    if "total" in data:
        return reverse("ledger:adjustments")
    if "member" in data:
        return reverse("members:edit", args=[data["member"]])
    if "rule_set" in data:
        version = [data["version"]] if "version" in data else []
        return reverse("rulebook:show", args=[data["rule_set"], *version])
    return ""
