"""A period's standings as a `Listing`, for the command and the API."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from club.base.database import one_moment
from club.league.columns import keeps_marks_apart
from club.league.listing import Extra, Line, Listing
from club.league.periods import Period
from club.league.query import check_players
from club.league.ratings import RATING, ratings_at_end
from club.league.standings import Shown, ranked
from club.ledger.models import Result, RuleSet
from club.ledger.sums import Scope, tallies_by_member
from scoring.standings import Row, Score
from scoring.standings.best import left_out
from scoring.standings.measures import RANKING_MEASURES

RANKING_KEYS = [*RANKING_MEASURES, RATING]


def scope_of(period: Period, rule_set: RuleSet | None, players: int | None) -> Scope:
    check_players(rule_set, players)
    players = rule_set.players if rule_set else players or 4
    return Scope(players, period.first, period.last, rule_set)


def of_period(
    scope: Scope, by: str, min_games: int, best: int | None, shown: Shown = lambda member: member
) -> Listing:
    """With `best`, a total holds only so many results, and any adjustments."""
    lines = ranked_lines(_rows(scope, best), scope, by, min_games, shown)
    extras = [rating_column(lines, scope)] if by == RATING else []
    return Listing(lines, scope.players, keeps_marks_apart(scope), extras)


def ranked_lines(
    rows: Mapping[int, Row],
    scope: Scope,
    by: str,
    min_games: int,
    shown: Shown = lambda member: member,
) -> list[Line]:
    measure = RANKING_MEASURES.get(by, RANKING_MEASURES["total"])
    tallies = {who: row.tally_for(measure) for who, row in rows.items()}
    return [
        Line(rank, member.label, rows[member.pk], member.is_guest)
        for rank, member, _tally in ranked(tallies, scope, by, min_games, shown)
    ]


def rating_column(lines: Iterable[Line], scope: Scope) -> Extra:
    ratings = {pk: float(rating.shown) for pk, rating in ratings_at_end(scope).items()}
    return Extra(RATING, _("Rating"), [ratings.get(line.row.who) for line in lines], ".2f")


def _rows(scope: Scope, best: int | None) -> dict[int, Row]:
    with one_moment():
        tallies = tallies_by_member(scope)
        drops_any = best and any(tally.games > best for tally in tallies.values())
        dropped = _left_out(scope, best) if best and drops_any else {}
    return {
        who: Row(who, tally, dropped=Score(dropped.get(who, 0))) for who, tally in tallies.items()
    }


def _left_out(scope: Scope, best: int) -> dict[int, int]:
    results = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
    return left_out(results.values_list("member", "total").iterator(), best)
