from functools import partial

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.insights.race import Race, period_race, season_race
from club.insights.records import ClubRecords, record_holders, yakuman_in
from club.league.catching_up import never_waits_for_replay
from club.league.columns import heading_of, keeps_marks_apart
from club.league.latest import latest
from club.league.query import StandingsQuery
from club.league.ranked_lines import RankedLines
from club.league.selection import Selection
from club.league.viewer_cookie import who_is_looking
from club.league.views.member import kind_context
from club.ledger.models import PastHonour
from club.ledger.selectors import Scope
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_seen
from club.seasons.tables import current_table, latest_tabulation
from club.seasons.views.lookup import season_or_404
from scoring.standings.measures import MEASURES

GAMES_ON_A_PAGE = 50


@allow(Role.VIEWER)
@require_safe
@never_waits_for_replay
def records_page(request: ClubRequest) -> HttpResponse:
    context = kind_context(request)
    records = latest(ClubRecords, context["players"])
    apart = keeps_marks_apart(Scope(context["players"]))
    context["boards"] = record_holders(records, partial(as_seen, request), apart)
    return render(request, "insights/records.html", context)


@allow(Role.VIEWER)
@require_safe
@never_waits_for_replay
def yakuman_page(request: ClubRequest) -> HttpResponse:
    context = kind_context(request)
    newest_first = latest(ClubRecords, context["players"]).yakuman_games[::-1]
    page = Paginator(newest_first, GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    context |= {"page": page, "roll": list(yakuman_in(list(page), partial(as_seen, request)))}
    past = PastHonour.objects.standing().filter(kind="yakuman", players=context["players"])
    context["has_past"] = past.exists()
    return render(request, "insights/yakuman.html", context)


@allow(Role.VIEWER)
@require_safe
def race_page(request: ClubRequest) -> HttpResponse:
    query = StandingsQuery(request.GET)
    selection = Selection.of(query, request.club)
    terms, scope = selection.terms(request.club), selection.scope
    apart = keeps_marks_apart(scope)
    races: list[Race] = []
    for key in _raced("marks" if terms.rank_by == "marks" else "total", apart):
        order = terms.order_by(key) if races else terms.order
        rows = RankedLines.of(scope, order, terms.min_games, partial(as_seen, request))
        by, chart = period_race(rows, scope, key, who_is_looking(request), selection.href)
        races += [Race(heading_of(MEASURES[key], apart), chart)] if chart else []
    context = {
        "query": query,
        "selection": selection,
        "period": selection.period,
        "kind_links": selection.kind_links(),
        "by": by,
        "races": races,
    }
    return render(request, "insights/race.html", context)


@allow(Role.VIEWER)
@require_safe
def season_race_page(request: ClubRequest, season: int) -> HttpResponse:
    found = season_or_404(request, season)
    now = latest_tabulation(found, request.club)
    table = current_table(found, now, partial(as_seen, request))
    me, apart, races = who_is_looking(request), table.columns.marks_apart, []
    for key in _raced(now.data.terms.best_by, apart):
        if by_player := season_race(table.rows, now, found, key, me):
            by_team = season_race(table.teams, now, found, key, me)
            races.append(Race(heading_of(MEASURES[key], apart), by_player, by_team))
    context = {"season": found, "by": _("Day by day"), "races": races}
    return render(request, "insights/race.html", context)


def _raced(first: str, marks_apart: bool) -> list[str]:
    """The measures to chart. Marks that are kept apart are the total's equal."""
    return list(dict.fromkeys([first, "total", "marks"])) if marks_apart else [first]
