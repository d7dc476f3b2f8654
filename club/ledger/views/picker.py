"""Finding a player for a seat."""

from django.http import HttpResponse
from django.shortcuts import render

from club.base.text import match_key
from club.ledger.entry.slip import whole
from club.ledger.models import Result
from club.members.access import ClubRequest, Role, allow
from club.members.roster import in_reading_order, search_members

SHOWN = 40
_RECENT_SEATS = 800


@allow(Role.STAFF)
def pick(request: ClubRequest) -> HttpResponse:
    text = request.GET.get("new_name", "").strip()[:100]
    matches = search_members(text) if text else search_members().filter(is_retired=False)
    seated = {whole(pk) for pk in request.GET.getlist("player")}
    latest_first = Result.objects.order_by("-pk").values_list("member", flat=True)[:_RECENT_SEATS]
    recency = {pk: position for position, pk in enumerate(dict.fromkeys(latest_first))}
    members = sorted(
        in_reading_order(matches),
        key=lambda member: (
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
        "is_taken": any(member.key == match_key(text) for member in members),
    }
    return render(request, "ledger/slip/candidates.html", context)
