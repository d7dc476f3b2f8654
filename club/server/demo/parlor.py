"""The sample club as a parlor: numbers and groups, fees, and a floor with games in play."""

from datetime import date, timedelta
from random import Random

from django.utils import timezone

from club.floor.services import seats
from club.floor.services.setup import set_tables
from club.floor.services.tables import changing_floor
from club.ledger.fees.owed import fees_on
from club.ledger.fees.payments import receive
from club.ledger.fees.rates import Rates, set_rates
from club.ledger.fees.recharging import charge_again
from club.ledger.models import RuleSet
from club.members.changes import change_settings, write_transaction
from club.members.groups import add_group
from club.members.models import Account, Group, Member
from club.members.roster import add_nameless_guest, change_member
from club.seasons.models import Round, TableAssignment
from club.server.demo.fixture import fixture
from club.table.models import Scorecard

_FIRST_NUMBER = 101


def furnish(owner: Account, today: date, rng: Random) -> None:
    with write_transaction():
        change_settings(owner, has_floor=True, has_grades=True)
        groups = {name: add_group(name, owner) for name in fixture("parlor")["groups"]}
        _number_and_group(groups, owner)
        set_rates(today, _rates(groups), owner)
        charge_again(today, [each.member.pk for each in fees_on(today).people], owner)
        present = _fill_floor(owner, today, rng)
        gone = [each for each in fees_on(today).unsettled if each.member.pk not in present]
        for person in gone[1:]:  # One is left to tick.
            receive(person.member, today, person.unpaid, 0, owner)


def _number_and_group(groups: dict[str, Group], owner: Account) -> None:
    about = fixture("parlor")
    group_of = {name: groups[key] for key, each in about["groups"].items() for name in each["has"]}
    members = Member.objects.filter(is_guest=False).order_by("pk")
    for number, member in enumerate(list(members), start=_FIRST_NUMBER):
        change_member(
            member,
            owner,
            in_past_too=("group", "is_staff"),
            number=str(number),
            group=group_of.get(member.name, groups[about["usual_group"]]),
            is_staff=member.pays_no_fee,
        )


def _rates(groups: dict[str, Group]) -> Rates:
    rates: Rates = {}
    for name, about in fixture("parlor")["groups"].items():
        rule_sets = [None] if about.get("is_for_day") else [x.pk for x in RuleSet.objects.all()]
        rates |= {(groups[name].pk, rule_set): about["fee"] for rule_set in rule_sets}
    return rates


def _fill_floor(owner: Account, today: date, rng: Random) -> set[int]:
    """With those who play nowhere else, and walk-ins. Returns who is seated or waiting."""
    about = fixture("parlor")
    rule_sets = list(RuleSet.objects.order_by("pk"))
    set_tables([rule_sets[table["rule_set"]] for table in about["tables"]], owner)
    drawn = Round.objects.filter(day=today).earliest("pk").present
    busy = [*drawn, *Scorecard.objects.latest("started_at").players]
    free = Member.objects.filter(is_retired=False).exclude(pk__in=busy).order_by("pk")
    queue = list(free.values_list("pk", flat=True))
    wanted = about["waiting"] + sum(table["seated"] for table in about["tables"])
    queue += [add_nameless_guest(owner).pk for _ in range(wanted - len(queue))]
    rng.shuffle(queue)
    everyone = set(queue)
    for number, table in enumerate(about["tables"], start=1):
        for seat in range(table["seated"]):
            with changing_floor() as floor:
                seats.seat(floor, seats.SeenSeat(number, seat), queue.pop())
        began = timezone.now() - timedelta(minutes=table.get("minutes", 0))
        TableAssignment.objects.on_floor().filter(number=number).update(began_at=began)
    for _ in range(about["waiting"]):
        with changing_floor() as floor:
            seats.add_waiting(floor, queue.pop(), None)
    return everyone - set(queue)
