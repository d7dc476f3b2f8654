"""Ticking a person's fee as received, and taking a tick back."""

from datetime import date

from django.utils.translation import gettext_noop

from club.ledger.fees.at_the_door import with_day_rate
from club.ledger.fees.owed import fees_on
from club.ledger.fees.rates import RateHistory
from club.ledger.models import Payment
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Member
from scoring import Refusal

_CHANGED = gettext_noop(
    "The fee of %(name)s was changed after you opened the page, so nothing was done. "
    "See how it stands now."
)


def receive(member: Member, day: date, amount: int, before: int, by: Account | None) -> bool:
    """Notes money that changed hands: a negative amount was given back.

    `amount` is the balance that the page showed, when `before` had been received. Whatever has
    been played since stays unpaid. Returns False if another device has just noted the same.
    """
    with write_transaction():
        member = Member.objects.get(pk=member.pk).current
        person = with_day_rate(member, day, fees_on(day).of(member), RateHistory())
        if person and person.received == before + amount:
            return False
        if not person or person.received != before or before + amount < 0:
            raise Refusal("stale", _CHANGED, name=member.label)
        code = "fee.received" if amount > 0 else "fee.given_back"
        change = log_change(code, by, member=member.pk, day=str(day), fee=abs(amount))
        Payment.objects.create(member=member, day=day, amount=amount, change=change)
        return True


def take_back(payment: Payment, by: Account | None) -> None:
    """Only a person's latest of the day can be, so that what was given back was received."""
    with write_transaction():
        member = Member.objects.get(pk=payment.member_id).current
        of_day = Payment.objects.standing().filter(day=payment.day)
        own = [each for each in of_day if each.member.current == member]
        if payment not in own:
            return
        if payment != own[-1]:
            raise Refusal("stale", _CHANGED, name=member.label)
        logged = {"member": member.pk, "day": str(payment.day), "fee": abs(payment.amount)}
        payment.voided = log_change("fee.unticked", by, "", **logged)
        payment.save()
