"""Making up a game hand by hand, so that its points and events fit one another as real ones do.

The hands are only roughly paid, and not kept: through `scoring.hands` they take nine times as long.
"""

from collections.abc import Sequence
from random import Random

from club.server.demo.fixture import fixture
from scoring import Game, Rules, Yakuman
from scoring.checks import STICK
from scoring.game import SEATS

_ROUNDS = 2
_NOT_READY_PENALTY = 3000
# Chances in one hand.
RIICHI, DRAW, READY, TSUMO, _CHIP = 0.18, 0.16, 0.42, 0.37, 0.3


def made_up_game(rules: Rules, skills: Sequence[int], rng: Random) -> Game:
    table = _Table(rules, skills, rng)
    turn = 0
    while turn < _ROUNDS * rules.players and not any(map(rules.is_bust, table.points)):
        dealer_stays = table.play_hand(dealer=turn % rules.players)
        turn += not dealer_stays
    return table.finished()


class _Table:
    def __init__(self, rules: Rules, skills: Sequence[int], rng: Random) -> None:
        self.rules, self.skills, self.rng = rules, skills, rng
        self.seats = range(rules.players)
        self.points = [rules.start] * rules.players
        self.chips = [0] * rules.players
        self.deposits = 0
        self.winners: set[int] = set()
        self.busted_by: dict[str, str] = {}
        self.yakuman: list[Yakuman] = []

    def play_hand(self, dealer: int) -> bool:
        """True if the dealer stays."""
        able = [seat for seat in self.seats if self.points[seat] > STICK]
        in_riichi = [seat for seat in able if self._happens(RIICHI)]
        for seat in in_riichi:
            self.points[seat] -= STICK
            self.deposits += STICK
        if self._happens(DRAW):
            ready = [seat for seat in self.seats if seat in in_riichi or self._happens(READY)]
            self._draw(ready)
            return dealer in ready
        chances = [self.skills[seat] * (3 if seat in in_riichi else 1) for seat in self.seats]
        winner = self.rng.choices(self.seats, chances)[0]
        self._win(winner, is_dealer=winner == dealer)
        return winner == dealer

    def finished(self) -> Game:
        """Like a real sheet, it notes yakitori and chips only where the rule prices them."""
        winless = tuple(SEATS[seat] for seat in self.seats if seat not in self.winners)
        return Game(
            points=tuple(self.points),
            deposits=self.deposits,
            yakitori=winless if self.rules.yakitori else (),
            busted_by=self.busted_by,
            yakuman=tuple(self.yakuman),
            chips=tuple(self.chips) if self.rules.chip_value else None,
        )

    def _draw(self, ready: list[int]) -> None:
        if 0 < len(ready) < len(self.seats):
            gain = _NOT_READY_PENALTY // len(ready)
            loss = _NOT_READY_PENALTY // (len(self.seats) - len(ready))
            for seat in self.seats:
                self.points[seat] += gain if seat in ready else -loss

    def _win(self, winner: int, *, is_dealer: bool) -> None:
        hands = fixture("hands")
        value = self.rng.choices(*zip(*hands["values"], strict=True))[0]
        others = [seat for seat in self.seats if seat != winner]
        discarder = None if self._happens(TSUMO) else self.rng.choice(others)
        payers = others if discarder is None else [discarder]
        share = (value * 3 // 2 if is_dealer else value) // len(payers)
        chips = int(self._happens(_CHIP))
        for payer in payers:
            self._pay(payer, winner, share + -share % 100, chips)
        self.points[winner] += self.deposits
        self.deposits = 0
        self.winners.add(winner)
        if value == hands["yakuman_value"]:
            source = None if discarder is None else SEATS[discarder]
            name = self.rng.choice(hands["yakuman"])
            self.yakuman.append(Yakuman(winner=SEATS[winner], discarder=source, name=name))

    def _pay(self, payer: int, winner: int, points: int, chips: int) -> None:
        for account, amount in ((self.points, points), (self.chips, chips)):
            account[payer] -= amount
            account[winner] += amount
        if self.rules.is_bust(self.points[payer]):
            self.busted_by[SEATS[payer]] = SEATS[winner]

    def _happens(self, chance: float) -> bool:
        return self.rng.random() < chance
