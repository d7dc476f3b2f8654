"""A member's status: their group, and whether they are a guest or staff.

Each change notes the status before it in `Member.former_statuses`, with its day and its line in
the log. So an ended year, a closed month and a finished season can have everyone as they were.
"""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from datetime import date
from typing import Any

from django.db.models import Q

from club.members.models import Change, Club, Member

Status = dict[str, Any]
COLUMNS = {"group": "group_id", "is_guest": "is_guest", "is_staff": "is_staff"}


def status_of(member: Member) -> Status:
    return {column: getattr(member, column) for column in COLUMNS.values()}


def note_former(member: Member, before: Status, change: Change, day: date) -> None:
    member.former_statuses.append(before | {"change": change.pk, "day": str(day)})


def correct_former(member: Member, fields: Iterable[str]) -> None:
    """These fields were always as they are now."""
    now = {COLUMNS[field]: getattr(member, COLUMNS[field]) for field in fields if field in COLUMNS}
    member.former_statuses = [former | now for former in member.former_statuses]


def inherit_ended_years(member: Member, source: Member, club: Club) -> None:
    """For a member whose results of ended years all come from an entry that is merged into them."""
    this_year = str(club.first_day_of_this_year())
    latest = status_of(source) | {"day": this_year}
    inherited = [
        each | {"change": 0, "day": min(each["day"], this_year)}
        for each in (*source.former_statuses, latest)
    ]
    Member.objects.filter(pk=member.pk).update(former_statuses=inherited + member.former_statuses)


def rewind_to_day(members: Iterable[Member], day: date) -> None:
    """Gives them the status that they had at the end of this day. Never save them."""
    _rewind(members, "day", str(day))


def as_on_day(member: Member, day: date) -> Member:
    """`rewind_to_day` on a copy."""
    then = copy(member) if member.former_statuses else member
    rewind_to_day([then], day)
    return then


def rewind_to_change(members: Iterable[Member], change: int | None) -> None:
    """As `rewind_to_day`, for a line of the log. None leaves them as they are."""
    if change:
        _rewind(members, "change", change)


def _rewind(members: Iterable[Member], key: str, moment: object) -> None:
    for member in members:
        if former := next((x for x in member.former_statuses if x[key] > moment), None):
            for column in COLUMNS.values():
                setattr(member, column, former[column])


def guests_and_staff(at_change: int | None = None) -> frozenset[int]:
    """The ids of those who are not ranked, today or at a line of the log."""
    return _ids(Q(is_guest=True) | Q(is_staff=True), lambda x: not x.can_be_ranked, at_change)


def in_group(pk: int, at_change: int | None = None) -> frozenset[int]:
    """The ids of a group's members, today or at a line of the log."""
    return _ids(Q(group=pk), lambda x: x.group_id == pk, at_change)


def _ids(is_so: Q, was_so: Callable[[Member], bool], at_change: int | None) -> frozenset[int]:
    now = frozenset(Member.objects.filter(is_so).values_list("pk", flat=True))
    changed = list(Member.objects.exclude(former_statuses=[])) if at_change else []
    rewind_to_change(changed, at_change)
    return now - {each.pk for each in changed} | {x.pk for x in changed if was_so(x)}


def groups_of(ids: Collection[int], at_change: int | None = None) -> dict[int, int | None]:
    """The ids of these members' groups, today or at a line of the log."""
    members = Member.objects.in_bulk(ids)
    rewind_to_change(members.values(), at_change)
    return {pk: member.group_id for pk, member in members.items()}
