"""The screen on the table, and its buttons. The `do` value names the action."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.text import say
from club.ledger.entry.slip import whole
from club.table import confirming, ending, keeping
from club.table.hand_form import dice_in
from club.table.models import Scorecard
from club.table.screen import Screen
from club.table.visit import Visit
from scoring import Refusal


def game(visit: Visit, key: str) -> HttpResponse:
    request, card = visit.request, visit.card(key)
    problem = say(keeping.stale()) if "late" in request.GET else ""
    if request.htmx and request.GET.get("stamp") == card.stamp:
        return HttpResponse(status=204)
    if request.method == "POST":
        try:
            if elsewhere := _act(visit, card):
                return visit.go(elsewhere)
        except Refusal as refusal:
            card = visit.card(key)
            is_done = request.POST.get("do") == "confirm" and card.stage in ("waiting", "recorded")
            problem = "" if is_done else say(refusal)
        if not (request.htmx or problem):
            return visit.go(request.path)
        card = visit.card(key)
    screen = Screen(visit, card)
    context = {"card": card, "screen": screen, "play": card.rules.play, "problem": problem}
    context |= ending.shown(screen, request.POST) if screen.state.finished else {}
    return visit.render("table/screen.html" if request.htmx else "table/game.html", **context)


def _act(visit: Visit, card: Scorecard) -> str | None:
    """Returns an address where the action leads away from the screen."""
    posted, by = visit.request.POST, visit.staff
    action, _colon, seat = posted.get("do", "").partition(":")
    turn = whole(posted.get("turn"))
    match action:
        case "riichi" | "no_riichi":
            keeping.declare(card, turn, seat, riichi=action == "riichi")
        case "wareme" if card.rules.play.wareme:
            keeping.note(card, turn, wareme=seat or None)
        case "dice" if card.rules.play.dice:
            keeping.note(card, turn, dice=dice_in(posted), keeps_dice="keeps_dice" in posted)
        case "clock":
            keeping.restart_clock(card, turn)
        case "undo":
            keeping.undo(card, turn, by)
        case "stop":
            keeping.stop(card, turn, by)
        case "abandon":
            keeping.abandon(card, turn, by)
        case "resume":
            keeping.resume(card, turn, by)
        case "confirm":
            confirming.confirm(card, turn, ending.extras_in(posted, card), by)
        case "reopen" if by and card.stage != keeping.CORRECTING:
            confirming.reopen(card, turn)
        case "discard" if by and card.revision:
            confirming.discard_correction(card, turn)
            return reverse("ledger:game", args=[card.revision.game_id])
        case "correct" if by and card.revision:
            confirming.save_correction(card, turn, by, posted.get("reason", "").strip())
            messages.success(visit.request, _("The game was corrected."))
            return reverse("ledger:game", args=[card.revision.game_id])
    return None
