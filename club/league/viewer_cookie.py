"""Which member the viewer says they are. It is a cookie, and grants nothing."""

import re

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from club.base.preferences import remember, remembered
from club.members.models import Member
from club.members.roster import members_by_id

_COOKIE = "me"


def member_with_id(text: str) -> Member | None:
    """Returns None for a bad id. A merged member's id gives the member they were merged into."""
    if not re.fullmatch(r"[0-9]{1,18}", text):
        return None
    return members_by_id([int(text)]).get(int(text))


def who_is_looking(request: HttpRequest) -> Member | None:
    return member_with_id(remembered(request, _COOKIE))


def remember_me(response: HttpResponseBase, member: Member | None) -> None:
    remember(response, _COOKIE, str(member.pk) if member else "")
