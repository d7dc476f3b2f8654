"""The `{% seen_change %}` tag, which every template has with no `load`."""

from django import template
from django.db import DatabaseError
from django.utils.html import format_html

from club.base.bulk import last_id
from club.members.models import Change
from club.members.stale import SEEN

register = template.Library()


@register.simple_tag
def seen_change() -> str:
    """Renders the hidden field that `stale.check_unchanged` reads."""
    try:
        return format_html('<input type="hidden" name="{}" value="{}">', SEEN, last_id(Change))
    except DatabaseError:  # A damaged database must still offer its restore.
        return ""
