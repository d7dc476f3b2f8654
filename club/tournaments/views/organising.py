"""Making a tournament, its settings, and the organiser's home. Any of the staff can organise."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from club.base.forms import refusal_as_message
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.form_guards import once
from club.members.stale import check_unchanged
from club.seasons.models import Competition
from club.tournaments.forms.draws import METHODS
from club.tournaments.forms.settings import TournamentForm
from club.tournaments.next_step import next_step
from club.tournaments.progress import Progress
from club.tournaments.services.settings import remove_tournament
from club.tournaments.views.lookup import tournament_or_404
from scoring import Refusal

_USUAL_ROUNDS = 4


@allow(Role.STAFF)
@require_safe
def home(request: ClubRequest, pk: int) -> HttpResponse:
    progress = Progress(tournament := tournament_or_404(request, pk))
    step, address = next_step(progress, request.club.today())
    cuts = {cut.after: cut for cut in progress.cuts}
    context = {
        "tournament": tournament,
        "progress": progress,
        "step": step,
        "address": address,
        "rounds": [(each, METHODS[each.method], cuts.get(each.number)) for each in progress.rounds],
        "late": [table for table in progress.tables_out if table.round != progress.current],
    }
    return render(request, "tournaments/organising/home.html", context)


@allow(Role.STAFF)
@once
def add(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_tournaments)
    today, rules = request.club.today(), default_rule_set()
    new = Competition(first=today, last=today, rule_sets=[rules.pk], planned_rounds=_USUAL_ROUNDS)
    form = TournamentForm(request.POST or None, new)
    if form.is_valid():
        with form.showing_refusal():
            return redirect("tournaments:add_entrants", form.save(request.account).pk)
    return render(request, "tournaments/organising/add.html", {"form": form})


@allow(Role.STAFF)
@once
def edit(request: ClubRequest, pk: int) -> HttpResponse:
    form = TournamentForm(request.POST or None, tournament_or_404(request, pk))
    if form.is_valid():
        with form.showing_refusal():
            return redirect("tournaments:home", form.save(request.account).pk)
    tournament = tournament_or_404(request, pk)  # as it is stored, not as it was typed
    context = {"tournament": tournament, "form": form, "played": Progress(tournament).played}
    return render(request, "tournaments/organising/edit.html", context)


@allow(Role.STAFF)
@once
@require_POST
def remove(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    with refusal_as_message(request):
        check_unchanged(request, "tournament.", season=pk)
        if Progress(tournament).played and not request.is_owner:
            raise Refusal(
                "bad_input", gettext_noop("It has results, so only an owner can remove it.")
            )
        remove_tournament(tournament, request.account)
        messages.success(request, _("Removed “%(name)s”.") % {"name": tournament.name})
        return redirect("tournaments:list")
    return redirect("tournaments:edit", pk)
