"""The screen on the table, and its buttons. The `do` value names the action."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.text import say
from club.ledger.entry.slip import whole
from club.table import confirming, correcting, ending, extras, keeping
from club.table.hand_form import dice_in
from club.table.models import Scorecard
from club.table.screen import Screen
from club.table.visit import Visit
from scoring import Refusal


def game(visit: Visit, key: str) -> HttpResponse:
    request = visit.request
    refusal = keeping.stale() if "late" in request.GET else None
    if request.method == "POST":
        refusal = _refusal_of_action(visit, visit.card_to_change(key))
    card, action = visit.card(key), request.POST.get("do")
    if request.htmx and request.GET.get("stamp") == card.stamp:
        return HttpResponse(status=204)
    if not refusal and action in ("discard", "correct") and visit.staff and card.revision:
        return visit.go(reverse("ledger:game", args=[card.revision.game_id]))
    if request.method == "POST" and not (request.htmx or refusal):
        return visit.go(request.path)
    card.extras |= extras.typed_in(request.POST) if refusal and refusal.code != "stale" else {}
    screen = Screen(visit, card)
    context = {"card": card, "screen": screen, "play": card.rules.play, "refusal": refusal}
    context |= {"problem": say(refusal) if refusal else ""}
    context |= ending.shown(screen) if screen.state.finished else {}
    return visit.render("table/screen.html" if request.htmx else "table/game.html", **context)


def _refusal_of_action(visit: Visit, card: Scorecard) -> Refusal | None:
    """None also for an action that was done before, by a double tap or with its answer lost."""
    action, _colon, argument = visit.request.POST.get("do", "").partition(":")
    turn = whole(visit.request.POST.get("turn"))
    try:
        _note(visit, card, turn, action, argument)
        _act(visit, card, turn, action, argument)
    except Refusal as refusal:
        card = visit.card(card.key)
        is_confirmed = action == "confirm" and card.stage in ("waiting", "recorded")
        return None if is_confirmed or card.has_done(turn, action) else refusal
    return None


def _note(visit: Visit, card: Scorecard, turn: int | None, action: str, seat: str) -> None:
    """The actions that take up no turn."""
    posted, play = visit.request.POST, card.rules.play
    match action:
        case "riichi" | "no_riichi":
            keeping.declare(card, turn, seat, riichi=action == "riichi")
        case "wareme" if play.wareme:
            keeping.note(card, turn, wareme=seat or None)
        case "dice" if play.dice and len(dice := dice_in(posted)) == 2:
            keeping.note(card, turn, dice=dice)
        case "keep_dice" if play.dice:
            keeping.note(card, turn, keeps_dice="keeps_dice" in posted)
        case "take_set_aside" | "drop_set_aside":
            keeping.resolve_set_aside(card, turn, for_this_hand=action == "take_set_aside")
        case "clock":
            keeping.restart_clock(card, turn)
        case "preview":
            keeping.note_extras(card, turn, extras.typed_in(posted), visit.staff)


def _act(visit: Visit, card: Scorecard, turn: int | None, action: str, argument: str) -> None:
    posted, by = visit.request.POST, visit.staff
    # A box that is blank here may have been filled in on another phone a moment ago.
    typed = {name: text for name, text in extras.typed_in(posted).items() if text}
    match action:
        case "undo":
            keeping.undo(card, turn, by)
        case "stop":
            keeping.stop(card, turn, by)
        case "abandon":
            keeping.abandon(card, turn, by)
        case "resume":
            keeping.resume(card, turn, by)
        case "confirm":
            read = extras.read(card.extras | typed, card.rules.players)
            confirming.confirm(card, turn, read, by, refuse_twin=argument != "anyway")
        case "reopen" if by and card.stage != keeping.CORRECTING:
            correcting.reopen(card, turn)
        case "discard" if by:
            correcting.discard(card, turn)
        case "correct" if by:
            correcting.save(card, turn, typed, by, posted.get("reason", "").strip())
            messages.success(visit.request, _("The game was corrected."))
