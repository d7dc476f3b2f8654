"""Tonight's made-up draw: four rounds at two tables, where one player sits out each round."""

from datetime import date
from random import Random

from django.db.models import F

from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings
from club.members.models import Account, Member
from club.seasons.models import Round, TableAssignment
from club.seating.selectors import schedule_on
from club.seating.services import draw_more
from club.table.models import Scorecard

_PRESENT = 9
_ROUNDS = 4


def furnish(owner: Account, today: date, rng: Random) -> None:
    change_settings(owner, has_seating=True, has_board=True)
    regulars = Member.objects.filter(is_guest=False, is_retired=False, merged_into=None)
    schedule = schedule_on(today)
    schedule.latest.seed = rng.getrandbits(31)
    in_play = Scorecard.objects.latest("started_at")
    present = list(regulars.exclude(pk__in=in_play.players).order_by("pk")[:_PRESENT])
    draw_more(schedule, present, Round(rule_set=default_rule_set()), _ROUNDS, owner)
    # The tables up to that game's are the floor's.
    TableAssignment.objects.filter(round__day=today).update(number=F("number") + in_play.table)
