"""Staff's side of the entry link."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.base.text import say
from club.ledger import submissions
from club.ledger.entry.slip import whole
from club.ledger.events import events_of
from club.ledger.games import SettledGame, settled
from club.ledger.models import EntryLink, Submission
from club.ledger.twins import recorded_twin
from club.members.access import ClubRequest, Role, allow
from club.members.once import once
from scoring import Refusal


@dataclass
class Waiting:
    submission: Submission
    game: SettledGame | None = None
    problem: str = ""
    twin: int | None = None  # a recorded game with the same players and points

    @property
    def events(self) -> list[tuple[str, str]]:
        return events_of(self.game) if self.game else []


@allow(Role.STAFF)
@once
def approve(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        _decide(request, approved="approve" in request.POST)
        return redirect("ledger:approve")
    queue = submissions.waiting()
    if request.htmx:
        return render(request, "ledger/waiting.html", {"waiting": len(queue)})
    shown = [_waiting(each) for each in queue]
    return render(request, "ledger/approve.html", {"queue": shown})


def _decide(request: ClubRequest, *, approved: bool) -> None:
    pk = whole(request.POST.get("submission")) or 0
    try:
        stands = submissions.decide(pk, approved, request.account)
    except Refusal as refusal:
        messages.error(request, say(refusal))
        return
    if stands:
        done = _("The game was approved.") if approved else _("The game was declined.")
        messages.success(request, done)
    elif approved:
        messages.error(request, _("This game had already been declined, so it is not recorded."))
    else:
        messages.error(request, _("This game had already been approved. Void it if it is wrong."))


def _waiting(submission: Submission) -> Waiting:
    try:
        [game] = settled([submissions.as_it_would_be(submission)])
    except Refusal as refusal:
        return Waiting(submission, problem=say(refusal))
    return Waiting(submission, game, twin=recorded_twin(game.revision))


@allow(Role.OWNER)
@once
def entry_link(request: ClubRequest) -> HttpResponse:
    if request.POST.get("link") in ("on", "off"):
        try:
            submissions.set_entry_link(request.POST["link"] == "on", request.account)
        except Refusal as refusal:
            messages.error(request, say(refusal))
        return redirect("ledger:entry_link")
    return render(request, "ledger/entry_link.html", {"link": EntryLink.objects.first()})
