"""Who stands where. The pages, the command and the workbook all read this."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from club.base.dates import Month
from club.base.text import search_key
from club.ledger.closing import closed
from club.ledger.sums import Scope, tallies_by_member
from club.members.models import Club, Member
from club.members.roster import members_by_id
from scoring.measures import RANKING_MEASURES
from scoring.ranking import merit, ranks
from scoring.tally import Tally

Shown = Callable[[Member], Member]


class Standing(NamedTuple):
    rank: int | None  # none for guests, and for members under the minimum
    member: Member
    tally: Tally


class Terms(NamedTuple):
    rank_by: str
    min_games: int


def terms_of(month: Month, club: Club) -> Terms:
    """A closed month keeps those that it was closed with, so that its ranks stay as posted."""
    source = closed(month) or club
    return Terms(source.rank_by, source.min_games)


def standings(
    scope: Scope, by: str = "total", min_games: int = 0, shown: Shown = lambda member: member
) -> list[Standing]:
    """Everyone who played, best first, with the unranked after the ranked.

    Equals are listed by the names that are `shown`, so their order gives no hidden name away.
    """
    order = [RANKING_MEASURES[by]]
    tallies = tallies_by_member(scope)
    members = {pk: shown(each) for pk, each in _members_as_they_were(tallies, scope).items()}
    # Someone with only an adjustment has a total, but no average or rate to be ranked by.
    least = max(min_games, 0 if by in ("total", "marks") else 1)
    ranked = [pk for pk in tallies if not members[pk].is_guest and tallies[pk].games >= least]
    rank_of = dict(zip(ranked, ranks([tallies[pk] for pk in ranked], order), strict=True))
    rows = [Standing(rank_of.get(pk), members[pk], tally) for pk, tally in tallies.items()]
    return sorted(
        rows,
        key=lambda row: (
            row.rank is None,
            row.member.is_guest,
            row.rank is None and row.tally.games == 0,
            row.rank or merit(row.tally, order),
            -row.tally.total,
            search_key(row.member.reading or row.member.name),
            row.member.key,
        ),
    )


def _members_as_they_were(ids: Iterable[int], scope: Scope) -> dict[int, Member]:
    """A guest who joins later stays a guest in a closed month."""
    members, month = members_by_id(ids), Month.of(scope.first)
    if (scope.first, scope.last) == (month.first, month.last) and (close := closed(month)):
        for member in members.values():
            member.is_guest = member.pk in close.guests
    return members
