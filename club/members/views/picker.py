"""What the picker asks the server: who matches, and to add someone. See static/members/picker."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from club.base.errors import text_error
from club.base.text import error_message
from club.members import roster
from club.members.access import ClubRequest, Role, allow
from club.members.finding import find
from club.members.form_guards import once
from club.members.models import Member
from scoring import Refusal

_LONGEST_TEXT = 300  # a card's address


@allow(Role.VIEWER)
@require_safe
def search(request: ClubRequest) -> HttpResponse:
    return search_answer(request, with_retired=True)


def search_answer(request: ClubRequest, *, with_retired: bool) -> HttpResponse:
    text = request.GET.get("q", "").replace("\0", "").strip()[:_LONGEST_TEXT]
    members, has_more, exact = find(request, text, with_retired=with_retired)
    people = [_person(request, each) for each in members]
    answer = {"people": people, "has_more": has_more, "exact": exact and _person(request, exact)}
    return JsonResponse(answer, json_dumps_params={"ensure_ascii": False})


@allow(Role.STAFF)
@once
@require_POST
def add_player(request: ClubRequest) -> HttpResponse:
    try:
        return JsonResponse({"exact": _person(request, _added(request))})
    except Refusal as refusal:
        return text_error(422, error_message(refusal))


def _added(request: ClubRequest) -> Member:
    name, is_guest = request.POST.get("name", ""), request.POST.get("kind") == "guest"
    if is_guest and not name.strip():
        return roster.add_nameless_guest(request.account)
    reading = request.POST.get("reading", "")
    return roster.add_member(name, request.account, reading=reading, is_guest=is_guest)


def _person(request: ClubRequest, seen: Member) -> dict[str, Any]:
    return {
        "member": seen.pk,
        "name": seen.label,
        "reading": seen.reading,
        "nickname": seen.nickname,
        "number": seen.number if request.is_staff else "",
        "pays_no_fee": request.is_staff and seen.pays_no_fee,
        "is_guest": seen.is_guest,
        "is_retired": seen.is_retired,
    }
