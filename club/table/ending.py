"""The end of a game on the screen: its results, and what is still asked for before it is saved."""

from contextlib import suppress
from typing import Any

from django.http import QueryDict

from club.base.text import say
from club.ledger import door, submissions
from club.ledger.entry.cells import read_count
from club.ledger.games import SettledGame, settled
from club.ledger.models import Revision
from club.members.roster import members_by_id
from club.table.confirming import Extras, corrected_entry, first_entry, tied_tops
from club.table.models import Scorecard
from club.table.screen import Screen
from scoring import Game, Refusal, Rules, settle
from scoring.game import MAX_CHIPS, SEATS


def extras_in(posted: QueryDict, card: Scorecard) -> Extras:
    chips = tuple(
        read_count(posted.get(f"chips{seat}", "").strip(), "chips", -MAX_CHIPS, MAX_CHIPS)
        for seat in SEATS[: card.rules.players]
    )
    return Extras(chips if any(chips) else None, posted.get("dice"))


def shown(screen: Screen, posted: QueryDict) -> dict[str, Any]:
    card = screen.card
    context: dict[str, Any] = {
        "chips": [(seat, posted.get(f"chips{seat.letter}", "")) for seat in screen.seats],
        "tied_tops": _who_throws(screen.state.game(), card.rules),
    }
    try:
        context["result"] = _settled(_as_it_stands(screen, posted))
    except Refusal as refusal:
        context["unsettled"] = say(refusal) if screen.is_open else ""
        with suppress(Refusal):  # While the chips don't add up, the results without them.
            context["result"] = _settled(_draft(first_entry(card, Extras())))
    return context


def _who_throws(game: Game, rules: Rules) -> list[str]:
    """Tied tops, but only where an odd unit is left for the dice to award."""
    tops = tied_tops(game, rules)
    outcomes = [settle(game.model_copy(update={"dice": top}), rules) for top in tops]
    return tops if any(outcome != outcomes[0] for outcome in outcomes) else []


def _as_it_stands(screen: Screen, posted: QueryDict) -> Revision:
    card = screen.card
    if card.confirmed_hands and card.revision:
        return _draft(corrected_entry(card)) if screen.is_open else card.revision
    if card.submission:
        return submissions.as_it_would_be(card.submission)
    return _draft(first_entry(card, extras_in(posted, card)))


def _draft(entry: door.Entry) -> Revision:
    assert entry.day
    return door.draft(entry, entry.day, entry.time, members_by_id(entry.players))


def _settled(revision: Revision) -> SettledGame:
    return settled([revision])[0]
