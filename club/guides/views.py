from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from club.guides.reading import read_guide
from club.guides.topics import GUIDES, is_used
from club.members.access import ClubRequest, Role, allow, require_switch


@allow(Role.STAFF)
@require_safe
def guide(request: ClubRequest, name: str) -> HttpResponse:
    """Without the sections on what the club has switched off."""
    offered = {key: label for key, label in GUIDES.items() if is_used(key, request.club)}
    require_switch(name in offered)
    text = read_guide(name, get_language())
    sections = [each for each in text.sections if is_used(f"{name}#{each.key}", request.club)]
    context = {"name": name, "offered": offered, "guide": text, "sections": sections}
    return render(request, "guides/guide.html", context)
