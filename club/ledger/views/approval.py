"""The pages for approving submitted games, and for switching the entry link on and off."""

from dataclasses import dataclass
from datetime import date

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.base.preferences import redirect_back
from club.base.text import error_message
from club.ledger import submissions
from club.ledger.events import events_of
from club.ledger.games import SettledGame, settled
from club.ledger.models import EntryLink, Submission
from club.ledger.twins import TwinQuestion
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import Club, Member
from club.members.roster import members_by_id
from club.members.stale import check_unchanged
from scoring import Refusal


@dataclass
class SentGame:
    """One card on the page: a game that waits, or that was declined."""

    submission: Submission
    club: Club
    game: SettledGame | None = None
    problem: str = ""  # why it can't be recorded
    twin: TwinQuestion | None = None

    @property
    def events(self) -> list[tuple[str, str]]:
        return events_of(self.game) if self.game else []

    @property
    def as_sent(self) -> list[tuple[Member, int | None]]:
        players = self.submission.players
        members = members_by_id(players)
        points = self.submission.entered.get("points") or [None] * len(players)
        return [(members[pk], held) for pk, held in zip(players, points, strict=True)]

    @property
    def declined_at(self) -> tuple[date, int] | None:
        decision = self.submission.decision
        return self.club.day_and_time(decision.at) if decision else None


@allow(Role.STAFF)
@once
def approve(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        _decide(request, approved="approve" in request.POST)
        return redirect_back(request, "ledger:approve")
    queue = submissions.waiting()
    if request.htmx:
        return render(request, "ledger/waiting.html", {"waiting": len(queue)})
    context = {
        "queue": [sent_game(each, request.club) for each in queue],
        "declined": [sent_game(each, request.club) for each in submissions.declined_lately()],
        "shows_declined": not queue or "declined" in request.GET,
    }
    return render(request, "ledger/approve.html", context)


def _decide(request: ClubRequest, *, approved: bool) -> None:
    try:
        stands = submissions.decide(
            parse_id(request.POST.get("submission")) or 0,
            approved,
            request.account,
            refuse_twin=request.POST.get("approve") != "twin",
            after_all="declined" in request.POST,
        )
    except Refusal as refusal:
        # A twin has come since the page was opened, and the game's card now asks about it.
        unasked = _("The game is not approved yet, because it may already be recorded.")
        messages.error(request, unasked if refusal.code == "twin" else error_message(refusal))
        return
    if stands:
        done = _("The game was approved.") if approved else _("The game was declined.")
        messages.success(request, done)
    elif approved:
        messages.error(request, _("This game had already been declined, so it is not recorded."))
    else:
        messages.error(request, _("This game had already been approved. Void it if it is wrong."))


def sent_game(submission: Submission, club: Club) -> SentGame:
    card = SentGame(submission, club)
    try:
        [card.game] = settled([submissions.preview_revision(submission)])
        submissions.check_not_recorded(card.game.revision)
    except Refusal as refusal:
        if refusal.code == "twin":
            card.twin = TwinQuestion.of(refusal)
        else:
            card.problem = error_message(refusal)
    return card


@allow(Role.OWNER)
@once
def entry_link(request: ClubRequest) -> HttpResponse:
    if request.POST.get("link") in ("on", "off"):
        with refusal_as_message(request):
            check_unchanged(request, "link.entry")
            submissions.set_entry_link(request.POST["link"] == "on", request.account)
        return redirect("ledger:entry_link")
    return render(request, "ledger/entry_link.html", {"link": EntryLink.objects.first()})
