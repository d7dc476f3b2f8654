"""The end of a game on the screen: its results, and what is still asked for before it is saved."""

from contextlib import suppress
from typing import Any

from club.base.text import say
from club.ledger import door, submissions
from club.ledger.games import SettledGame, settled
from club.ledger.models import Revision
from club.members.roster import members_by_id
from club.table import extras
from club.table.confirming import first_entry, tied_tops
from club.table.correcting import Correction
from club.table.keeping import CORRECTING
from club.table.screen import Screen
from scoring import Game, Refusal, Rules, settle


def shown(screen: Screen) -> dict[str, Any]:
    card = screen.card
    context: dict[str, Any] = {
        "chips": [(seat, card.extras.get(f"chips{seat.letter}", "")) for seat in screen.seats],
        "tied_tops": _who_throws(screen.state.game(), card.rules),
    }
    is_correction = screen.is_open and card.stage == CORRECTING
    try:
        if is_correction:
            context["correction"] = correction = Correction(card)
            context["earlier_moves"] = list(zip(screen.names, correction.moved, strict=False))
            context["result"] = _settled(_draft(correction.entry()))
        else:
            context["result"] = _settled(_as_it_stands(screen))
    except Refusal as refusal:
        context["unsettled"] = say(refusal) if screen.is_open else ""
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


def _draft(entry: door.Entry) -> Revision:
    assert entry.day
    return door.draft(entry, entry.day, entry.time, members_by_id(entry.players))


def _settled(revision: Revision) -> SettledGame:
    return settled([revision])[0]
