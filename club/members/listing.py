"""The parts into which the list of members is divided, each with its count."""

from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext, pgettext

from club.members.models import Member


class Tab(NamedTuple):
    label: str
    only: dict[str, Any]  # a filter
    size: int


def tabs_of(members: QuerySet[Member]) -> dict[str, Tab]:
    """By the page's `group`. Everyone is in one of the first three. It takes one query."""
    columns = ("is_retired", "is_guest", "is_staff", "group", "group__name")
    counted = list(members.order_by("group").values(*columns).annotate(size=Count("pk")))
    active = {"is_retired": False}
    parts = {
        "members": (pgettext("group of people", "Members"), active | {"is_guest": False}),
        "guests": (pgettext("group of people", "Guests"), active | {"is_guest": True}),
        "retired": (pgettext("group of people", "Retired"), {"is_retired": True}),
        "staff": (gettext("Staff"), active | {"is_staff": True}),
    }
    for row in (row for row in counted if row["group"]):
        parts[str(row["group"])] = (row["group__name"], active | {"group": row["group"]})
    return {
        key: Tab(label, only, sum(row["size"] for row in counted if only.items() <= row.items()))
        for key, (label, only) in parts.items()
    }


def tab_of(member: Member) -> str:
    return "retired" if member.is_retired else "guests" if member.is_guest else "members"
