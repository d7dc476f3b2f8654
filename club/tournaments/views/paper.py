"""What is printed for the hall. It has the names that viewers see."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow
from club.members.names import viewers_names
from club.seasons.models import Competition, Round, round_names
from club.seasons.own_rounds import entrants_by_member
from club.tournaments.entry.links import TableLink
from club.tournaments.hall.seating import seated_round, seated_rounds, seats_in
from club.tournaments.standings import standings_of
from club.tournaments.views.lookup import tournament_or_404

_USUAL_ROUNDS = 4  # the lines of a card, while nothing is planned or drawn


@allow(Role.STAFF)
@require_safe
def slips(request: ClubRequest, pk: int, number: int) -> HttpResponse:
    """With `table`, only that table's slip."""
    tournament = tournament_or_404(request, pk)
    drawn = _round_or_404(request, tournament, number)
    tables = [table for table in drawn.tables.all() if not table.is_dropped]
    asked = parse_id(request.GET.get("table"))
    chosen = [table for table in tables if table.number == asked] or tables
    context = {
        "round": drawn,
        "tables": tables,
        "asked": asked,
        "slips": [(table, TableLink.of(table).path) for table in chosen],
        "rules": drawn.rule_set.version_on(drawn.day).rules,
    }
    return _page(request, "slips", tournament, context)


@allow(Role.STAFF)
@require_safe
def wall(request: ClubRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    drawn = _round_or_404(request, tournament, number)
    context = {
        "round": drawn,
        "seats": seats_in(drawn).values(),
        "by_table": request.GET.get("by") == "table",
    }
    return _page(request, "wall", tournament, context)


@allow(Role.STAFF)
@require_safe
def cards(request: ClubRequest, pk: int) -> HttpResponse:
    """A round that is not drawn yet has a line to be filled in by hand."""
    tournament, shown = tournament_or_404(request, pk), viewers_names(request.club)
    rounds = [seats_in(each) for each in seated_rounds(tournament)]
    rounds += [{}] * ((tournament.planned_rounds or max(len(rounds), _USUAL_ROUNDS)) - len(rounds))
    names = round_names(tournament)
    lines = [(names.short(number), seats) for number, seats in enumerate(rounds, start=1)]
    made = [
        (entrant, shown(entrant.member), [(name, seats.get(who)) for name, seats in lines])
        for who, entrant in entrants_by_member(tournament).items()
        if not entrant.is_withdrawn
    ]
    return _page(request, "cards", tournament, {"cards": made})


@allow(Role.STAFF)
@require_safe
def standings_sheet(request: ClubRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    drawn = _round_or_404(request, tournament, number)
    table = standings_of(tournament, number, viewers_names(request.club))
    rounds, parts = [each for each in table.match_days if each.number <= number], []
    for title, lines in ((_("Team"), table.teams), (_("Name"), table.rows)):
        columns = table.columns.shown(lines, rounds).columns
        rows = [(line, [column.figure(line.row, "") for column in columns]) for line in lines]
        parts += [(title, columns, rows)] if rows else []
    return _page(request, "standings", tournament, {"round": drawn, "parts": parts})


def _round_or_404(request: ClubRequest, tournament: Competition, number: int) -> Round:
    if drawn := seated_round(tournament, number, viewers_names(request.club)):
        return drawn
    raise Http404


def _page(
    request: ClubRequest, name: str, tournament: Competition, context: dict[str, Any]
) -> HttpResponse:
    return render(request, f"tournaments/paper/{name}.html", context | {"tournament": tournament})
