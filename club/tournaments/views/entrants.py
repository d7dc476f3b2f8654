"""The entry list, and each entrant's page."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once, once_without_write_lock
from club.members.stale import check_unchanged
from club.seasons.models import Competition
from club.tournaments.forms.entrants import AddEntrantsForm, EntrantForm, PasteEntrantsForm
from club.tournaments.progress import Progress
from club.tournaments.services import attendance
from club.tournaments.services.cuts import successors
from club.tournaments.services.entrants import may_remove, remove
from club.tournaments.views.lookup import tournament_or_404


def onward(tournament: Competition, route: str) -> HttpResponse:
    """After a change of who plays, the rounds that were drawn come first."""
    is_outdated = (now := Progress(tournament)).is_outdated and not now.takes_check_in
    return redirect("tournaments:refit" if is_outdated else route, tournament.pk)


@allow(Role.STAFF)
@require_safe
def entrants(request: ClubRequest, pk: int) -> HttpResponse:
    progress = Progress(tournament := tournament_or_404(request, pk))
    lines = [(each, progress.teams.get(who)) for who, each in progress.entrants.items()]
    context = {"tournament": tournament, "progress": progress, "lines": lines}
    return render(request, "tournaments/organising/entrants.html", context)


@allow(Role.STAFF)
@once
def add_entrants(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    form = AddEntrantsForm(request.POST if request.method == "POST" else None, Progress(tournament))
    if form.is_valid():
        with form.showing_refusal():
            return _added(request, tournament, form.save(request.account))
    context = {"tournament": tournament, "form": form}
    return render(request, "tournaments/organising/add_entrants.html", context)


@allow(Role.STAFF)
@once_without_write_lock
def paste_entrants(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    form = PasteEntrantsForm(request.POST or None, Progress(tournament))
    if form.is_valid() and form.is_confirmed and form.lines and not form.problems:
        with form.showing_refusal():
            return _added(request, tournament, form.save(request.account))
    context = {"tournament": tournament, "form": form}
    return render(request, "tournaments/organising/paste_entrants.html", context)


@allow(Role.STAFF)
@once
def entrant(request: ClubRequest, pk: int, member: int) -> HttpResponse:
    progress = Progress(tournament := tournament_or_404(request, pk))
    if not (found := progress.entrants.get(member)):
        raise Http404
    form = EntrantForm(request.POST or None, progress, found)
    if form.is_valid():
        with form.showing_refusal():
            form.save(request.account)
            return onward(tournament, "tournaments:entrants")
    context = {
        "tournament": tournament,
        "entrant": found,
        "form": form,
        "teams": sorted({team.name for team in progress.teams.values()}),
        "seat": progress.open_seat(member),
        "successors": successors(progress, found),
        "may_remove": may_remove(progress, member),
    }
    return render(request, "tournaments/organising/entrant.html", context)


@allow(Role.STAFF)
@once
@require_POST
def attendance_of(request: ClubRequest, pk: int, member: int) -> HttpResponse:
    """The buttons that withdraw an entrant, bring them back, or take them off the list."""
    tournament, by, action = tournament_or_404(request, pk), request.account, request.POST.get("do")
    with refusal_as_message(request):
        check_unchanged(request, "tournament.", season=pk, member=member)
        if action == "remove":
            remove(tournament, member, by)
        elif action == "return":
            attendance.check_in(tournament, member, by)
        else:
            successor, is_now = parse_id(request.POST.get("successor")), action == "leave_seat"
            attendance.withdraw(tournament, member, by, leaves_seat=is_now, successor=successor)
        return onward(tournament, "tournaments:entrants")
    if member not in Progress(tournament).entrants:
        return redirect("tournaments:entrants", pk)
    return redirect("tournaments:entrant", pk, member)


def _added(request: ClubRequest, tournament: Competition, count: int) -> HttpResponse:
    messages.success(request, _("Entrants added: %(count)s.") % {"count": count})
    return onward(tournament, "tournaments:home")
