from django import template
from django.urls import reverse

from club.guides.topics import TOPIC_OF, is_used
from club.members.access import ClubRequest

register = template.Library()


@register.filter
def guide_url(request: ClubRequest) -> str:
    """Where a guide explains this page, or nothing."""
    topic = TOPIC_OF.get(request.resolver_match.view_name) if request.resolver_match else None
    if not topic or not is_used(topic, request.club):
        return ""
    name, mark, section = topic.partition("#")
    return reverse("guides:guide", args=[name]) + mark + section
