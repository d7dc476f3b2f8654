"""The screen on the table, and its buttons. The `do` value names the action."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.text import error_message
from club.ledger import services, submissions
from club.ledger.entry.form_data import parse_id
from club.ledger.games import SettledGame, settled
from club.ledger.models import Revision
from club.members.roster import members_by_id
from club.table import confirming, correcting, extras
from club.table import services as table_services
from club.table.access import TableRequest
from club.table.confirming import first_entry, tied_tops
from club.table.correcting import HandsCorrection
from club.table.forms import dice_in
from club.table.models import Scorecard
from club.table.screen import Screen
from club.table.services import CORRECTING
from scoring import Game, Refusal, Rules, settle


def game(visit: TableRequest, key: str) -> HttpResponse:
    request = visit.request
    refusal = table_services.stale() if "late" in request.GET else None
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
    context |= {"problem": error_message(refusal) if refusal else ""}
    context |= _result_context(screen) if screen.state.finished else {}
    return visit.render("table/screen.html" if request.htmx else "table/game.html", **context)


def _refusal_of_action(visit: TableRequest, card: Scorecard) -> Refusal | None:
    """None also for an action that was done before, by a double tap or with its answer lost."""
    action, _colon, argument = visit.request.POST.get("do", "").partition(":")
    turn = parse_id(visit.request.POST.get("turn"))
    try:
        _note(visit, card, turn, action, argument)
        _act(visit, card, turn, action, argument)
    except Refusal as refusal:
        card = visit.card(card.key)
        is_confirmed = action == "confirm" and card.stage in ("waiting", "recorded")
        return None if is_confirmed or card.has_done(turn, action) else refusal
    return None


def _note(visit: TableRequest, card: Scorecard, turn: int | None, action: str, seat: str) -> None:
    """The actions that take up no turn."""
    posted, play = visit.request.POST, card.rules.play
    match action:
        case "riichi" | "no_riichi":
            table_services.declare(card, turn, seat, riichi=action == "riichi")
        case "wareme" if play.wareme:
            table_services.note(card, turn, wareme=seat or None)
        case "dice" if play.dice and len(dice := dice_in(posted)) == 2:
            table_services.note(card, turn, dice=dice)
        case "keep_dice" if play.dice:
            table_services.note(card, turn, keeps_dice="keeps_dice" in posted)
        case "take_set_aside" | "drop_set_aside":
            table_services.resolve_set_aside(card, turn, for_this_hand=action == "take_set_aside")
        case "clock":
            table_services.restart_clock(card, turn)
        case "preview":
            table_services.note_extras(card, turn, extras.typed_in(posted), visit.staff)


def _act(
    visit: TableRequest, card: Scorecard, turn: int | None, action: str, argument: str
) -> None:
    posted, by = visit.request.POST, visit.staff
    # A box that is blank here may have been filled in on another phone a moment ago.
    typed = {name: text for name, text in extras.typed_in(posted).items() if text}
    match action:
        case "undo":
            table_services.undo(card, turn, by)
        case "stop":
            table_services.stop(card, turn, by)
        case "abandon":
            table_services.abandon(card, turn, by)
        case "resume":
            table_services.resume(card, turn, by)
        case "confirm":
            read = extras.read(card.extras | typed, card.rules.players)
            confirming.confirm(card, turn, read, by, refuse_twin=argument != "anyway")
        case "reopen" if by and card.stage != table_services.CORRECTING:
            correcting.reopen(card, turn)
        case "discard" if by:
            correcting.discard(card, turn)
        case "correct" if by:
            correcting.save(card, turn, typed, by, posted.get("reason", "").strip())
            messages.success(visit.request, _("The game was corrected."))


def _result_context(screen: Screen) -> dict[str, Any]:
    """A finished game's results, and what is still asked for before it is saved."""
    card = screen.card
    context: dict[str, Any] = {
        "chips": [(seat, card.extras.get(f"chips{seat.letter}", "")) for seat in screen.seats],
        "tied_tops": _who_throws(screen.state.game(), card.rules),
    }
    is_correction = screen.is_open and card.stage == CORRECTING
    try:
        if is_correction:
            context["correction"] = correction = HandsCorrection(card)
            context["earlier_moves"] = list(zip(screen.names, correction.moved, strict=False))
            context["result"] = _settled(_draft(correction.entry()))
        else:
            context["result"] = _settled(_as_it_stands(screen))
    except Refusal as refusal:
        context["unsettled"] = error_message(refusal) if screen.is_open else ""
        if not is_correction:
            with suppress(Refusal):  # While the chips don't add up, the results without them.
                context["result"] = _settled(_draft(first_entry(card, extras.Extras())))
    return context


def _who_throws(game: Game, rules: Rules) -> list[str]:
    """Tied tops, but only where an odd unit is left for the dice to award."""
    tops = tied_tops(game, rules)
    outcomes = [settle(game.model_copy(update={"dice": top}), rules) for top in tops]
    return tops if any(outcome != outcomes[0] for outcome in outcomes) else []


def _as_it_stands(screen: Screen) -> Revision:
    card = screen.card
    if card.confirmed_hands and card.revision:
        return card.revision
    if card.submission:
        return submissions.as_it_would_be(card.submission)
    return _draft(first_entry(card, extras.read(card.extras, card.rules.players)))


def _draft(entry: services.GameEntry) -> Revision:
    assert entry.day
    return services.draft(entry, entry.day, entry.time, members_by_id(entry.players))


def _settled(revision: Revision) -> SettledGame:
    return settled([revision])[0]
