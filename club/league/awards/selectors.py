"""The awards of a month or a year, from its games as they are now."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from django.db.models import F

from club.league.awards.contenders import prizes_among
from club.league.awards.lists import AwardLists
from club.league.awards.prizes import Prize
from club.league.models import Award
from club.league.periods import Period
from club.league.ranked_lines import RankedLines
from club.league.standings import Shown, terms_for
from club.ledger.models import PLAY_ORDER, PastTotal, Result
from club.ledger.selectors import Scope
from club.members.models import Club, Group, current_member
from scoring.standings import CountedResult
from scoring.standings.awards import Contest
from scoring.standings.tally import Tally


def period_prizes(
    period: Period,
    players: int,
    club: Club,
    shown: Shown = lambda member: member,
    group: Group | None = None,
    most: int | None = None,
) -> list[Prize]:
    """The winners, or until the period ends the leaders. Only a month and a year have any.

    With a `group`, only the awards that are limited to it. `most` is of one award's prizes.
    """
    awards = [each for each in AwardLists().of(period) if not group or each.group_id == group.pk]
    if not awards:
        return []
    scope, (order, minimum) = Scope(players, period.first, period.last), terms_for(period, club)
    lines = RankedLines.of(scope, order, minimum, shown)
    return prizes_among(lines, awards, minimum, partial(_results, scope), most)


def contest_of(
    period: Period,
    players: int,
    club: Club,
    awards: Sequence[Award],
    shown: Shown = lambda member: member,
) -> tuple[Contest, RankedLines]:
    """Reads the games one by one only if one of these awards needs them."""
    scope, (order, minimum) = Scope(players, period.first, period.last), terms_for(period, club)
    lines = RankedLines.of(scope, order, minimum, shown)
    groups = {who: entry.group for who, entry in lines.entries() if entry.can_be_ranked}
    is_needed = any(award.terms.of_kind.needs_results for award in awards)
    results = _results(scope) if is_needed else {}
    own = {who: seats for who, seats in results.items() if who in groups}
    return Contest([row for row in lines.rows() if row.who in groups], minimum, own, groups), lines


def _results(
    scope: Scope, members: Collection[int] | None = None
) -> dict[int, Sequence[CountedResult]]:
    """Each member's games in order, and the evenings that are known through past totals."""
    found: defaultdict[int, list[CountedResult]] = defaultdict(list)
    games = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
    games = games if members is None else games.filter(member__in=members)
    columns = ("day", "member", "points", "total", "marks", "place_1")
    for day, who, points, *figures in games.order_by(*PLAY_ORDER).values_list(*columns).iterator():
        found[who].append(CountedResult(day, who, Tally(1, *figures), points))
    past = PastTotal.objects.within(scope.first, scope.last).filter(scope.rule_sets)
    for day, who in past.filter(last=F("first")).values_list("first", current_member()):
        found[who].append(CountedResult(day, who, Tally(), since=day))
    return dict(found)
