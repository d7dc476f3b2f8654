"""The hall's screen, and the seating on a player's phone. Both are the same for every role."""

from functools import partial
from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from club.league.viewer_cookie import who_is_looking
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.cache import cache_version, cached
from club.members.names import as_viewer
from club.tournaments.hall.clock import now, with_time
from club.tournaments.hall.phones import shared_seating
from club.tournaments.hall.screen import VIEWS, screen_context
from club.tournaments.views.lookup import tournament_or_404


@allow(Role.VIEWER)
@require_safe
def screen(request: ClubRequest, pk: int) -> HttpResponse:
    """With a `stamp`, only the contents, or nothing if they are still those of that stamp."""
    version = cache_version(request.club)
    tournament, stamp = tournament_or_404(request, pk), f"{version}.{get_language()}"
    if request.GET.get("stamp") == stamp:
        return with_time(HttpResponse(status=HTTPStatus.NO_CONTENT))
    asked = request.GET["show"] if request.GET.get("show") in VIEWS else ""
    room = as_viewer(request)
    shown = cached(version, ("hall", pk, asked), partial(screen_context, room, tournament, asked))
    context = shown | {"tournament": tournament, "stamp": stamp, "asked": asked, "now": now()}
    page = "screen_contents" if "stamp" in request.GET else "screen"
    return with_time(render(room, f"tournaments/hall/{page}.html", context))


@allow(Role.VIEWER)
@require_safe
def seating(request: ClubRequest, pk: int) -> HttpResponse:
    """Takes a `stamp` as `screen` does."""
    require_switch(request.club.has_tournaments)
    shared = shared_seating(request.club, pk)
    if shared is None:
        raise Http404
    if request.GET.get("stamp") == shared.stamp:
        return with_time(HttpResponse(status=HTTPStatus.NO_CONTENT))
    me = who_is_looking(request)
    context = {
        "tournament": shared.tournament,
        "shared": shared,
        "own": shared.seats_of(me.pk if me else None),
    }
    if "stamp" in request.GET:
        return with_time(HttpResponse(render_to_string("tournaments/hall/own_seat.html", context)))
    return render(request, "tournaments/hall/seating.html", context | {"now": now()})
