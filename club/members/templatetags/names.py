from django import template

from club.members.access import ClubRequest
from club.members.actors import actor, was_sent_in
from club.members.models import Member
from club.members.names import as_seen

register = template.Library()
register.filter(actor)
register.filter(was_sent_in)


@register.filter
def seen_by(member: Member, request: ClubRequest) -> str:
    return as_seen(request, member).label
