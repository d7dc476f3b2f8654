from datetime import datetime

from django import template
from django.utils.formats import date_format

from club.base.dates import show_time
from club.floor.selectors import Floor
from club.members.models import Member

register = template.Library()


@register.filter
def floor_name(member: Member, floor: Floor) -> str:
    """Today's walk-ins need no date."""
    return member.name if member.walked_in_on == floor.day else member.label


@register.filter
def floor_time(moment: datetime, floor: Floor) -> str:
    return show_time(floor.club.day_and_time(moment)[1])


@register.filter
def earlier_day(moment: datetime, floor: Floor) -> str:
    """Empty for a moment of today."""
    day = floor.club.day_and_time(moment)[0]
    return "" if day == floor.day else date_format(day, "MONTH_DAY_FORMAT")
