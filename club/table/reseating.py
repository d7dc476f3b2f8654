"""Changing the players, table or rule of a game in play, with a preview."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.ledger.models import RuleVersion
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club
from club.members.roster import members_by_id
from club.table import extras, services
from club.table.models import Scorecard
from scoring import Refusal
from scoring.game import SEATS
from scoring.hands import Hand, ReplayedHands
from scoring.hands.editing import Edited, played_again
from scoring.hands.reseating import moved, seat_moves


class Reseating(NamedTuple):
    """What other seats, or another rule, would make of the hands so far."""

    version: RuleVersion
    moves: dict[str, str]  # from each old seat to the new seat of its hands
    before: ReplayedHands
    after: Edited

    @property
    def points(self) -> list[tuple[int, int]]:
        """Before and after, in the new seat order."""
        held = dict(zip(self.moves.values(), self.before.state.points, strict=True))
        return [(held[SEATS[at]], now) for at, now in enumerate(self.after.played.state.points)]

    @property
    def effect(self) -> str:
        """A fingerprint of the preview. It is empty if the scores and the round don't change."""
        was, now = self.before.state, self.after.played.state
        is_same = (was.round, was.finished) == (now.round, now.finished) and not self.after.lost
        if is_same and all(before == after for before, after in self.points):
            return ""
        return f"{now.round} {now.points} {now.finished} {self.after.lost}"


def seats_version(card: Scorecard) -> str:
    """Returns a text that changes with the players, table or rule. Forms post it as `seen`."""
    return "-".join(map(str, [card.table, card.rule_version_id, *card.players]))


def preview(card: Scorecard, seats: services.TableSetup, club: Club) -> Reseating:
    """Replays the hands under the new setup. Refuses players who can't play under the rule."""
    if seats.rule_set.players != len(card.players):
        raise Refusal("bad_input", gettext_noop("A game keeps its number of players."))
    version = card.rule_version
    if seats.rule_set != version.rule_set:
        version = seats.rule_set.version_on(club.today())
    services.check_seats(seats, version, club)
    members = members_by_id([*card.players, *seats.players])  # Some may have been merged since.
    moves = seat_moves(*([members[pk].pk for pk in ids] for ids in (card.players, seats.players)))
    hands = services.hands_of(card)
    after = played_again([moved(hand, moves) for hand in hands], version.rules, hands, card.rules)
    return Reseating(version, moves, card.replayed(), after)


def reseat(
    card: Scorecard, seats: services.TableSetup, by: Account | None, *, seen: str, agreed: str = ""
) -> Scorecard:
    """Saves the new setup. An `effect` other than the `agreed` one is refused as "unseen"."""
    with write_transaction() as club:
        card = Scorecard.objects.get(pk=card.pk)
        if seats == (card.table, card.rule_version.rule_set, card.players):
            return card  # A double tap, or nothing was edited.
        if seen != seats_version(card):
            raise services.stale()
        with services.changing(card, card.turn, [services.PLAYING], "seats") as card:
            change = preview(card, seats, club)
            if change.effect not in ("", agreed):
                sentence = gettext_noop("This changes the scores. Check them, and save again.")
                raise Refusal("unseen", sentence)
            if seats.table != card.table:
                services.check_free(seats.table)
            log_change(
                "hands.reseated", by, table=seats.table, was=card.hands, players=card.players
            )
            card.table, card.players, card.rule_version = seats.table, seats.players, change.version
            _move_hands(card, change)
    return card


def _move_hands(card: Scorecard, change: Reseating) -> None:
    play, moves = card.rules.play, change.moves
    lacking = {key: None for key in ("wareme", "dice") if not getattr(play, key)}

    def in_play(so_far: dict[str, object]) -> dict[str, object]:
        return moved(Hand.parse(so_far | lacking), moves).as_json()

    card.so_far, card.extras = in_play(card.so_far), extras.moved(card.extras, moves)
    if card.set_aside:
        card.set_aside["so_far"] = in_play(card.set_aside["so_far"])
    services.set_hands(card, change.after.hands)
