"""The pages that members read."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.base.parsing import parse_id
from club.league.awards.prizes import MOST_ON_A_PAGE
from club.league.columns import leading_keys
from club.league.standings import sample_rows
from club.league.tables import PageTable
from club.league.viewer_cookie import who_is_looking
from club.members.access import ClubRequest, Role, allow
from club.members.models import Group
from club.members.names import as_seen
from club.seasons import awards, wording
from club.seasons.differences import since_finishing
from club.seasons.models import Competition
from club.seasons.tables import SeasonTable, latest_table, latest_tabulation, only_group
from club.seasons.teams import Roster, clashes, rosters
from club.seasons.views.lookup import check_league, season_or_404
from scoring.standings import MatchDaySpan

_SEASONS_ON_A_PAGE = 50
_MATCH_DAYS_ON_A_PAGE = 20


@allow(Role.VIEWER)
@require_safe
def seasons(request: ClubRequest) -> HttpResponse:
    check_league(request)
    return list_page(
        request,
        Competition.objects.listed(),
        title=_("Seasons"),
        none_yet=_("No seasons yet"),
        advice=_(
            "A season needs only a name and two dates. Games join it by themselves, past ones too."
        ),
        action=_("New season"),
        add=request.is_owner and reverse("seasons:add"),
    )


def list_page(
    request: ClubRequest, listed: QuerySet[Competition], **context: object
) -> HttpResponse:
    page = Paginator(listed, _SEASONS_ON_A_PAGE).get_page(request.GET.get("page"))
    context |= {"page": page, "today": request.club.today()}
    return render(request, "seasons/list.html", context)


@allow(Role.VIEWER)
@require_safe
def table(request: ClubRequest, pk: int) -> HttpResponse:
    season, shown = season_or_404(request, pk), partial(as_seen, request)
    club, teams, groups = request.club, rosters(season), Group.objects.in_bulk()
    group = groups.get(parse_id(request.GET.get("group")))
    named = latest_table(season, club, shown)
    if group:
        named = replace(only_group(named, group), teams=[])
    pages, match_days = match_days_asked(named, request.GET)
    columns, me = named.columns, who_is_looking(request)
    of_teams = columns.shown(named.teams, match_days)
    leading = leading_keys(columns.ranking, columns.marks_apart)
    page_table = partial(PageTable, kept=leading, bold=leading, blank="")
    team_table = page_table(of_teams, "#team-{}".format, "all", name_label=_("Team"))
    players = page_table(
        columns.shown(named.rows, match_days),
        lambda who: reverse("seasons:player", args=[pk, who]),
        request.GET.get("page"),
        note_of=team_names(teams).get,
    )
    context = {
        "season": season,
        "today": club.today(),
        "groups": groups.values(),
        "group": group,
        "days": pages,
        "by_match_day": match_days is not None,
        "teams": team_table,
        "team_bands": team_table.bands(None),
        "players": players,
        "bands": players.bands(me.pk if me else None),
        "notes": wording.notes_of(named),
        "facts": list(wording.describe(season, columns.marks_apart)),
        "rosters": teams,
        "clashes": [] if season.is_finished else list(clashes(teams)),
        "stages": season.next_stages.filter(is_removed=False).order_by("first", "pk"),
    }
    if not group:  # These are about everyone.
        context["prizes"] = list(awards.prizes(named))
        context["awards"] = awards.besides_champions(named, club, MOST_ON_A_PAGE)
        context |= since_finishing(named, latest_tabulation(season, club), shown)
    return render(request, "seasons/table.html", context)


def match_days_asked(
    table: SeasonTable, query: Mapping[str, str]
) -> "tuple[Page[MatchDaySpan], list[MatchDaySpan] | None]":
    """Returns the page of match days (by default the latest played) and its items, or None."""
    pages = Paginator(table.match_days, _MATCH_DAYS_ON_A_PAGE, orphans=4)
    page = pages.get_page(
        query.get("days") or (table.latest_match_day - 1) // _MATCH_DAYS_ON_A_PAGE + 1
    )
    # Before the first game there are no figures, and what matters is the carry.
    has_only_figures = not table.match_days and any(
        row.tally.games for row in sample_rows(table.rows)
    )
    return page, None if has_only_figures or query.get("show") == "figures" else list(page)


def team_names(teams: list[Roster]) -> dict[int, str]:
    """Returns team names by member id. Someone who changed teams gets the later one."""
    memberships = [(membership, team) for team, own in teams for membership in own]
    memberships.sort(key=lambda pair: pair[0].first or date.min)
    return {membership.member.pk: team.name for membership, team in memberships}
