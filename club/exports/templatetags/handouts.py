from typing import Any

from django import template
from django.urls import reverse

from club.exports.ticks import ticks_for
from club.exports.workbook.contents import OF_A_GROUP
from club.league.selection import Selection
from club.members.access import ClubRequest
from club.seasons.models import Competition

register = template.Library()


@register.simple_tag
def handouts_of(
    request: ClubRequest, selection: Selection | str, season: Competition
) -> dict[str, Any]:
    """The addresses of what can be handed out about the selection, or with none the season."""
    products, period = ("poster", "picture"), None
    subject: dict[str, str] = {}
    if isinstance(selection, Selection):
        period = selection.period
        subject = period.query | ({"group": str(selection.group.pk)} if selection.group else {})
        query = subject | {"players": str(selection.players)}
        query |= {"rules": str(selection.rule_set.pk)} if selection.rule_set else {}
        links = {each: reverse(f"exports:{each}", query=query) for each in products}
        links["workbook"] = reverse("exports:period_workbook")
    else:
        routes = {each: f"exports:{season.kind}_{each}" for each in (*products, "workbook")}
        links = {each: reverse(route, args=[season.pk]) for each, route in routes.items()}
    ticks = ticks_for(request, period or season) if request.is_staff else []
    ticks = [tick for tick in ticks if tick.key in OF_A_GROUP or "group" not in subject]
    return {**links, "query": subject, "ticks": ticks}
