"""The organiser's page for hiding the last round, and for revealing the standings."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.stale import check_unchanged
from club.seasons.models import Competition
from club.tournaments.hall.reveal import Reveal, lines_revealed
from club.tournaments.hall.seating import round_in_hall, seated_rounds
from club.tournaments.services import hiding
from club.tournaments.views.lookup import tournament_or_404


@allow(Role.STAFF)
@once
def reveal(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    choices = _rounds_to_hide(tournament)
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request, tournament, choices)
        return redirect("tournaments:reveal", pk)
    is_ready = hiding.is_ready_to_reveal(tournament)
    context = {
        "tournament": tournament,
        "choices": choices,
        "last": max(tournament.planned_rounds, tournament.own_rounds.count(), 1),
        "is_over": tournament.is_finished or lines_revealed(tournament),
        "reveal": Reveal.of(tournament) if is_ready else None,
    }
    return render(request, "tournaments/hall/reveal.html", context)


def _rounds_to_hide(tournament: Competition) -> range:
    """From the round in the hall on: what is older has been seen. One more may yet be played."""
    rounds = seated_rounds(tournament)
    current = round_in_hall(rounds)
    return range(current.number if current else 1, max(tournament.planned_rounds, len(rounds)) + 2)


def _act(request: ClubRequest, tournament: Competition, choices: range) -> None:
    codes = ("tournament.hidden", "tournament.revealed", "tournament.unhidden")
    check_unchanged(request, *codes, season=tournament.pk)
    if lines := parse_id(request.POST.get("lines")):
        hiding.reveal(tournament, lines, request.account)
    elif "show_all" in request.POST:
        hiding.show_all(tournament, request.account)
    elif (first := parse_id(request.POST.get("round"))) and first < choices.stop:
        hiding.hide(tournament, first, request.account)
