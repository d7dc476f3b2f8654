"""From a finished scorecard to the ledger: the first time, and after its hands are corrected."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.ledger import door, submissions
from club.ledger.closing import check_open
from club.ledger.models import Revision
from club.members.journal import log
from club.members.models import Account, Club
from club.members.roster import members_by_id
from club.table import totals
from club.table.keeping import CORRECTING, PLAYING, changing
from club.table.models import Scorecard
from club.table.recorded import seats_in
from scoring import Game, Refusal, Rules, Yakuman
from scoring.game import SEATS
from scoring.hands import replay
from scoring.places import players_in, table_places

CONFIRMED = Scorecard.Status.CONFIRMED


class Extras(NamedTuple):
    """What a game may need that its hands don't say."""

    chips: tuple[int, ...] | None = None
    dice: str | None = None  # the tied top who won the odd unit


def confirm(card: Scorecard, turn: int | None, extras: Extras, by: Account | None) -> None:
    """Staff record the game. Players send it in for approval."""
    with changing(card, turn, [PLAYING]) as card:
        _check_finished(card)
        entry = first_entry(card, extras)
        if by:
            door.record([entry], by)
        else:
            # A key for each sending, since staff may have declined an earlier one.
            card.submission = submissions.submit(replace(entry, key=f"{card.key}-{card.turn}"))
            if Scorecard.objects.filter(submission=card.submission).exists():
                sentence = gettext_noop("The same game is already waiting for approval.")
                raise Refusal("key_conflict", sentence)
        card.status, card.confirmed_hands = CONFIRMED, card.hands


def reopen(card: Scorecard, turn: int | None) -> None:
    """The game stands as it is until the correction is saved."""
    with changing(card, turn, ["recorded"]) as card:
        _correctable(card)
        card.status, card.so_far = CORRECTING, {}


def discard_correction(card: Scorecard, turn: int | None) -> None:
    with changing(card, turn, [CORRECTING]) as card:
        card.status, card.hands = CONFIRMED, card.confirmed_hands


def save_correction(card: Scorecard, turn: int | None, by: Account, reason: str = "") -> None:
    with changing(card, turn, [CORRECTING]) as card:
        _check_finished(card)
        old = _correctable(card)
        card.revision = door.correct(old.game_id, corrected_entry(card), old.number, by, reason)
        if card.hands != card.confirmed_hands:
            change = log("hands.corrected", by, reason, game=old.game_id)
            card.earlier.create(hands=card.confirmed_hands, change=change)
        card.status, card.confirmed_hands = CONFIRMED, card.hands
        totals.recount(card, card.revision)


def first_entry(card: Scorecard, extras: Extras) -> door.Entry:
    """Dated by its last hand, however late it is confirmed."""
    members, rules = members_by_id(card.players), card.rules
    if len(set(members.values())) < rules.players:
        sentence = gettext_noop("Two of these players were merged into one. Change the players.")
        raise Refusal("bad_input", sentence)
    waived = [SEATS[i] for i, pk in enumerate(card.players) if members[pk].pays_no_fee]
    day, time = Club.load().day_and_time(card.played_at)
    return door.Entry(
        players=card.players,
        game=_completed(card.replayed().state.game(), extras, waived * rules.charges_fees, rules),
        rules=card.rule_version,
        day=day,
        time=time,
        table=card.table,
        key=card.key,
    )


def corrected_entry(card: Scorecard) -> door.Entry:
    """Whatever hands don't decide stays as the ledger has it."""
    old = _correctable(card)
    was, seats = old.played, _seats(old, card)
    letters = {SEATS[at]: SEATS[seat] for seat, at in enumerate(seats)}
    chips = was.chips and tuple(was.chips[at] for at in seats)
    game = card.replayed().state.game()
    game = game.model_copy(update={"yakuman": _named(game.yakuman, was.yakuman, letters)})
    extras = Extras(chips, letters.get(was.dice or ""))
    waived = [letters[seat] for seat in was.fee_waived]
    return door.Entry(
        players=[old.players[at] for at in seats],
        game=_completed(game, extras, waived, old.rule_version.rules),
        rules=old.rule_version,
        day=old.day,
        time=old.time,
        table=old.table,
        note=old.note,
    )


def tied_tops(game: Game, rules: Rules) -> list[str]:
    tops = players_in(1, table_places(game, rules))
    return [SEATS[top] for top in tops if len(tops) > 1]


def _completed(game: Game, extras: Extras, waived: Sequence[str], rules: Rules) -> Game:
    dice = extras.dice if extras.dice in tied_tops(game, rules) else None
    added = {"chips": extras.chips, "dice": dice, "fee_waived": tuple(waived)}
    return game.model_copy(update=added)


def _named(
    new: Sequence[Yakuman], old: Sequence[Yakuman], letters: dict[str, str]
) -> tuple[Yakuman, ...]:
    names = {seat: [won.name for won in old if letters[won.winner] == seat] for seat in letters}
    return tuple(won.model_copy(update={"name": (names[won.winner] or [""]).pop(0)}) for won in new)


def _seats(revision: Revision, card: Scorecard) -> list[int]:
    return seats_in(revision, card, replay(card.confirmed_hands, card.rules).state)


def _correctable(card: Scorecard) -> Revision:
    revision = card.revision
    if revision is None or revision.void or not _seats(revision, card):
        sentence = gettext_noop(
            "This game was voided, or given another number of players, "
            "so its hands can't be corrected."
        )
        raise Refusal("bad_input", sentence)
    check_open([revision.day])
    return revision


def _check_finished(card: Scorecard) -> None:
    if not card.replayed().state.finished:
        raise Refusal("bad_event", gettext_noop("The game is not over yet."))
