from club.ledger.fees.payments import receive
from club.ledger.fees.rates import set_rates
from club.ledger.models import Payment

ROLES = {
    "exports:daily_report": "staff",
    "ledger:rates": "owner",
    "ledger:recharge": "staff",
    "ledger:tick": "staff",
    "ledger:untick": "staff",
}


def furnish(text, cast):
    set_rates(cast.day, {(None, None): 1500}, cast.by)
    receive(cast.members[1], cast.day, 500, 0, cast.by)
    return {"ledger:untick pk": Payment.objects.get().pk}
