from datetime import date

from django import template

from club.ledger.entry.lineup import drawn_slip
from club.ledger.entry.slip import Slip
from club.ledger.models import RuleSet
from club.members.access import ClubRequest
from club.seating.models import DrawnRound
from club.seating.schedule import Table, schedule_on

register = template.Library()


@register.inclusion_tag("seating/awaited.html")
def awaited_tables(request: ClubRequest, day: date) -> dict[str, list[tuple[Table, Slip]]]:
    tables, rules = schedule_on(day).awaited, RuleSet.objects.in_bulk()
    return {
        "tables": [
            (each, drawn_slip(request, rules[each.drawn.rule_set_id], each.members, each.number))
            for each in tables
        ]
    }


@register.filter
def has_draw(day: date) -> bool:
    return DrawnRound.objects.filter(evening__day=day).exists()
