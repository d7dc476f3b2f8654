"""The list of members by grade, and the owner's page for the ladder."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.base.forms import refusal_as_message
from club.league.catching_up import never_waits_for_replay
from club.league.grades.forms import ladder_form
from club.league.grades.ladders import LADDER_SET, ladder_of, save_ladder
from club.league.grades.replay import Grades
from club.league.grades.wall import MOST_LISTED, NEW_FOR, wall_list
from club.league.latest import latest
from club.league.views.member import kind_context
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.form_guards import once
from club.members.names import as_seen
from club.members.stale import check_unchanged


@allow(Role.VIEWER)
@require_safe
@never_waits_for_replay
def grade_list(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_grades)
    context, today = kind_context(request), request.club.today()
    grades = latest(Grades, context["players"])
    context |= {
        "wall": wall_list(grades, today, partial(as_seen, request)),
        "ladder": grades.grades[::-1],
        "today": today,
        "most_listed": MOST_LISTED,
        "new_for": NEW_FOR.days,
    }
    return render(request, "league/grades/list.html", context)


@allow(Role.OWNER)
@once
def edit_ladder(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_grades)
    context = kind_context(request)
    players, is_reset = context["players"], "usual" in request.POST
    ladder = ladder_of(players)
    formset = ladder_form(None if is_reset else request.POST or None, players, ladder)
    if request.method == "POST":
        with refusal_as_message(request):
            check_unchanged(request, LADDER_SET, players=players)
            if is_reset or formset.is_valid():
                save_ladder(players, [] if is_reset else formset.grades(), request.account)
                messages.success(request, _("The ladder is saved, and every grade follows it."))
                return redirect(reverse("league:grades", query={"players": players}))
    context |= {"formset": formset, "is_own": ladder[0].pk is not None}
    return render(request, "league/grades/ladder.html", context)
