from datetime import date

from django import template

from club.seating.models import DrawnRound
from club.seating.schedule import Table, schedule_on

register = template.Library()


@register.inclusion_tag("seating/awaited.html")
def awaited_tables(day: date) -> dict[str, list[Table]]:
    return {"tables": schedule_on(day).awaited}


@register.filter
def has_draw(day: date) -> bool:
    return DrawnRound.objects.filter(evening__day=day).exists()
