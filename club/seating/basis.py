"""What a draw goes by besides the day's own rounds: standings, past meetings and teams."""

from collections import Counter
from random import Random

from django.db.models import Q

from club.base.dates import Month
from club.league.standings import standings
from club.ledger.models import Result
from club.ledger.sums import Scope
from club.members.models import Club
from club.seasons.books import counting_in
from club.seasons.tables import season_table
from club.seating.models import Evening
from club.seating.schedule import games_of
from scoring.seating import Round, meetings


def best_first(evening: Evening, players: list[int], seats: int) -> list[int]:
    """Those with no games yet come last, in an order decided by lot."""
    if evening.season:
        listed = [row.member.pk for row in season_table(evening.season).rows]
    else:
        listed = [row.member.pk for row in standings(_scope(evening, seats), Club.load().rank_by)]
    position = {pk: index for index, pk in enumerate(listed)}
    by_lot = Random(evening.seed).sample(players, len(players))
    return sorted(by_lot, key=lambda pk: position.get(pk, len(listed)))


def past_meetings(evening: Evening, players: list[int], seats: int) -> Counter[tuple[int, int]]:
    scope = _scope(evening, seats)
    counted = scope.rule_sets & Q(day__range=(scope.first, scope.last))
    results = Result.objects.filter(counting_in(evening.season) if evening.season else counted)
    games = games_of(results.filter(member__in=players).values_list("game", "member"))
    return meetings([Round(tuple(map(tuple, games.values())))])


def _scope(evening: Evening, seats: int) -> Scope:
    first = Month.of(evening.day).first if evening.by_month else evening.day
    return Scope(seats, first, evening.day)
