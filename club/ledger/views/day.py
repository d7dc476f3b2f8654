"""The day sheet."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from club.base.dates import FIRST_DAY, Month, parse_day
from club.base.errors import parsed_or_404
from club.ledger.day_sheet import day_sheet_tables, sums_by_player
from club.ledger.entry.actions import EntryActions
from club.ledger.entry.initial import sheet_starts
from club.ledger.entry.page_data import page_data
from club.ledger.games import SettledGame, games_between, settled
from club.ledger.models import Revision
from club.ledger.month_close import closed
from club.ledger.views.enter import approval_context
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import own_guards


@allow(Role.STAFF)
def today(request: ClubRequest) -> HttpResponse:
    """Redirects to today's sheet, or to that of the day in the query string."""
    asked = request.GET.get("day") or str(request.club.today())
    return redirect("ledger:day", parsed_or_404(parse_day, asked))


@allow(Role.STAFF)
@own_guards
def day_sheet(request: ClubRequest, day: str) -> HttpResponse:
    shown = parsed_or_404(parse_day, day)
    if request.method == "POST":
        return EntryActions(request).respond()
    games = games_between(shown, shown)
    house = page_data(request, shown, sheet_starts(request, shown, games).values())
    context = _saved_rows(shown, games)
    if request.htmx:
        return JsonResponse(house | {"html": render_to_string("ledger/saved_rows.html", context)})
    context |= {
        "house": house | {"day": str(shown)},
        "day": shown,
        "month": Month.of(shown),
        "is_closed": closed(Month.of(shown)),
        "day_before": shown - timedelta(days=1) if shown > FIRST_DAY else None,
        "day_after": shown + timedelta(days=1) if shown < request.club.today() else None,
    }
    return render(request, "ledger/day.html", context | approval_context())


def _saved_rows(day: date, games: list[SettledGame]) -> dict[str, Any]:
    grids = sorted(
        day_sheet_tables(games).values(),
        key=lambda grid: (grid.table is None, grid.table, -grid.players),
    )
    return {
        "games": games,
        "grids": grids,
        "sums": sums_by_player(games),
        "shows_marks": any(grid.shows_marks for grid in grids),
        "fees": sum(grid.fees for grid in grids),
        "voided": settled(Revision.objects.current().filter(day=day, void=True).in_play_order()),
    }
