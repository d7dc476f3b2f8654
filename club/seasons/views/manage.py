"""The owner's pages: a season's settings, its teams, and finishing it."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.dates import Month
from club.base.forms import Form
from club.ledger.unfinished import is_unwarned
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.stale import check_unchanged
from club.seasons import finishing, services, teams
from club.seasons.forms.season import SeasonForm
from club.seasons.forms.teams import ReopeningForm, TeamForm
from club.seasons.models import Competition, Team
from club.seasons.selectors import entrants_of
from club.seasons.views.lookup import check_league, season_or_404
from scoring import Refusal


@allow(Role.OWNER)
@once
def add(request: ClubRequest) -> HttpResponse:
    check_league(request)
    club = request.club
    month = Month.of(club.today())
    players = 4 if club.four_player else 3
    season = Competition(first=month.first, last=month.shifted(2).last, players=players)
    season.order = [club.rank_by]
    return _settings(request, season, _("New season"))


@allow(Role.OWNER)
@once
def edit(request: ClubRequest, pk: int) -> HttpResponse:
    season = season_or_404(request, pk)
    if season.is_finished and request.method != "POST":
        return redirect("seasons:manage", pk)
    return _settings(request, season, _("Season settings"))


@allow(Role.OWNER)
@once
def copy(request: ClubRequest, pk: int) -> HttpResponse:
    original = season_or_404(request, pk)
    return _settings(request, services.copy_settings(original), _("New season"), copied=original)


@allow(Role.OWNER)
@once
def next_stage(request: ClubRequest, pk: int) -> HttpResponse:
    stage, going_on = services.next_stage(season_or_404(request, pk))
    return _settings(request, stage, _("Next stage"), going_on)


def _settings(
    request: ClubRequest,
    season: Competition,
    title: str,
    going_on: Sequence[Team] | None = None,
    copied: Competition | None = None,
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = SeasonForm(data, season, entrants_of(copied or season), going_on)
    context = {"form": form, "title": title, "pk": season.pk, "name": season.name}
    if form.is_valid():
        with form.showing_refusal():
            entrants = form.cleaned_data["entrants"]
            if going_on is None:
                services.save_season(form.filled(), request.account, entrants)
            else:
                chosen = Team.objects.filter(pk__in=form.cleaned_data.get("teams", ()))
                services.start_stage(form.filled(), list(chosen), request.account, entrants)
            first_time = _("The season was saved. For teams, choose “Manage the season”.")
            is_plain = context["pk"] or season.follows
            messages.success(request, _("The season was saved.") if is_plain else first_time)
            return redirect(season)
    return render(request, "seasons/settings.html", context)


@allow(Role.OWNER)
@once
def manage(request: ClubRequest, pk: int) -> HttpResponse:
    season, action = season_or_404(request, pk), request.POST.get("do")
    form = ReopeningForm(request.POST) if action == "reopen" else Form(request.POST or None)
    warnings = [] if season.is_finished else finishing.unfinished_play(season, request.club)
    if form.is_valid():
        with form.showing_refusal():
            check_unchanged(request, "season.", "team.", season=pk)
            if action == "remove":
                services.remove_season(season, request.account)
                messages.success(request, _("The season was removed. Its games stay."))
                return redirect("seasons:list")
            if action == "finish":
                if is_unwarned(warnings, request.POST):
                    sentence = gettext_noop(
                        "The season was not finished, because some of its play is unfinished."
                    )
                    raise Refusal("stale", sentence)
                finishing.finish(season, request.account)
                messages.success(request, _("The season is finished, and its table is stored."))
            elif action == "reopen":
                finishing.reopen(season, request.account, form.cleaned_data["reason"])
                messages.success(request, _("The season is open again."))
            return redirect(season)
    rosters = teams.rosters(season)
    context = {
        "season": season,
        "problems": form.non_field_errors(),
        "reopening": form if action == "reopen" else ReopeningForm(),
        "rosters": rosters,
        "clashes": list(teams.clashes(rosters)),
        "has_ended": season.last <= request.club.today(),
        "warnings": warnings,
    }
    return render(request, "seasons/manage.html", context)


@allow(Role.OWNER)
@once
def add_team(request: ClubRequest, pk: int) -> HttpResponse:
    return _team(request, Team(season=season_or_404(request, pk)))


@allow(Role.OWNER)
@once
def edit_team(request: ClubRequest, pk: int, team: int) -> HttpResponse:
    season = season_or_404(request, pk)
    return _team(request, get_object_or_404(season.teams, pk=team, is_removed=False))


def _team(request: ClubRequest, team: Team) -> HttpResponse:
    form = TeamForm(request.POST if request.method == "POST" else None, team)
    if form.is_valid():
        with form.showing_refusal():
            if team.pk and "remove" in request.POST:
                teams.remove_team(team, request.account)
                messages.success(request, _("The team was removed."))
            else:
                teams.save_team(form.filled(), form.roster(), request.account)
                messages.success(request, _("The team was saved."))
            return redirect("seasons:manage", team.season_id)
    return render(request, "seasons/team.html", {"form": form, "season": team.season, "team": team})
