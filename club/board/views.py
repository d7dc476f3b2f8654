"""The board for a TV."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from club.base.parsing import parse_id
from club.board import selectors
from club.members import cache
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.names import as_seen, as_viewer
from club.seasons.models import Competition
from club.seating.selectors import schedules_on


@allow(Role.VIEWER)
@require_safe
def board_page(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_board)
    return render(request, "board/board.html", _contents(request))


@allow(Role.VIEWER)
@require_safe
def news(request: ClubRequest) -> HttpResponse:
    """The board's contents, or nothing if they are still those of the stamp that it sends."""
    require_switch(request.club.has_board)
    if request.GET.get("stamp") == _in_language(cache.cache_version(request.club)):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "board/contents.html", _contents(request))


def _in_language(stamp: str) -> str:
    return f"{stamp}.{get_language()}"


def _contents(request: ClubRequest) -> dict[str, Any]:
    # First, so that a write meanwhile is fetched next time.
    stamp = cache.cache_version(request.club)
    room = as_viewer(request)
    today, shown = request.club.today(), partial(as_seen, room)
    running = selectors.seasons_on_show(request.club)
    groups = [schedule.ahead for schedule in schedules_on(today, shown)]
    asked = request.GET.get("show", "")
    seasons = _chosen(asked, running) if request.club.has_league else []
    by_year = asked == "year"
    rankings = partial(selectors.rankings, seasons, request.club, shown, by_year)
    return {
        "stamp": _in_language(stamp),
        "room": room,
        "today": today,
        "seasons": running,
        "rankings": cache.cached(
            stamp, ("board", by_year, *(each.pk for each in seasons)), rankings
        ),
        "games": selectors.latest_games(today),
        # Once a table has finished, its players want to see the round after too.
        "rounds": [each for ahead in groups if ahead for each in ahead[: 1 + ahead[0].has_results]],
    }


def _chosen(asked: str, running: list[Competition]) -> list[Competition]:
    """A season that is gone, as after a restore, is as if none had been asked for."""
    if asked in ("month", "year"):
        return []
    return list(Competition.objects.listed().filter(pk=parse_id(asked) or 0)) or running
