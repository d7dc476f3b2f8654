from dataclasses import replace
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from club.base.figures import whole_numbers
from club.base.preferences import redirect_back
from club.league.catching_up import never_waits_for_replay
from club.league.grades.replay import Grades
from club.league.latest import latest
from club.league.period_standings import PeriodStandings
from club.league.profile import Profile
from club.league.query import KINDS, KindQuery, StandingsQuery
from club.league.selection import Link, Selection, kinds_offered
from club.league.selectors import rule_sets_played
from club.league.viewer_cookie import member_with_id, remember_me, who_is_looking
from club.members.access import ClubRequest, Role, allow
from club.members.cache import once_in_batch
from club.members.form_guards import own_guards
from club.members.models import Member
from club.members.names import as_seen


@allow(Role.VIEWER)
@require_safe
@never_waits_for_replay
def member_page(request: ClubRequest, pk: int) -> HttpResponse:
    member = member_or_404(str(pk))
    if member.pk != pk:
        return redirect(reverse("league:member", args=[member.pk], query=request.GET))
    query, shown = StandingsQuery(request.GET), partial(as_seen, request)
    selection = Selection.of(query, request.club, member.pk)
    ranked = once_in_batch(selection.href, partial(PeriodStandings.of, selection, shown))
    standings = replace(ranked, selection=selection)
    context = {
        "query": query,
        "selection": selection,
        "period": selection.period,
        "players": selection.players,
        "standings": standings,
        "member": shown(member),
        "is_me": member == who_is_looking(request),
    }
    if request.club.has_grades and not member.is_guest:
        context["grade"] = latest(Grades, selection.players).held_by(member.pk)
    with whole_numbers(lambda: standings.has_whole_numbers):
        context["profile"] = Profile(member, standings, shown)
        return render(request, "league/member.html", context)


def kind_context(request: ClubRequest, member: Member | None = None) -> dict[str, Any]:
    """Returns the template context for the switch between three- and four-player games."""
    query = KindQuery(request.GET)
    kinds = kinds_offered(request.club, rule_sets_played(member.pk if member else None))
    players = query.asked("players") or kinds[0]
    links = [Link(str(label), f"?players={n}", n == players) for n, label in KINDS.items()]
    return {
        "query": query,
        "players": players,
        "kind": KINDS[players],
        "kind_links": links if {*kinds, players} == set(KINDS) else [],
    }


@allow(Role.VIEWER)
@own_guards
@require_POST
def pick_me(request: ClubRequest) -> HttpResponse:
    """Remembers in a cookie which member the viewer is. An empty choice clears it."""
    chosen = request.POST.get("member")
    response = redirect_back(request, "league:standings")
    remember_me(response, member_or_404(chosen) if chosen else None)
    return response


def member_or_404(pk: str) -> Member:
    if member := member_with_id(pk):
        return member
    raise Http404
