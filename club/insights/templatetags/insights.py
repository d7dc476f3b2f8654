from collections.abc import Sequence

from django import template
from django.urls import reverse

from club.insights.forms import SEAT_KEYS
from club.league.standings import NamedStandingsRow, anyone_has_yakuman
from club.ledger.models import PastHonour
from club.members.models import Club, Member
from club.members.years import has_ended_years

register = template.Library()


@register.simple_tag
def needs_address(table: Sequence[Member], rule_set: int, **choices: object) -> str:
    """“What do I need?” for these players, in seat order, with the choices that aren't empty."""
    seats = zip(SEAT_KEYS, (member.pk for member in table), strict=False)
    chosen = {name: value for name, value in choices.items() if value}
    return reverse("insights:needs", query={**dict(seats), "rules": rule_set, **chosen})


@register.filter
def has_titles(club: Club) -> bool:
    return PastHonour.objects.standing().filter(kind="title").exists() or has_ended_years(club)


@register.filter
def has_yakuman(lines: Sequence[NamedStandingsRow]) -> bool:
    """Whether one of these players has one, or any past one was entered."""
    past = PastHonour.objects.standing().filter(kind="yakuman")
    return anyone_has_yakuman(lines) or past.exists()
