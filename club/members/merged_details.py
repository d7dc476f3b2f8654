"""What a member takes over from an entry that is merged into them, and later gives back."""

from collections.abc import Iterable

from club.members.models import Account, Change, Member
from club.members.roster import change_member

# What each detail is when nobody has said more. Any other value wins over it in a merge.
_UNSAID: dict[str, object] = {
    "reading": "",
    "nickname": "",
    "is_guest": True,
    "is_retired": True,
    "pays_no_fee": False,
}


def gained(member: Member, into: Member) -> dict[str, object]:
    """The details of `into` that change when `member` is merged into them."""
    return {
        field: getattr(member, field)
        for field, unsaid in _UNSAID.items()
        if getattr(into, field) == unsaid != getattr(member, field)
    }


def give_back(entries: Iterable[Member], by: Account | None) -> None:
    """Leaves these entries of one person with no detail that came from an entry outside them."""
    taken = {entry: _taken_over(entry) for entry in entries}
    for entry, fields in taken.items():
        details = {}
        for field in fields:
            own = [getattr(other, field) for other in taken if field not in taken[other]]
            if getattr(entry, field) not in own:
                said = (value for value in own if value != _UNSAID[field])
                details[field] = next(said, _UNSAID[field])
        change_member(entry, by, is_from_merge=True, **details)


def _taken_over(member: Member) -> set[str]:
    """A detail that someone has edited since the merge is the member's own."""
    changes = Change.objects.filter(code="member.changed", data__member=member.pk).order_by("pk")
    latest = {field: change for change in changes for field in change.data["fields"]}
    return {
        field
        for field, change in latest.items()
        if change.data.get("from_merge") and getattr(member, field) != _UNSAID[field]
    }
