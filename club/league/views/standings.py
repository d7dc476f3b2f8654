from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.views.decorators.gzip import gzip_page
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
from club.members.models import Club, Member
from club.members.names import as_seen
from scoring.standings.measures import MEASURES


@allow(Role.VIEWER)
@require_safe
def standings_page(request: ClubRequest) -> HttpResponse:
    """An open page sends its stamp every few seconds, and gets the table alone if that is old."""
    stamp, seen = stamps.stamp(request.club), request.headers.get("Jancho-Stamp")
    if seen == _page_stamp(request, stamp):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if seen:
        key = ("card", *_asked(request), request.headers.get("Accept-Encoding"))
        card = stamps.shared(stamp, key, partial(_card, request, stamp))
        response = HttpResponse(card.content, headers=card.headers)
    else:
        context = _context(request, stamp, who_is_looking(request))
        response = render(request, "league/standings.html", context)
    patch_vary_headers(response, ["Jancho-Stamp"])
    return response


@gzip_page
def _card(request: ClubRequest, stamp: str) -> HttpResponse:
    """Packed once for the whole room. Each page picks out its reader's line again."""
    return render(request, "league/card.html", _context(request, stamp, None))


def _sight(request: ClubRequest) -> str:
    """What this reader may see. An open page reloads whole when it changes."""
    return ("staff" if request.is_staff else "viewer") + "-nicknames" * request.club.nicknames_only


def _page_stamp(request: ClubRequest, stamp: str) -> str:
    return f"{stamp}.{_sight(request)}"


def _asked(request: ClubRequest) -> tuple[str, bool]:
    return request.GET.urlencode(), request.is_staff


def _context(request: ClubRequest, stamp: str, me: Member | None) -> dict[str, Any]:
    query, key = StandingsQuery(request.GET), ("standings", *_asked(request))
    context = stamps.shared(stamp, key, partial(_same_for_everyone, request, query))
    return context | {
        "stamp": _page_stamp(request, stamp),
        "sight": _sight(request),
        "query": query,
        "sections": context["table"].sections(me),
        "me": me and as_seen(request, me),
        "i_played": me and me.pk in context["listed"],
    }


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
