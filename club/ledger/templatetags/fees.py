from collections.abc import Collection
from datetime import date
from functools import partial
from typing import NamedTuple

from django import template

from club.ledger.fees.at_the_door import earlier_unpaid, with_day_rate, with_paid_day_rates
from club.ledger.fees.owed import DayFees, PersonFee, fees_on
from club.ledger.fees.rates import RateHistory
from club.members import house_rules
from club.members.access import ClubRequest
from club.members.cache import cache_version, cached
from club.members.models import Member

register = template.Library()
register.simple_tag(house_rules.charges_fees)


class AtCounter(NamedTuple):
    fees: DayFees
    here: dict[int, PersonFee | None]  # by the id of everyone on the floor
    going: list[PersonFee]  # with a balance: those who are leaving, then those who have left
    earlier: list[tuple[date, PersonFee]]  # unpaid, of those who are here
    last_ticked: PersonFee | None

    @property
    def people_to_ask(self) -> int:
        return len({each.member for each in (*self.going, *(x for _day, x in self.earlier))})


@register.simple_tag
def at_counter(request: ClubRequest, day: date, present: set[int], leaving: set[int]) -> AtCounter:
    """The floor asks for each person, on every staff device, whenever anything changes."""
    if "at_counter" not in vars(request):
        vars(request)["at_counter"] = _at_counter(
            cache_version(request.club), day, present, leaving
        )
    counter: AtCounter = vars(request)["at_counter"]
    return counter


def _at_counter(
    version: str, day: date, present: Collection[int], leaving: Collection[int]
) -> AtCounter:
    fees = with_paid_day_rates(cached(version, ("fees", day), partial(fees_on, day)), day)
    members, rates = Member.objects.filter(pk__in=present), RateHistory()
    here = {each.pk: with_day_rate(each, day, fees.of(each), rates) for each in members}
    last_games = [person for pk in sorted(leaving) if (person := here[pk]) and person.balance]
    gone = [person for person in fees.unsettled if person.member.pk not in present]
    key = ("earlier fees", day, frozenset(present))
    earlier = cached(version, key, partial(earlier_unpaid, present, day))
    ticked = (person for person in fees.people if person.payments)
    last_ticked = max(ticked, key=lambda person: person.payments[-1].pk, default=None)
    return AtCounter(fees, here, last_games + gone, earlier, last_ticked)


@register.filter
def fee_of(counter: AtCounter, member: Member) -> PersonFee | None:
    return counter.here.get(member.pk)
