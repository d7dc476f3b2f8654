"""What someone who has just come in owes: today's day rate, and earlier days' fees."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import Q, QuerySet, Sum

from club.base import hooks
from club.ledger.fees.owed import DayFees, PersonFee, fees_of_day
from club.ledger.fees.rates import RateHistory
from club.ledger.games import settled
from club.ledger.models import Evening, Payment, Result, Revision
from club.members.models import Member, current_member, entries_of

_LOOKED_BACK, _MOST_DAYS = timedelta(days=365), 5


def with_day_rate(
    member: Member, day: date, person: PersonFee | None, rates: RateHistory
) -> PersonFee | None:
    """`person` is their line of the day. Before their first game it gets their day rate, if any."""
    if (person and person.games) or member.pays_no_fee:
        return person
    amount = rates.day_rate_of(member, day)
    if amount is None:
        return person
    return PersonFee(member, 0, 0, amount, True, person.payments if person else [])


def with_paid_day_rates(fees: DayFees, day: date) -> DayFees:
    """A day rate that was taken at the door is a fee, unless they have left without a game."""
    paid = {each.member.pk for each in fees.people if each.received and not each.games}
    if fees.bill or not paid:
        return fees
    paid &= {pk for find in hooks.EXPECTED_PLAYERS for pk in find(day)}
    rates = RateHistory()
    people = [
        with_day_rate(each.member, day, each, rates) or each if each.member.pk in paid else each
        for each in fees.people
    ]
    return fees._replace(people=people)


def first_ticked_day() -> date | None:
    """Before it, the house didn't use the tick, and nothing is known to be unpaid."""
    return Payment.objects.standing().order_by("day").values_list("day", flat=True).first()


def earlier_unpaid(members: Collection[int], today: date) -> list[tuple[date, PersonFee]]:
    """These members' latest days with fees still to pay, oldest first. A room bill is no fee."""
    if not members or not (ticked_from := first_ticked_day()):
        return []
    days = max(ticked_from, today - _LOOKED_BACK), today - timedelta(days=1)
    bills = Evening.objects.filter(day__range=days, bill__gt=0).values("day")
    results = Result.everything.filter(member__in=members, day__range=days).exclude(day__in=bills)
    payments = Payment.objects.standing().filter(member__in=entries_of(*members), day__range=days)
    unpaid = []
    for day, doubted in sorted(_days_in_doubt(results, payments).items()):
        own = results.filter(member__in=doubted, day=day).values("game")
        games = settled(Revision.objects.counted().filter(game__in=own))
        people = fees_of_day(games, None, list(payments.filter(day=day))).people
        unpaid += [(day, each) for each in people if each.member.pk in doubted and each.unpaid]
    return unpaid


def _days_in_doubt(results: QuerySet[Result], payments: QuerySet[Payment]) -> dict[date, set[int]]:
    """Members by day, from sums alone. A result doesn't hold a day rate, so no tick is a doubt."""
    by_day = payments.order_by().values_list(current_member(), "day").annotate(paid=Sum("amount"))
    received = {(member, day): paid for member, day, paid in by_day}
    charged = results.filter(Q(fees__gt=0) | Q(member__pays_no_fee=False)).order_by("-day")
    doubted: dict[date, set[int]] = {}
    found: Counter[int] = Counter()
    for member, day, fees in charged.values_list("member", "day").annotate(due=Sum("fees")):
        if received.get((member, day), 0) < max(fees, 1) and found[member] < _MOST_DAYS:
            found[member] += 1
            doubted.setdefault(day, set()).add(member)
    return doubted
