from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.insights.career import MemberDetail
from club.insights.opponents import meetings
from club.league.columns import keeps_marks_apart
from club.league.viewer_cookie import member_with_id
from club.league.views.member import kind_context, member_or_404
from club.ledger.selectors import Scope
from club.members.access import ClubRequest, Role, allow
from club.members.models import Member
from club.members.names import as_seen
from scoring.outlook.interval import FEWEST_GAMES


@allow(Role.VIEWER)
@require_safe
def detail_page(request: ClubRequest, pk: int) -> HttpResponse:
    member, scope, context = _member_context(request, pk)
    detail = MemberDetail(member, scope, partial(as_seen, request), context["marks_apart"])
    context |= {"detail": detail, "games": len(detail.played), "fewest": FEWEST_GAMES}
    return render(request, "insights/detail.html", context)


@allow(Role.VIEWER)
@require_safe
def opponents_page(request: ClubRequest, pk: int) -> HttpResponse:
    member, scope, context = _member_context(request, pk)
    asked = member_with_id(request.GET.get("against", ""))
    found, has_more = meetings(member, scope, partial(as_seen, request), asked)
    context |= {"meetings": found, "has_more": has_more, "asked": asked and as_seen(request, asked)}
    return render(request, "insights/opponents.html", context)


def _member_context(request: ClubRequest, pk: int) -> tuple[Member, Scope, dict[str, Any]]:
    member = member_or_404(str(pk))
    context = kind_context(request, member)
    scope = Scope(context["players"])
    context |= {"member": as_seen(request, member), "marks_apart": keeps_marks_apart(scope)}
    return member, scope, context
