"""Finding a player for a seat."""

from django.http import HttpResponse
from django.shortcuts import render

from club.base.text import match_key, search_key
from club.ledger.entry.slip import whole
from club.ledger.models import Result
from club.members.access import ClubRequest, Role, allow
from club.members.models import Member
from club.members.names import as_seen
from club.members.roster import in_reading_order, search_members

SHOWN = 40
_RECENT_SEATS = 800


@allow(Role.STAFF)
def pick(request: ClubRequest) -> HttpResponse:
    return candidates(request, can_add=True)


def candidates(request: ClubRequest, *, can_add: bool) -> HttpResponse:
    text = request.GET.get("new_name", "").strip()[:100]
    seated = {whole(pk) for pk in request.GET.getlist("player")}
    latest_first = Result.objects.order_by("-pk").values_list("member", flat=True)[:_RECENT_SEATS]
    recency = {pk: position for position, pk in enumerate(dict.fromkeys(latest_first))}
    members = sorted(
        in_reading_order(_matches(request, text)),
        key=lambda member: (
            match_key(member.name) != match_key(text),  # Enter takes the first: 林 before 小林.
            member.pk in seated and not text,
            member.is_retired,
            recency.get(member.pk, len(recency)),
        ),
    )
    shown = members[:SHOWN] + [member for member in members[SHOWN:] if member.pk in seated]
    context = {
        "text": text,
        "members": shown,
        "seated": seated,
        "has_more": len(members) > len(shown),
        "can_add": can_add,
        "is_taken": any(match_key(member.label) == match_key(text) for member in members),
    }
    return render(request, "ledger/slip/candidates.html", context)


def _matches(request: ClubRequest, text: str) -> list[Member]:
    if request.is_staff and text:
        return list(search_members(text))
    # By what the reader sees, or a search would give away the name behind a nickname.
    seen = (as_seen(request, member) for member in search_members().filter(is_retired=False))
    return [
        member
        for member in seen
        if search_key(text) in search_key(f"{member.label}|{member.reading}|{member.nickname}")
    ]
