"""The pages that members read."""

from datetime import date
from functools import partial
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from club.league.me import who_is_looking
from club.league.standings import Shown
from club.members.access import ClubRequest, Role, allow
from club.members.models import Member
from club.members.names import as_seen
from club.seasons import wording
from club.seasons.columns import Column, Columns
from club.seasons.differences import differences
from club.seasons.grid import Grid, Line, grid
from club.seasons.models import Competition
from club.seasons.since_finishing import changes_since_finishing
from club.seasons.tables import SeasonTable, latest_tabulation, table_of, with_names
from club.seasons.teams import Roster, clashes, rosters
from club.seasons.views.finding import check_league, season_or_404
from scoring.standings import MatchDay, Table, Tabulation

_SEASONS_ON_A_PAGE = 50
_MATCH_DAYS_ON_A_PAGE = 20


@allow(Role.VIEWER)
@require_safe
def seasons(request: ClubRequest) -> HttpResponse:
    check_league(request)
    page = Paginator(Competition.objects.listed(), _SEASONS_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "seasons/list.html", {"page": page, "today": request.club.today()})


@allow(Role.VIEWER)
@require_safe
def table(request: ClubRequest, pk: int) -> HttpResponse:
    season, shown = season_or_404(request, pk), partial(as_seen, request)
    now = latest_tabulation(season, request.club)
    posted = table_of(season) if season.is_finished else now.table
    named, columns = with_names(season, posted, shown), Columns(season, wording.marks_apart(season))
    pages = _pages_of(named, request.GET.get("days"))
    # Before the first game there are no figures, and what matters is the carry.
    has_figures = any(row.tally.games for row in posted.rows)
    wants_figures = request.GET.get("show") == "figures"
    by_match_day = not wants_figures and (bool(named.match_days) or not has_figures)
    match_days = list(pages) if by_match_day else None
    teams, me = rosters(season), who_is_looking(request)
    context = {
        "season": season,
        "today": request.club.today(),
        "days": pages,
        "by_match_day": by_match_day,
        "teams": _teams(named, columns.on_page(posted.teams, match_days)),
        "players": _players(named, columns.on_page(posted.rows, match_days), teams, me),
        "ranked_by": columns.ranking.label,
        "counting": wording.counting_of(season),
        "prizes": list(wording.prizes(named)),
        "facts": list(wording.describe(season, columns.marks_apart)),
        "rosters": teams,
        "clashes": [] if season.is_finished else list(clashes(teams)),
        "stages": season.next_stages.filter(is_removed=False).order_by("first", "pk"),
        **_since_finishing(posted, now, columns, shown),
    }
    return render(request, "seasons/table.html", context)


def _pages_of(table: SeasonTable, asked: str | None) -> "Page[MatchDay]":
    """Unless another is asked for, the page with the latest match day that has games."""
    latest = max((number for each in table.rows for number in each.row.match_days), default=1)
    pages = Paginator(table.match_days, _MATCH_DAYS_ON_A_PAGE, orphans=4)
    return pages.get_page(asked or (latest - 1) // _MATCH_DAYS_ON_A_PAGE + 1)


def _players(
    table: SeasonTable, columns: list[Column], teams: list[Roster], me: Member | None
) -> Grid:
    """Someone who changed teams is shown with the later one."""
    spells = [(spell, team) for team, own in teams for spell in own]
    spells.sort(key=lambda pair: pair[0].first or date.min)
    team_names = {spell.member.pk: team.name for spell, team in spells}

    def about(line: Line) -> tuple[str, str, bool]:
        who = line.row.who
        href = reverse("seasons:player", args=[table.season.pk, who])
        return href, team_names.get(who, ""), me is not None and me.pk == who

    return grid(table.rows, columns, about)


def _teams(table: SeasonTable, columns: list[Column]) -> Grid:
    return grid(table.teams, columns, lambda line: (f"#team-{line.row.who}", "", False))


def _since_finishing(
    posted: Table, now: Tabulation, columns: Columns, shown: Shown
) -> dict[str, Any]:
    compared = differences(posted, now.table, columns, shown) if columns.season.is_finished else ()
    return {
        "late_changes": changes_since_finishing(columns.season, now.book.terms),
        "differences": [each for rows in compared for each in rows if each.shift.is_change],
    }
