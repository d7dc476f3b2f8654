"""The board for a TV."""

from copy import copy
from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from club.ledger.entry.slip import whole
from club.members import stamps
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_seen
from club.seasons.models import Season
from club.seasons.tables import running_on
from club.seasons.views.finding import check_league
from club.seating import board
from club.seating.schedule import Shown, schedule_on


@allow(Role.VIEWER)
@require_safe
def board_page(request: ClubRequest) -> HttpResponse:
    check_league(request)
    return render(request, "seating/board.html", _contents(request))


@allow(Role.VIEWER)
@require_safe
def news(request: ClubRequest) -> HttpResponse:
    """The board's contents, or nothing if they are still those of the stamp that it sends."""
    check_league(request)
    if request.GET.get("stamp") == _stamp(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "seating/board_contents.html", _contents(request))


def _stamp(request: ClubRequest) -> str:
    return f"{stamps.stamp(request.club)}.{get_language()}"


def _contents(request: ClubRequest) -> dict[str, Any]:
    stamp = _stamp(request)  # First, so that a write meanwhile is fetched next time.
    room = copy(request)
    room.is_staff = False  # The whole room reads it, whoever is signed in on the TV.
    today, shown = request.club.today(), partial(as_seen, room)
    running, ahead = running_on(today), schedule_on(today, shown).ahead
    return {
        "stamp": stamp,
        "room": room,
        "today": today,
        "seasons": running,
        "rankings": _rankings(request, running, shown),
        "games": board.latest_games(today),
        # Once a table has finished, its players want to see the round after too.
        "rounds": ahead[: 2 if ahead and ahead[0].has_results else 1],
    }


def _rankings(request: ClubRequest, running: list[Season], shown: Shown) -> list[board.Ranking]:
    """A season that is gone, as after a restore, is as if none had been asked for."""
    asked = request.GET.get("show", "")
    chosen = list(Season.objects.listed().filter(pk=whole(asked) or 0)) or running
    seasons = [] if asked == "month" else chosen
    found = [ranking for season in seasons for ranking in board.season_rankings(season, shown)]
    return found or board.month_rankings(request.club, shown)
