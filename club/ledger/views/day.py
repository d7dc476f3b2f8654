"""The day sheet: by person for reading, and by table for typing up paper."""

from datetime import date
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from club.base.dates import Month, parse_day
from club.base.errors import parsed_or_404
from club.base.preferences import remember, remembered
from club.ledger.day_sheet import day_sheet_tables
from club.ledger.entry.actions import EntryActions
from club.ledger.entry.initial import sheet_starts
from club.ledger.entry.page_data import page_data
from club.ledger.evenings import evening_on, neighbours
from club.ledger.fees.at_the_door import with_paid_day_rates
from club.ledger.fees.owed import fees_of_day
from club.ledger.fees.recharging import differences
from club.ledger.games import SettledGame, games_between, settled
from club.ledger.models import Payment, Revision
from club.ledger.month_close import closed
from club.ledger.person_sheet import person_sheets
from club.ledger.views.enter import approval_context
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import own_guards


@allow(Role.STAFF)
def today(request: ClubRequest) -> HttpResponse:
    """Redirects to today's sheet or the asked day's, in the view that this device used last."""
    day = parsed_or_404(parse_day, request.GET.get("day") or str(request.club.today()))
    is_by_table = remembered(request, "sheet") == "table"
    return redirect("ledger:day" if is_by_table else "ledger:day_by_person", day)


@allow(Role.STAFF)
def by_person(request: ClubRequest, day: str) -> HttpResponse:
    shown = parsed_or_404(parse_day, day)
    games, evening = games_between(shown, shown), evening_on(shown)
    fees = fees_of_day(games, evening, list(Payment.objects.standing().filter(day=shown)))
    context = {
        "sheets": person_sheets(shown, _in_club(games), request.club.rank_by),
        "evening": evening,
        "fees": with_paid_day_rates(fees, shown),
        "differences": [] if evening.bill else differences(games),
        "voided": _voided(shown),
        "kept_out": [game for game in games if game.revision.stays_out],
    }
    return _page(request, "person", shown, context)


@allow(Role.STAFF)
@own_guards
def by_table(request: ClubRequest, day: str) -> HttpResponse:
    shown = parsed_or_404(parse_day, day)
    if request.method == "POST":
        return EntryActions(request).respond()
    # A tournament's tables change players every round, and may share numbers with the club's.
    every = games_between(shown, shown)
    games = [game for game in every if not game.revision.assignment]
    kept_out = [game for game in every if game.revision.assignment]
    house = page_data(request, shown, sheet_starts(request, shown, games).values())
    grids = sorted(
        day_sheet_tables(games).values(),
        key=lambda grid: (grid.table is None, grid.table, -grid.players),
    )
    context = {"grids": grids, "voided": _voided(shown), "kept_out": kept_out}
    if request.htmx:
        return JsonResponse(house | {"html": render_to_string("ledger/saved_rows.html", context)})
    return _page(request, "table", shown, context | {"house": house | {"day": str(shown)}})


def _page(request: ClubRequest, view: str, day: date, context: dict[str, Any]) -> HttpResponse:
    before, after = neighbours(day, request.club.today())
    context |= {
        "view": view,
        "day": day,
        "month": Month.of(day),
        "is_closed": closed(Month.of(day)),
        "day_before": before,
        "day_after": after,
    }
    response = render(request, f"ledger/day_by_{view}.html", context | approval_context())
    remember(response, "sheet", view)
    return response


def _in_club(games: list[SettledGame]) -> list[SettledGame]:
    return [game for game in games if not game.revision.stays_out]


def _voided(day: date) -> list[SettledGame]:
    return settled(Revision.objects.current().filter(day=day, void=True).in_play_order())
