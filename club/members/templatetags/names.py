from django import template

from club.members.access import ClubRequest
from club.members.change_authors import actor, was_sent_in
from club.members.models import Club, Member
from club.members.names import as_seen, as_viewer
from club.members.network import is_in_room

register = template.Library()
register.filter(actor)
register.filter(was_sent_in)
register.filter(as_viewer)


@register.filter
def seen_by(member: Member, request: ClubRequest) -> str:
    return as_seen(request, member).label


@register.filter
def is_closed_to_members(request: ClubRequest) -> bool:
    """True if a member who asked from the same place would be turned away with no way in."""
    return request.club.viewing == Club.Viewing.ROOM and not is_in_room(request)
