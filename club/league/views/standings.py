from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from club.base.figures import whole_numbers
from club.league.catching_up import background, never_waits_for_replay, page_lag
from club.league.columns import (
    leading_keys,
)
from club.league.grades.replay import Grades
from club.league.latest import latest
from club.league.past import periods_cut_by
from club.league.period_standings import PeriodStandings
from club.league.query import StandingsQuery
from club.league.selection import Selection
from club.league.standings import anyone_has_yakuman
from club.league.steady import steadily, steady, stretch_of
from club.league.tables import PageTable
from club.league.viewer_cookie import who_is_looking
from club.ledger.late_changes import changes_since_closing
from club.members import cache
from club.members.access import ClubRequest, Role, allow
from club.members.models import Club, Member
from club.members.names import as_seen


@allow(Role.VIEWER)
@require_safe
@never_waits_for_replay
def standings_page(request: ClubRequest) -> HttpResponse:
    """Serves the page. A poll sends Jancho-Stamp, and gets 204 or, if outdated, the table alone."""
    stamp, seen = cache.cache_version(request.club), request.headers.get("Jancho-Stamp")
    if seen == _page_stamp(request, stamp):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if seen:
        me = _viewer_on_another_page(request, stamp)
        key = ("card", *_asked(request), me, request.headers.get("Accept-Encoding"))
        card = cache.cached(stamp, key, partial(_card, request, stamp, me))
        response = HttpResponse(card.content, headers=card.headers)
    else:
        response = _render(request, "league/standings.html", stamp, who_is_looking(request))
    patch_vary_headers(response, ["Jancho-Stamp"])
    return response


@gzip_page
def _card(request: ClubRequest, stamp: str, me: Member | None) -> HttpResponse:
    """Renders the table, gzipped once for all pollers. Each browser highlights its own row."""
    return _render(request, "league/card.html", stamp, me)


def _viewer_on_another_page(request: ClubRequest, stamp: str) -> Member | None:
    """Returns the viewer if their row is not on this page, so they need their own response."""
    table = _shared_context(request, stamp)["table"]
    me = who_is_looking(request) if table.page.has_other_pages() else None
    is_on_page = me and any(line.row.who == me.pk for line in table.on_page)
    return me if me and not is_on_page and table.line_of(me.pk) else None


def _visibility(request: ClubRequest) -> str:
    """Names what this viewer is allowed to see. An open page reloads fully when that changes."""
    return ("staff" if request.is_staff else "viewer") + "-nicknames" * request.club.nicknames_only


def _page_stamp(request: ClubRequest, stamp: str) -> str:
    return f"{stamp}.{_visibility(request)}"


def _asked(request: ClubRequest) -> tuple[str, bool, int]:
    return request.GET.urlencode(), request.is_staff, background.ended


def _render(request: ClubRequest, template: str, stamp: str, me: Member | None) -> HttpResponse:
    shared = _shared_context(request, stamp)
    with steadily(shared["stretch"]), whole_numbers(lambda: shared["standings"].has_whole_numbers):
        own = {
            # A page that is behind matches no stamp, so it goes on asking.
            "stamp": _page_stamp(request, stamp) + ".behind" * shared["is_behind"],
            "sight": _visibility(request),
            "bands": shared["table"].bands(me and me.pk),
            "me": me and as_seen(request, me),
            "controls_key": _controls_key(request, shared["table"], me),
        }
        return render(request, template, shared | own)


def _controls_key(request: ClubRequest, table: PageTable, me: Member | None) -> Hashable:
    """All that the period bar and its buttons vary with, until a new stretch begins."""
    club, lines = request.club, table.lines
    switches = club.has_league, club.has_tournaments, club.has_board, club.has_grades
    offered = *switches, club.keeps_hands, anyone_has_yakuman(lines)
    return request.GET.urlencode(), request.role, me and me.pk, table.headings, bool(lines), offered


def _shared_context(request: ClubRequest, stamp: str) -> dict[str, Any]:
    def build() -> dict[str, Any]:
        stretch = None if cache.is_in_batch() else stretch_of(request.club)
        with steadily(stretch):
            return _build_shared_context(request) | {"stretch": stretch}

    return cache.cached(stamp, ("standings", *_asked(request)), build)


def _build_shared_context(request: ClubRequest) -> dict[str, Any]:
    if model_to_dict(request.club) != steady(lambda: model_to_dict(Club.load()), key="club"):
        request.club = Club.load()  # It may have changed just before the stamp was taken.
    query, selection = steady(partial(_selected, request), key=("asked", request.GET.urlencode()))
    standings, period = PeriodStandings.of(selection, partial(as_seen, request)), selection.period
    table, lag = _page_table(standings, request), page_lag.get()
    return {
        "query": query,
        "selection": selection,
        "period": period,
        "standings": standings,
        "table": table,
        "is_behind": bool(lag and lag.is_behind),
        "group_links": selection.group_links(),
        "usual_href": selection.sorted_href(""),
        "cut_periods": periods_cut_by(selection.scope) if selection.has_past else [],
        "late_changes": changes_since_closing(period.month) if standings.close else [],
    }


def _selected(request: ClubRequest) -> tuple[StandingsQuery, Selection]:
    query = StandingsQuery(request.GET)
    return query, Selection.of(query, request.club)


def _page_table(standings: PeriodStandings, request: ClubRequest) -> PageTable:
    selection, table = standings.selection, standings.table
    scope = selection.scope
    grades = latest(Grades, scope.players, scope.last) if selection.club.has_grades else None
    # reverse() is called once, because a call per row takes a seventh of the page's time.
    before, _zero, after = reverse("league:member", args=[0]).rpartition("0")
    query = replace(selection, group=None).href
    return PageTable(
        table,
        lambda who: f"{before}{who}{after}{query}",
        request.GET.get("page"),
        kept=standings.phone_keys,
        bold=leading_keys(table.ranking, standings.marks_apart),
        note_of=standings.need,
        grade_of=grades.namer() if grades else lambda who: "",
        sort_hrefs={
            x.key: standings.sort_href(x.key) for x in table.columns if x.key != table.ranking.key
        },
        has_medals=standings.has_medals,
        folds=selection.period.kind != "day",  # An evening's guests are part of it.
        last_cells=steady(dict, key=("cells", *_asked(request))),
    )
