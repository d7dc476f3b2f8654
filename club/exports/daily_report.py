"""The figures of the daily report, for its page and for the workbook alike."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import groupby
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from club.base.bulk import BATCH
from club.base.dates import HOUR
from club.ledger.fees.at_the_door import first_ticked_day, with_paid_day_rates
from club.ledger.fees.owed import DayFees, Subtotal, fees_of_day
from club.ledger.games import SettledGame
from club.ledger.models import Evening, Payment, Result, Revision
from club.members.models import Change, Club, Member
from club.members.status import as_on_day
from club.seasons.models import TableAssignment


class DailyReport(NamedTuple):
    day: date
    note: str
    fees: DayFees
    hours: list[Subtotal]
    visitors: list[Member]  # everyone who played, except staff
    new_customers: list[Member]
    is_ticked: bool  # whether the house had begun to tick fees as received

    @property
    def games(self) -> int:
        return len(self.fees.games)

    @property
    def walk_ins(self) -> int:
        """The visitors who gave no name."""
        return sum(member.walked_in_on is not None for member in self.visitors)


def daily_reports(
    club: Club, first: date, last: date, games: Sequence[SettledGame]
) -> list[DailyReport]:
    """One for each day with a game or a payment. `games` are all of these days', in order."""
    by_day = {day: list(own) for day, own in groupby(games, lambda game: game.revision.day)}
    payments = defaultdict(list)
    for payment in Payment.objects.standing().filter(day__range=(first, last)):
        payments[payment.day].append(payment)
    evenings = Evening.objects.filter(day__range=(first, last)).in_bulk()
    begun, ticked_from = _hours_begun(club, first, last), first_ticked_day()
    newcomers = _newcomers(club, first, games)

    def hour_of(game: Revision) -> int | None:
        return begun.get((game.day, game.game_id), game.time and game.time // HOUR)

    reports = []
    for day in sorted({*by_day, *payments}):
        evening = evenings.get(day, Evening())
        fees = with_paid_day_rates(fees_of_day(by_day.get(day, []), evening, payments[day]), day)
        played = (person.member for person in fees.people if person.games)
        visitors = [member for member in played if not as_on_day(member, day).is_staff]
        new = [x for x in visitors if newcomers.get(x.pk) == day and not x.walked_in_on]
        hours, is_ticked = fees.subtotals(hour_of), bool(ticked_from and ticked_from <= day)
        reports.append(DailyReport(day, evening.note, fees, hours, visitors, new, is_ticked))
    return reports


def _hours_begun(club: Club, first: date, last: date) -> dict[tuple[date, int], int]:
    """By business day and game. Only the floor knows when a game began."""
    games = Revision.objects.filter(day__range=(first, last)).values("game")
    on_floor = TableAssignment.objects.on_floor().filter(game__in=games)
    instants = on_floor.values_list("game", "began_at")
    began = {game: club.day_and_time(at) for game, at in instants if at}
    return {(day, game): seconds // HOUR for game, (day, seconds) in began.items()}


def _newcomers(club: Club, first: date, games: Sequence[SettledGame]) -> dict[int, date]:
    """The days of first games, by member. Those on an earlier or imported roster are not new."""
    ids = {seat.member.pk for game in games for seat in game.seats}
    since = datetime.combine(first, time(club.day_ends_at), club.zone)
    log = Change.objects.filter(code="member.added", at__gte=since)
    log = log.filter(data__member__in=ids) if len(ids) <= BATCH else log
    added = dict(log.exclude(data__has_key="from_roster").values_list("data__member", "at"))
    played = Result.everything.filter(member=OuterRef("pk")).order_by("day").values("day")
    members = Member.objects.only("pk").annotate(first_day=Subquery(played[:1]))
    return {
        pk: member.first_day
        for pk, member in members.in_bulk(ids.intersection(added)).items()
        if member.first_day <= club.day_and_time(added[pk])[0]
    }
