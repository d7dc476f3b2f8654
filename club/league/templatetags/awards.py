from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django import template

from club.league.awards.prizes import MOST_ON_A_PAGE, Prize
from club.league.awards.selectors import period_prizes
from club.league.awards.titles import Occasion, Title, all_titles
from club.league.catching_up import Lag, page_lag
from club.league.selection import Selection
from club.members.access import ClubRequest
from club.members.cache import cache_version, cached, once_in_batch
from club.members.models import Member, entries_of
from club.members.names import as_seen
from club.members.roster import members_by_id

register = template.Library()
MOST_HOLDERS = 10


class HeldTitle(NamedTuple):
    name: str
    holders: list[Member]
    is_champion: bool
    has_more: bool


@register.simple_tag
def prizes_of(request: ClubRequest, selection: Selection) -> list[Prize]:
    """Awards go by every rule's games, so a page of one rule's has none."""
    period, players, club = selection.period, selection.players, selection.club
    if selection.rule_set or period.kind not in ("month", "year"):
        return []
    shown, group = partial(as_seen, request), selection.group
    key = ("awards", period, players, group, request.is_staff)
    decide = partial(period_prizes, period, players, club, shown, group, MOST_ON_A_PAGE)
    return cached(cache_version(club), key, decide)


@register.inclusion_tag("league/awards/titles.html")
def titles(request: ClubRequest, players: int, member: Member | None = None) -> dict[str, Any]:
    """A card of the club's titles, or one member's, by occasion."""
    was_behind = (lag := page_lag.get() or Lag()).is_behind  # Then the page has said so.
    found = once_in_batch(("titles", players), partial(all_titles, players, request.club))
    if member:
        entries = set(entries_of(member.pk).values_list("pk", flat=True))
        found = [x._replace(holders=[]) for x in found if entries.intersection(x.holders)]
    members = members_by_id(who for title in found for who in title.holders[:MOST_HOLDERS])
    seen = {who: as_seen(request, each) for who, each in members.items()}
    rows: list[tuple[Occasion, list[HeldTitle]]] = [
        (occasion, _held(list(own), seen))
        for occasion, own in groupby(found, attrgetter("occasion"))
    ]
    return {
        "longer": [row for row in rows if not row[0].is_month],
        "months": [row for row in rows if row[0].is_month],
        "is_behind": lag.is_behind and not was_behind,
        "member": member,
        "players": players,
    }


def _held(titles: list[Title], seen: dict[int, Member]) -> list[HeldTitle]:
    """Joins the titles of one name, such as two champions who were typed in one by one."""
    holders: dict[tuple[str, bool], set[Member]] = {}
    for title in titles:
        holders.setdefault((title.name, title.is_champion), set()).update(
            seen[who] for who in title.holders[:MOST_HOLDERS]
        )
    cut = {title.name for title in titles if title.holders[MOST_HOLDERS:]}
    return [
        HeldTitle(name, sorted(own, key=attrgetter("key")), is_champion, name in cut)
        for (name, is_champion), own in holders.items()
    ]


@register.filter
def size_class(text: str, fitting: int) -> str:
    """How far a line of a certificate has to shrink, given how many wide characters fit."""
    width = max(sum(0.55 if x.isascii() else 1 for x in line) for line in text.split("\n"))
    return "" if width <= fitting else "long" if width <= 1.5 * fitting else "longest"
