from datetime import date

from django import template

from club.ledger.entry.form_data import GameFormData
from club.ledger.entry.lineup import Lineup
from club.members.access import ClubRequest
from club.seasons.models import TableAssignment
from club.seating.selectors import schedules_on

register = template.Library()


@register.inclusion_tag("seating/awaited.html")
def awaited_tables(
    request: ClubRequest, day: date
) -> dict[str, list[tuple[TableAssignment, GameFormData]]]:
    tables = (table for schedule in schedules_on(day) for table in schedule.awaited)
    return {
        "tables": [
            (t, lineup(t).form_data_for(request, t.in_round.rule_set, t.members)) for t in tables
        ]
    }


@register.filter
def lineup(table: TableAssignment) -> Lineup:
    return Lineup(table.number, table.in_round.rule_set_id, table.pk, table.ids)


@register.filter
def has_draw(day: date) -> bool:
    return TableAssignment.objects.drawn().filter(round__day=day).exists()
