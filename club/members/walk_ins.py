"""A parlor's guests with no name. They are numbered from 1 each day, and tagged with the date."""

from collections.abc import Mapping
from datetime import date
from itertools import count

from django.db.models import QuerySet
from django.utils.translation import gettext

from club.base.text import member_key
from club.members.models import Alias, Club, Member


def next_label(day: date) -> tuple[str, str]:
    """A name and a tag. A number stays taken once its bearer has a real name, as an alias."""
    tag = f"{day.month}/{day.day}"
    if Member.objects.filter(tag=tag, walked_in_on__lt=day).exists():
        tag = f"{day.year}/{tag}"
    for number in count(1):
        name = gettext("Walk-in %(number)s") % {"number": number}
        key = member_key(Member(name=name, tag=tag).label)
        if not any(model.objects.filter(key=key).exists() for model in (Member, Alias)):
            break
    return name, tag


def once_named(member: Member, details: Mapping[str, object]) -> dict[str, object]:
    """What else changes when these details give a walk-in a name, or make them a member."""
    is_named = details.get("name", member.name) != member.name
    has_joined = not details.get("is_guest", True)
    if not member.walked_in_on or details.get("is_retired") or not (is_named or has_joined):
        return {}
    has_date_tag = details.get("tag", member.tag) == member.tag
    return {"walked_in_on": None} | ({"tag": ""} if is_named and has_date_tag else {})


def without_earlier(members: QuerySet[Member], club: Club, text: str = "") -> QuerySet[Member]:
    """Leaves out the walk-ins of earlier days, unless a date such as 4/10 was typed."""
    return members if "/" in member_key(text) else members.exclude(walked_in_on__lt=club.today())
