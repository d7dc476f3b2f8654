"""Choosing a season's awards, and printing its certificates."""

from functools import partial

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.league.awards.certificates import Certificate, for_prizes, for_ranks
from club.league.awards.forms import AwardsForm
from club.league.selection import Link
from club.league.standings import StandingsTable
from club.league.views.awards import certificates_page
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.names import as_seen, as_viewer
from club.seasons import awards
from club.seasons.models import Competition
from club.seasons.tables import latest_table
from club.seasons.views.lookup import season_or_404


@allow(Role.OWNER)
@once
def choose(request: ClubRequest, pk: int) -> HttpResponse:
    season = season_or_404(request, pk)
    if season.is_finished and request.method != "POST":
        return redirect("seasons:manage", pk)
    return choose_for(request, season)


def choose_for(request: ClubRequest, season: Competition) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    rule_sets = Q(rule_set__in=season.counted_rule_sets().order_by())
    form = AwardsForm(data, season.awards, rule_sets, request.club)
    if form.is_valid():
        with form.showing_refusal():
            awards.set_awards(season, form.awards(), request.account)
            messages.success(request, _("The awards are saved."))
            return redirect(season)
    return render(request, "seasons/awards.html", {"form": form, "season": season})


@allow(Role.STAFF)
@require_safe
def certificates(request: ClubRequest, pk: int) -> HttpResponse:
    return certificates_of(request, season_or_404(request, pk))


def certificates_of(request: ClubRequest, season: Competition) -> HttpResponse:
    table = latest_table(season, request.club, partial(as_seen, as_viewer(request)))
    teams, players = (
        StandingsTable(x, [], table.columns.ranking) for x in (table.teams, table.rows)
    )

    def for_top(ranks: int, most: int) -> list[Certificate | None]:
        return [
            *for_ranks(teams, ranks, season.name, of_teams=True),
            *for_ranks(players, ranks, season.name),
            *for_prizes(awards.besides_champions(table, request.club, most), season.name),
        ]

    back = Link(season.name, season.get_absolute_url())
    return certificates_page(request, for_top, back, has_ended=season.is_finished)
