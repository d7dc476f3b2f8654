"""The screen on which staff enter a round, and the page behind a score slip's QR code."""

from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.errors import error_page
from club.members.access import ClubRequest, Role, allow
from club.members.cache import cache_version
from club.members.form_guards import own_guards
from club.seasons.models import Competition
from club.tournaments.entry.actions import TableActions, TableSubmissionActions
from club.tournaments.entry.links import TableLink
from club.tournaments.entry.tables import (
    form_page_data,
    state_of,
    table_at,
    table_states,
    waiting_for,
)
from club.tournaments.hall.seating import seated_round
from club.tournaments.views.lookup import tournament_or_404


@allow(Role.STAFF)
@own_guards
def enter(request: ClubRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    if request.method == "POST":
        actions = TableActions(request)
        table = table_at(tournament, number, actions.form_data.table or 0)
        return actions.at(tournament, table).respond()
    version = cache_version(request.club)  # First, so that a result meanwhile is drawn next time.
    drawn = seated_round(tournament, number)
    if not (drawn and (tables := list(drawn.tables.all()))):
        raise Http404
    states = table_states(drawn, request.club)
    context = {"tournament": tournament, "round": drawn, "tables": states, "back": request.path}
    house = form_page_data(request, drawn, tables) | {
        "states": {each.table.number: each.state for each in states},
        "version": [version, *(each.sent.submission.pk for each in states if each.sent)],
    }
    if request.htmx:
        html = render_to_string("tournaments/entry/tables.html", context, request)
        return JsonResponse(house | {"html": html})
    return render(request, "tournaments/entry/round.html", context | {"house": house})


@allow(Role.ANYONE)
@own_guards
def send(request: ClubRequest, pk: int, token: str) -> HttpResponse:
    link = TableLink.parse(pk, token)
    if link is None:
        raise Http404
    tournament = tournament_or_404(request, pk)
    table = table_at(tournament, link.round, link.table)
    if table and table.pk != link.assignment:
        table = None
    if request.method == "POST":
        return TableSubmissionActions(request).at(tournament, table).respond()
    if table is None:
        advice = _("The round was drawn again. Ask the staff for the new slip.")
        return error_page(request, 404, _("This slip is out of date"), advice)
    if request.is_staff and not request.htmx:
        return redirect(_entry_path(tournament, link))
    state = state_of(table, is_sent=bool(waiting_for(table)))
    house: dict[str, Any] = form_page_data(request, table.in_round, [table])
    house |= {"is_players": True, "states": {table.number: state}}
    if request.htmx:
        return JsonResponse(house)
    context = {"tournament": tournament, "table": table, "house": house, "token": token}
    return render(request, "tournaments/entry/send.html", context)


def _entry_path(tournament: Competition, link: TableLink) -> str:
    arguments = [tournament.pk, link.round]
    return reverse("tournaments:enter", args=arguments, query={"table": link.table})
