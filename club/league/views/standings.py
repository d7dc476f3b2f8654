from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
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
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_seen
from scoring.measures import MEASURES


@allow(Role.VIEWER)
@require_safe
def standings_page(request: ClubRequest) -> HttpResponse:
    club, query = request.club, StandingsQuery(request.GET)
    selection = Selection.of(query, club)
    month = selection.period.month if selection.period.kind == "month" else None
    rank_by, minimum = selection.terms(club)
    rows = standings(selection.scope, rank_by, minimum, partial(as_seen, request))
    me, apart = who_is_looking(request), keeps_marks_apart(selection.scope)
    ratings = ratings_at_end(selection.scope) if club.has_rating else None
    table = StandingsTable(
        rows, selection, rank_by=rank_by, marks_apart=apart, me=me, ratings=ratings
    )
    context = {
        "query": query,
        "selection": selection,
        "period": selection.period,
        "table": table,
        "headings": list(table.headings()),
        "has_rows": bool(rows),
        "games": sum(row.tally.games for row in rows) // selection.players,
        "ranked_by": heading_of(MEASURES[rank_by], apart),
        "minimum": minimum,
        "is_closed": month and closed(month),
        "late_changes": changes_since_closing(month) if month else [],
        "my_name": as_seen(request, me).label if me else "",
        "i_played": any(row.member == me for row in rows),
    }
    return render(request, "league/standings.html", context)
