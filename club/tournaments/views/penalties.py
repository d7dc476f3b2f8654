from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.forms import refusal_as_message
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.tournaments.penalties import PenaltyForm, penalty_lines
from club.tournaments.services.penalties import void_penalty
from club.tournaments.views.lookup import tournament_or_404


@allow(Role.STAFF)
@once
def penalties(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    form = PenaltyForm(request.POST or None, tournament)
    if form.is_valid():
        with form.showing_refusal():
            form.save(request.account)
            messages.success(request, _("The penalty was saved."))
            return redirect("tournaments:penalties", pk)
    context = {
        "tournament": tournament,
        "form": form,
        "penalties": penalty_lines(request, tournament),
    }
    return render(request, "tournaments/penalties.html", context)


@allow(Role.STAFF)
@require_POST
@once
def void(request: ClubRequest, pk: int, penalty: int) -> HttpResponse:
    with refusal_as_message(request):
        void_penalty(tournament_or_404(request, pk), penalty, request.account)
        messages.success(request, _("The penalty was voided."))
    return redirect("tournaments:penalties", pk)
