"""What a reader may know of a member's name. Every name that a viewer sees comes through here."""

import re
from collections import Counter
from collections.abc import Callable
from copy import copy

from django.db.models import Count
from django.utils import translation
from django.utils.translation import gettext

from club.base.text import match_key
from club.members.access import ClubRequest, Role, act_as
from club.members.models import Club, Member


def as_seen(request: ClubRequest, member: Member) -> Member:
    """Returns the member, or where names are hidden a copy under their nickname. Never save it."""
    if request.is_staff or not request.club.nicknames_only:
        return member
    if "nicknames" not in vars(request):
        vars(request)["nicknames"] = _Nicknames(request.club.language)
    seen: Member = vars(request)["nicknames"].stand_in(member)
    return seen


def viewers_names(club: Club) -> Callable[[Member], Member]:
    """`as_seen` by a viewer, for what is made without a request."""
    return _Nicknames(club.language).stand_in if club.nicknames_only else lambda member: member


def as_viewer(request: ClubRequest) -> ClubRequest:
    """Returns a copy of the request with at most a viewer's role, for what everyone will read."""
    room = copy(request)
    act_as(room, min(request.role, Role.VIEWER))
    return room


def _repeated_nicknames() -> Counter[str]:
    """How many members have each. Merged entries are counted apart, so that an index does it."""
    keys = Member.objects.filter(nickname_key__gt="").values_list("nickname_key")
    repeated = keys.annotate(uses=Count("*")).filter(uses__gt=1)
    merged = Member.objects.filter(merged_into__gt=0).values_list("nickname_key", flat=True)
    return Counter(dict(repeated)) - Counter(merged)


class _Nicknames:
    """Makes the unique names that viewers see. One is built for each request."""

    def __init__(self, language: str) -> None:
        with translation.override(language):
            self.neutral = gettext("Member %(number)s")
        self.uses = _repeated_nicknames()
        # A nickname can also be typed to look like one of the labels that are made here.
        self.made_up = re.compile(match_key(self.neutral) % {"number": r"\d+"} + r"|.*#\d+")

    def stand_in(self, member: Member) -> Member:
        name = self.of(member)
        return Member(
            pk=member.pk,
            name=name,
            key=match_key(name),
            group_id=member.group_id,
            is_guest=member.is_guest,
            is_staff=member.is_staff,
            former_statuses=member.former_statuses,
            is_retired=member.is_retired,
        )

    def of(self, member: Member) -> str:
        key = match_key(member.nickname)
        if not key:
            return self.neutral % {"number": member.pk}
        if self.uses[key] > 1 or self.made_up.fullmatch(key):
            return f"{member.nickname} #{member.pk}"
        return member.nickname
