"""Head to head: how a member did in the games that they shared with each other player."""

from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from club.base.text import search_key
from club.league.standings import Shown
from club.ledger.models import Result
from club.ledger.selectors import Scope
from club.members.finding import SHOWN
from club.members.models import Member
from club.members.roster import members_by_id


class Meetings(NamedTuple):
    opponent: Member
    games: int
    above: int  # games finished in a better place than theirs
    below: int
    lead: int  # in results
    lead_in_marks: int

    @property
    def level(self) -> int:
        return self.games - self.above - self.below


def meetings(
    member: Member, scope: Scope, shown: Shown, first: Member | None = None
) -> tuple[list[Meetings], bool]:
    """The record against `first`, then against those met most, and whether there are more."""
    own = Result.objects.filter(scope.rule_sets, member=member)
    rows = own.values_list("game__results__member").annotate(
        met=Count("*"),
        above=Count("pk", filter=Q(place__lt=F("game__results__place"))),
        below=Count("pk", filter=Q(place__gt=F("game__results__place"))),
        lead=Sum(F("total") - F("game__results__total")),
        lead_in_marks=Sum(F("marks") - F("game__results__marks")),
    )
    sums = {pk: rest for pk, *rest in rows if pk != member.pk}
    asked = first.pk if first else None
    listed = sorted(sums, key=lambda pk: (pk != asked, -sums[pk][0], pk))[:SHOWN]
    found = [Meetings(shown(other), *sums[pk]) for pk, other in members_by_id(listed).items()]
    found.sort(key=lambda x: (x.opponent.pk != asked, -x.games, search_key(x.opponent.label)))
    return found, len(sums) > SHOWN
