"""Every write to a game in play. Hands leave no line in the log; taking one away does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from club.ledger import door
from club.ledger.models import RuleSet, RuleVersion
from club.members.journal import log, writing
from club.members.models import Account, Club
from club.members.roster import members_by_id
from club.table.models import Scorecard
from scoring import Refusal
from scoring.hands import Hand, step
from scoring.hands import start as first_state
from scoring.table.editing import Edit, edited, is_stopped, with_stop
from scoring.table.standing import still_possible

PLAYING, CORRECTING = Scorecard.Status.PLAYING, Scorecard.Status.CORRECTING


class Seats(NamedTuple):
    table: int
    rule_set: RuleSet
    players: list[int]


def running() -> QuerySet[Scorecard]:
    return Scorecard.objects.filter(status=PLAYING)


def recent() -> QuerySet[Scorecard]:
    return Scorecard.objects.filter(played_at__gte=timezone.now() - timedelta(days=2))


def waiting_at(table: int) -> Scorecard | None:
    sent = recent().filter(submission__isnull=False, submission__decision=None)
    return sent.filter(table=table).order_by("played_at").last()


def open_stages(by: Account | None) -> tuple[str, ...]:
    """In which the hands can change. Only staff, who have an account, correct a recorded game."""
    return (PLAYING, CORRECTING) if by else (PLAYING,)


def stale() -> Refusal:
    sentence = gettext_noop(
        "The game was changed on another phone first, so this was not saved. "
        "Here is how it stands now."
    )
    return Refusal("stale", sentence)


@contextmanager
def changing(
    card: Scorecard, turn: int | None, stages: Sequence[str], *, turns: bool = True
) -> Iterator[Scorecard]:
    """The card afresh, under the lock, and saved afterwards. `turn` is what the phone last saw."""
    with writing():
        card = Scorecard.objects.get(pk=card.pk)
        if card.stage not in stages or card.turn != turn:
            raise stale()
        yield card
        card.turn, card.edition = card.turn + turns, card.edition + 1
        card.save()


def start(seats: Seats, by: Account | None) -> Scorecard:
    """Starting the same game twice, by a double tap or on two phones, joins it."""
    with writing() as club:
        version = seats.rule_set.version_on(club.today())
        same = running().filter(table=seats.table, rule_version=version).first()
        if same and same.players == seats.players and not same.hands:
            return same
        check_seats(seats, version, club)
        check_free(seats.table)
        log("hands.started", by, table=seats.table)
        return Scorecard.objects.create(
            table=seats.table, rule_version=version, players=seats.players
        )


def note(card: Scorecard, turn: int | None, **changes: object) -> None:
    """Sets the wareme, the dice or `keeps_dice` for the hand in play."""
    with changing(card, turn, [PLAYING], turns=False) as card:
        card.keeps_dice = bool(changes.pop("keeps_dice", card.keeps_dice))
        _set_so_far(card, Hand.parse(card.so_far | changes))


def declare(card: Scorecard, turn: int | None, seat: str, riichi: bool) -> None:
    with changing(card, turn, [PLAYING], turns=False) as card:
        others = [other for other in card.so_far.get("riichi", ()) if other != seat]
        _set_so_far(card, Hand.parse(card.so_far | {"riichi": others + [seat] * riichi}))


def apply(
    card: Scorecard, turn: int | None, edit: Edit, by: Account | None, *, may_lose: int = 0
) -> None:
    """`may_lose` is the number of later hands that the player agreed to give up."""
    with changing(card, turn, open_stages(by)) as card:
        result = edited(hands_of(card), edit, card.rules)
        if result.broken and result.lost != may_lose:
            raise result.broken
        if edit.position < len(card.hands):
            code = "hands.changed" if edit.hand else "hands.removed"
            was = card.hands[edit.position :]
            log(code, by, table=card.table, hand=edit.position + 1, was=was)
        elif edit.hand and card.status == PLAYING:
            card.played_at, card.so_far = timezone.now(), _carried_over(edit.hand, card)
        set_hands(card, result.hands)


def undo(card: Scorecard, turn: int | None, by: Account | None) -> None:
    """Takes back a stop, or else the last hand, whose riichi are then on the table again."""
    with changing(card, turn, open_stages(by)) as card:
        hands = hands_of(card)
        if is_stopped(hands):
            set_hands(card, with_stop(hands, False))
        elif hands:
            log("hands.removed", by, table=card.table, hand=len(hands), was=card.hands[-1:])
            last = hands.pop()
            card.so_far = Hand(riichi=last.riichi, wareme=last.wareme, dice=last.dice).as_json()
            set_hands(card, hands)


def stop(card: Scorecard, turn: int | None, by: Account | None) -> None:
    """A hand that is still being played doesn't count."""
    with changing(card, turn, open_stages(by)) as card:
        state = card.replayed().state
        if not card.hands or state.finished:
            raise stale()
        if not (by or state.may_stop):
            sentence = gettext_noop("The rule doesn't let the game stop here. Ask the staff.")
            raise Refusal("bad_event", sentence)
        card.hands = [hand.as_json() for hand in with_stop(hands_of(card), True)]
        log("hands.stopped", by, table=card.table)


def restart_clock(card: Scorecard, turn: int | None) -> None:
    with changing(card, turn, [PLAYING], turns=False) as card:
        if card.hands:
            raise stale()
        card.started_at = timezone.now()


def abandon(card: Scorecard, turn: int | None, by: Account | None) -> None:
    with changing(card, turn, [PLAYING]) as card:
        card.status = Scorecard.Status.ABANDONED
        log("hands.abandoned", by, table=card.table)


def resume(card: Scorecard, turn: int | None, by: Account | None) -> None:
    with changing(card, turn, [Scorecard.Status.ABANDONED, "declined"]) as card:
        check_free(card.table)
        card.status, card.submission, card.confirmed_hands = PLAYING, None, []
        log("hands.resumed", by, table=card.table)


def hands_of(card: Scorecard) -> list[Hand]:
    return [Hand.parse(hand) for hand in card.hands]


def set_hands(card: Scorecard, hands: Sequence[Hand]) -> None:
    card.hands = [hand.as_json() for hand in hands]
    state = card.replayed().state
    card.so_far = still_possible(Hand.parse(card.so_far), state, card.rules).as_json()


def _set_so_far(card: Scorecard, so_far: Hand) -> None:
    step(card.replayed().state, so_far.model_copy(update={"stop": True}), card.rules)  # To check.
    card.so_far = so_far.as_json()


def _carried_over(hand: Hand, card: Scorecard) -> dict[str, object]:
    """After a fine the same hand goes on."""
    goes_on = not hand.has_outcome
    dice = hand.dice if goes_on or card.keeps_dice else None
    return Hand(wareme=hand.wareme if goes_on else None, dice=dice).as_json()


def check_seats(seats: Seats, version: RuleVersion, club: Club) -> None:
    """The door's own checks, now rather than an hour later."""
    game = first_state(version.rules).game()
    entry = door.Entry(players=seats.players, game=game, rules=version, table=seats.table)
    door.draft(entry, club.today(), None, members_by_id(seats.players))


def check_free(table: int) -> None:
    if running().filter(table=table).exists():
        sentence = gettext_noop(
            "Table %(table)s already has a game. Finish or abandon that one first."
        )
        raise Refusal("table_taken", sentence, table=table)
