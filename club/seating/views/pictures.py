"""A day's results as tables, which the browser draws as a picture."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.base.dates import parse_day
from club.base.errors import parsed_or_404
from club.ledger.day_sheet import sums_by_player
from club.ledger.games import games_between
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_viewer


@allow(Role.VIEWER)
@require_safe
def day_results(request: ClubRequest, day: str) -> HttpResponse:
    shown = parsed_or_404(parse_day, day)
    games = games_between(shown, shown)
    context = {
        "room": as_viewer(request),
        "day": shown,
        "games": games,
        "sums": sums_by_player(games),
        "shows_marks": any(game.rules.marks_apart for game in games),
    }
    return render(request, "seating/day_results.html", context)
