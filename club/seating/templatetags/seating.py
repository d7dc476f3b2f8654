from datetime import date

from django import template

from club.seating.models import DrawnRound
from club.seating.schedule import Table, schedule_on

register = template.Library()


@register.simple_tag
def awaited_tables(day: date) -> list[Table]:
    return schedule_on(day).awaited


@register.filter
def has_draw(day: date) -> bool:
    return DrawnRound.objects.filter(evening__day=day).exists()
