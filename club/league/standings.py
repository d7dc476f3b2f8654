"""Who stands where. The pages, the command and the workbook all read this."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from club.base.dates import Month
from club.base.text import search_key
from club.league.periods import Period
from club.league.ratings import RATING, ratings_at_end
from club.ledger.month_terms import guests_among, kept_terms
from club.ledger.sums import Scope, tallies_by_member
from club.members.models import Club, Member
from club.members.roster import members_by_id
from scoring.standings.measures import RANKING_MEASURES
from scoring.standings.ranking import Merit, merit, ranks_of
from scoring.standings.rating import Rating
from scoring.standings.tally import Tally

Shown = Callable[[Member], Member]


class Standing(NamedTuple):
    rank: int | None  # none for guests, and for members under the minimum
    member: Member
    tally: Tally


class Terms(NamedTuple):
    rank_by: str
    min_games: int


def terms_of(month: Month, club: Club) -> Terms:
    """A month keeps those that it was closed with, even if reopened, so that its ranks stay."""
    source = kept_terms(month) or club
    return Terms(source.rank_by, source.min_games)


def terms_for(period: Period, club: Club) -> Terms:
    """Only a month has a minimum."""
    return terms_of(period.month, club) if period.kind == "month" else Terms(club.rank_by, 0)


def standings(
    scope: Scope, by: str = "total", min_games: int = 0, shown: Shown = lambda member: member
) -> list[Standing]:
    """Everyone who played, best first. `by` is a ranking measure's key, or `RATING`."""
    return ranked(tallies_by_member(scope), scope, by, min_games, shown)


def ranked(
    tallies: Mapping[int, Tally],
    scope: Scope,
    by: str = "total",
    min_games: int = 0,
    shown: Shown = lambda member: member,
) -> list[Standing]:
    """The unranked follow the ranked.

    Equals are listed by the names that are `shown`, so their order gives no hidden name away.
    """
    merits = _merits(tallies, scope, by)
    members = {pk: shown(each) for pk, each in _members_as_they_were(tallies, scope).items()}
    least = games_needed(by, min_games)
    entitled = [pk for pk in tallies if not members[pk].is_guest and tallies[pk].games >= least]
    rank_of = dict(zip(entitled, ranks_of([merits[pk] for pk in entitled]), strict=True))
    rows = [Standing(rank_of.get(pk), members[pk], tally) for pk, tally in tallies.items()]
    return sorted(
        rows,
        key=lambda row: (
            row.rank is None,
            row.member.is_guest,
            row.rank is None and row.tally.games == 0,
            row.rank or merits[row.member.pk],
            -row.tally.total,
            search_key(row.member.reading or row.member.name),
            row.member.key,
        ),
    )


def games_needed(by: str, min_games: int) -> int:
    """Someone with only an adjustment has a total, but no average or rate to be ranked by."""
    return max(min_games, 0 if by in ("total", "marks") else 1)


def _merits(tallies: Mapping[int, Tally], scope: Scope, by: str) -> dict[int, Merit]:
    if by == RATING:
        ratings = ratings_at_end(scope)
        return {pk: (-ratings.get(pk, Rating()).exact,) for pk in tallies}
    return {pk: merit(tally, [RANKING_MEASURES[by]]) for pk, tally in tallies.items()}


def _members_as_they_were(ids: Iterable[int], scope: Scope) -> dict[int, Member]:
    """A guest who joins later stays a guest in a month that has been closed."""
    members, month = members_by_id(ids), Month.of(scope.first)
    if (scope.first, scope.last) == (month.first, month.last) and (close := kept_terms(month)):
        guests = guests_among(members.values(), close)
        for member in members.values():
            member.is_guest = member.pk in guests
    return members
