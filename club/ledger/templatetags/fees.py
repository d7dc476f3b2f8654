from datetime import date
from functools import partial
from typing import NamedTuple

from django import template

from club.ledger.fees.owed import DayFees, PersonFee, fees_on
from club.members import house_rules
from club.members.access import ClubRequest
from club.members.cache import cache_version, cached
from club.members.models import Member

register = template.Library()
register.simple_tag(house_rules.charges_fees)


class AtCounter(NamedTuple):
    going: list[PersonFee]  # with a balance: those who are leaving, then those who have left
    last_ticked: PersonFee | None


@register.simple_tag
def day_fees(request: ClubRequest, day: date) -> DayFees:
    """The floor asks for each person, on every staff device, every few seconds."""
    if "day_fees" not in vars(request):
        version = cache_version(request.club)
        vars(request)["day_fees"] = cached(version, ("fees", day), partial(fees_on, day))
    fees: DayFees = vars(request)["day_fees"]
    return fees


@register.filter
def fee_of(fees: DayFees, member: Member) -> PersonFee | None:
    return next((person for person in fees.people if person.member == member), None)


@register.simple_tag
def at_counter(fees: DayFees, present: set[int], leaving: set[int]) -> AtCounter:
    going = [x for x in fees.unsettled if x.member.pk in leaving or x.member.pk not in present]
    ticked = (person for person in fees.people if person.payments)
    return AtCounter(
        sorted(going, key=lambda person: person.member.pk not in leaving),
        max(ticked, key=lambda person: person.payments[-1].pk, default=None),
    )
