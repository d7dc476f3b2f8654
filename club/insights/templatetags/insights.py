from collections.abc import Sequence

from django import template
from django.urls import reverse

from club.insights.forms import SEAT_KEYS
from club.members.models import Member

register = template.Library()


@register.simple_tag
def needs_address(table: Sequence[Member], rule_set: int, **choices: object) -> str:
    """“What do I need?” for these players, in seat order, with the choices that aren't empty."""
    seats = zip(SEAT_KEYS, (member.pk for member in table), strict=False)
    chosen = {name: value for name, value in choices.items() if value}
    return reverse("insights:needs", query={**dict(seats), "rules": rule_set, **chosen})
