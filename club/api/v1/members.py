from typing import Any

from ninja import Query
from pydantic import BaseModel, Field

from club.api.v1.auth import ApiRequest
from club.api.v1.game_schemas import STAFF_ONLY
from club.api.v1.operations import operation
from club.api.v1.paging import Page, Paged
from club.api.v1.parsing import Id, not_found
from club.members import models
from club.members.access import Role
from club.members.names import as_seen
from club.members.roster import members_by_id, search_members

_DETAILS = ("reading", "nickname", "pays_no_fee", "note")
_HIDDEN = "Null if there is none, and for a read token if the club shows only nicknames."


class Member(BaseModel):
    member: int
    name: str = Field(description="For a read token, the nickname if the club shows only those.")
    guest: bool
    staff: bool
    retired: bool
    number: str | None = Field(description=f"On the roster, such as 007. {_HIDDEN}")
    group: str | None
    country: str | None = Field(description=_HIDDEN)
    reading: str = Field("", description=STAFF_ONLY)
    nickname: str = Field("", description=STAFF_ONLY)
    pays_no_fee: bool = Field(False, description=STAFF_ONLY)
    note: str = Field("", description=STAFF_ONLY)


@operation("GET", "/members", Role.VIEWER, Page[Member], tag="members")
def list_members(request: ApiRequest, params: Query[Paged]) -> dict[str, Any]:
    """In the order of `member`, with guests and those who have retired."""
    members, cursor = params.by_id(search_members().select_related("group"), request.club)
    return {"items": [_member(request, member) for member in members], "next": cursor}


@operation("GET", "/members/{member}", Role.VIEWER, Member, tag="members")
def get_member(request: ApiRequest, member: Id) -> dict[str, Any]:
    """The number of a member who was merged gives the one who remains."""
    if found := members_by_id([member]).get(member):
        return _member(request, found)
    raise not_found()


def _member(request: ApiRequest, member: models.Member) -> dict[str, Any]:
    seen = as_seen(request, member)
    return {
        "member": member.pk,
        "name": seen.label,
        "number": seen.number or None,
        "group": member.group.name if member.group else None,
        "country": seen.country or None,
        "staff": member.is_staff,
        "guest": member.is_guest,
        "retired": member.is_retired,
    } | {key: getattr(member, key) for key in _DETAILS if request.is_staff}
