"""A day's results as tables, which the browser draws as a picture."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.ledger.day_sheet import sums_by_player
from club.ledger.games import games_between
from club.members.access import ClubRequest, Role, allow
from club.seating.views.days import day_or_404


@allow(Role.VIEWER)
@require_safe
def day_results(request: ClubRequest, day: str) -> HttpResponse:
    shown = day_or_404(day)
    games = games_between(shown, shown)
    context = {
        "day": shown,
        "games": games,
        "sums": sums_by_player(games),
        "shows_marks": any(game.rules.marks_apart for game in games),
    }
    return render(request, "seating/day_results.html", context)
