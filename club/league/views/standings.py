from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from club.league.columns import heading_of, keeps_marks_apart
from club.league.me import who_is_looking
from club.league.query import StandingsQuery
from club.league.ratings import ratings_at_end
from club.league.selection import Selection
from club.league.standings import standings
from club.league.table import StandingsTable
from club.ledger.closing import closed
from club.ledger.since_closing import changes_since_closing
from club.members import stamps
from club.members.access import ClubRequest, Role, allow
from club.members.models import Club
from club.members.names import as_seen
from scoring.measures import MEASURES


@allow(Role.VIEWER)
@require_safe
def standings_page(request: ClubRequest) -> HttpResponse:
    """An open page sends its stamp every few seconds, and gets the table alone if that is old."""
    stamp, seen = stamps.stamp(request.club), request.headers.get("Jancho-Stamp")
    if seen == stamp:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    query, me = StandingsQuery(request.GET), who_is_looking(request)
    key = ("standings", request.GET.urlencode(), request.is_staff)
    context = stamps.shared(stamp, key, partial(_same_for_everyone, request, query))
    context = context | {
        "stamp": stamp,
        "query": query,
        "sections": context["table"].sections(me),
        "my_name": as_seen(request, me).label if me else "",
        "i_played": me and me.pk in context["listed"],
    }
    response = render(request, "league/card.html" if seen else "league/standings.html", context)
    patch_vary_headers(response, ["Jancho-Stamp"])
    return response


def _same_for_everyone(request: ClubRequest, query: StandingsQuery) -> dict[str, Any]:
    club = request.club = Club.load()  # Again, in case it changed just before the stamp was taken.
    selection = Selection.of(query, club)
    month = selection.period.month if selection.period.kind == "month" else None
    rank_by, minimum = selection.terms(club)
    rows = standings(selection.scope, rank_by, minimum, partial(as_seen, request))
    apart = keeps_marks_apart(selection.scope)
    ratings = ratings_at_end(selection.scope) if club.has_rating else None
    table = StandingsTable(rows, selection, rank_by=rank_by, marks_apart=apart, ratings=ratings)
    return {
        "selection": selection,
        "period": selection.period,
        "table": table,
        "headings": list(table.headings()),
        "has_rows": bool(rows),
        "listed": {row.member.pk for row in rows},
        "games": sum(row.tally.games for row in rows) // selection.players,
        "ranked_by": heading_of(MEASURES[rank_by], apart),
        "minimum": minimum,
        "is_closed": month and closed(month),
        "late_changes": changes_since_closing(month) if month else [],
    }
