"""The picker, for templates that have no Django form."""

from typing import Any

from django import template

from club.members.models import Member
from club.members.roster import search_members

register = template.Library()
_LARGEST_CIRCLE = 30  # Among so few, people find a name by eye.


@register.inclusion_tag("members/picker/dialog.html")
def picker_dialog() -> dict[str, Any]:
    """Once on a page whose script calls `pickMember`, or that has a `member_picker`."""
    return {}


@register.inclusion_tag("members/picker/button.html")
def member_picker(name: str, **options: Any) -> dict[str, Any]:
    """A button that posts a member's id as `name`. The template lists its options."""
    return {"name": name, **options}


@register.simple_tag
def has_roster_numbers() -> bool:
    return Member.objects.filter(number_key__gt="").exists()


@register.inclusion_tag("members/picker/find.html")
def find_member(query: str = "") -> dict[str, Any]:
    """A way to any member's page, which opens with `query`. A small club sees nothing."""
    regulars = search_members().filter(is_retired=False, is_guest=False).order_by()
    return {"is_large": regulars[_LARGEST_CIRCLE:].exists(), "query": query}
