"""The picker, for templates that have no Django form."""

from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("members/picker/dialog.html")
def picker_dialog() -> dict[str, Any]:
    """Once on a page whose script calls `pickMember`, or that has a `member_picker`."""
    return {}


@register.inclusion_tag("members/picker/button.html")
def member_picker(name: str, **options: Any) -> dict[str, Any]:
    """A button that posts a member's id as `name`. The template lists its options."""
    return {"name": name, **options}
