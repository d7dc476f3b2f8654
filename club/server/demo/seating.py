"""Tonight's made-up draw: four rounds at four tables, where one player sits out each round."""

from datetime import date
from random import Random

from django.db.models import F

from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings
from club.members.models import Account, Member
from club.seasons.models import Round, TableAssignment
from club.seating.selectors import schedule_on
from club.seating.services import draw_more
from club.server.demo.table import TABLE

_PRESENT = 17
_ROUNDS = 4


def furnish(owner: Account, today: date, rng: Random) -> None:
    change_settings(owner, has_seating=True, has_board=True)
    regulars = Member.objects.filter(is_guest=False, is_retired=False, merged_into=None)
    schedule = schedule_on(today)
    schedule.latest.seed = rng.getrandbits(31)
    present = list(regulars.order_by("-pk")[:_PRESENT])  # The first ones play hand by hand.
    draw_more(schedule, present, Round(rule_set=default_rule_set()), _ROUNDS, owner)
    TableAssignment.objects.filter(round__day=today).update(number=F("number") + TABLE)
