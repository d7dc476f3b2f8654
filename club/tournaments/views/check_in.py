"""Checking entrants in, from several phones at once."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from club.base.errors import text_error
from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.base.text import error_message
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once, own_guards
from club.members.models import current_member
from club.tournaments.progress import Progress
from club.tournaments.services import attendance
from club.tournaments.views.entrants import onward
from club.tournaments.views.lookup import tournament_or_404
from scoring import Refusal


@allow(Role.STAFF)
@once
def check_in(request: ClubRequest, pk: int) -> HttpResponse:
    """Sending the form closes check-in. Each tick is sent at once, to `arrivals`."""
    tournament = tournament_or_404(request, pk)
    if request.method == "POST":
        missing = set(request.POST.get("listed", "").split()) - set(request.POST.getlist("here"))
        with refusal_as_message(request):
            attendance.close_check_in(tournament, set(map(parse_id, missing)), request.account)
            return onward(tournament, "tournaments:home")
        return redirect("tournaments:check_in", pk)
    progress = Progress(tournament)
    listed = [each for each in progress.entrants.values() if not each.is_filler]
    context = {"tournament": tournament, "progress": progress, "entrants": listed}
    return render(request, "tournaments/organising/check_in.html", context)


@allow(Role.STAFF)
@own_guards
def arrivals(request: ClubRequest, pk: int) -> HttpResponse:
    """Answers who is here. A POST names the state that it wants, so a repeat changes nothing."""
    tournament = tournament_or_404(request, pk)
    if request.method == "POST":
        member, is_here = parse_id(request.POST.get("member")) or 0, "here" in request.POST
        try:
            attendance.check_in(tournament, member, request.account, is_here=is_here)
        except Refusal as refusal:
            return text_error(409, error_message(refusal))
    listed = tournament.entrants.filter(is_filler=False).order_by("is_checked_in")
    return JsonResponse(dict(listed.values_list(current_member(), "is_checked_in")))
