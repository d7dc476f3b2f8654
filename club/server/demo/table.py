"""Made-up games that were scored hand by hand, and one that is still in play."""

from datetime import date, datetime, time, timedelta
from random import Random

from django.utils import timezone

from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings
from club.members.models import Account, Member
from club.server.demo.fixture import fixture
from club.server.demo.play import DRAW, READY, RIICHI, TSUMO
from club.table import confirming, services
from club.table.extras import Extras
from club.table.models import Scorecard
from scoring import Rules
from scoring.game import SEATS
from scoring.hands import Hand, State, Win, can_riichi, start, step

_GAMES, _REGULARS, _HANDS_IN_PLAY = 8, 8, 5
_VALUES = {(1, 30): 4, (2, 30): 6, (2, 40): 3, (3, 30): 6, (3, 40): 3, (5, None): 5, (6, None): 2}
TABLE = 1 + len(fixture("parlor")["tables"])  # after the floor's, and before the draw's


def furnish(owner: Account, today: date, rng: Random) -> None:
    club = change_settings(owner, keeps_hands=True)
    rule_set = default_rule_set()
    present = Member.objects.filter(is_guest=False, is_retired=False, merged_into=None)
    regulars = list(present.order_by("pk").values_list("pk", flat=True)[:_REGULARS])

    def deal() -> Scorecard:
        seats = services.TableSetup(TABLE, rule_set, rng.sample(regulars, rule_set.players))
        card = services.start(seats, owner)
        card.hands = [hand.as_json() for hand in _made_up_hands(card.rules, rng)]
        return card

    afternoon = datetime.combine(today - timedelta(days=1), time(14), club.zone)
    for number in range(_GAMES):
        card = deal()
        card.started_at = afternoon + timedelta(hours=number)
        card.played_at = card.started_at + timedelta(minutes=50)
        card.save()
        confirming.confirm(card, card.turn, Extras(), owner)
    card = deal()
    card.hands = card.hands[:-1][:_HANDS_IN_PLAY]
    card.started_at = timezone.now() - timedelta(minutes=25)
    card.save()


def _made_up_hands(rules: Rules, rng: Random) -> list[Hand]:
    state, hands = start(rules), []
    while not state.finished:
        hands.append(_made_up_hand(state, rules, rng))
        state = step(state, hands[-1], rules).after
    return hands


def _made_up_hand(state: State, rules: Rules, rng: Random) -> Hand:
    seats = SEATS[: rules.players]
    able = [seat for player, seat in enumerate(seats) if can_riichi(state, player, rules)]
    riichi = tuple(seat for seat in able if rng.random() < RIICHI)
    if rng.random() < DRAW:
        ready = tuple(seat for seat in seats if seat in riichi or rng.random() < READY)
        return Hand(draw="exhaustive", tenpai=ready, riichi=riichi)
    winner = rng.choice([*seats, *riichi, *riichi])
    others = [seat for seat in seats if seat != winner]
    discarder = None if rng.random() < TSUMO else rng.choice(others)
    [(han, fu)] = rng.choices(list(_VALUES), list(_VALUES.values()))
    return Hand(wins=(Win(winner=winner, discarder=discarder, han=han, fu=fu),), riichi=riichi)
