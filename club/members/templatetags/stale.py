"""The `{% seen_change %}` tag, which every template has with no `load`."""

from typing import cast

from django import template
from django.utils.html import format_html

from club.members.access import ClubRequest
from club.members.stale import SEEN, club_and_last_change

register = template.Library()


@register.simple_tag(takes_context=True)
def seen_change(context: template.RequestContext) -> str:
    """Renders the hidden field that `stale.check_unchanged` reads."""
    before_view = cast(ClubRequest, context.request).seen_change
    seen = club_and_last_change()[1] if before_view is None else before_view
    if seen is None:
        return ""
    return format_html('<input type="hidden" name="{}" value="{}">', SEEN, seen)
