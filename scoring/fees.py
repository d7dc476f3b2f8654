"""What each seat of a game is charged. Fees never touch results."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from scoring.game import SEATS, Game
from scoring.outcome import Settlement
from scoring.places import players_in
from scoring.pots import split
from scoring.rules import Rules


class Rate(NamedTuple):
    amount: int
    is_for_day: bool = False  # paid once, however many games follow


class Charges(NamedTuple):
    rates: tuple[Rate, ...]  # in seat order
    top_fee: int

    @classmethod
    def of_rule(cls, rules: Rules) -> Self:
        return cls((Rate(rules.fee),) * rules.players, rules.top_fee)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(tuple(Rate(**rate) for rate in data["rates"]), data["top_fee"])

    def as_json(self) -> dict[str, Any]:
        return {"rates": [rate._asdict() for rate in self.rates], "top_fee": self.top_fee}

    def game_fees(self, game: Game, tops: Sequence[int]) -> tuple[int, ...]:
        """A seat that is waived, or on a day rate, pays nothing for the game, even as its top.

        >>> Charges((Rate(400), Rate(1500, True), Rate(600)), 100).game_fees(Game(), [0, 1])
        (450, 0, 600)
        """
        extra = split(self.top_fee, tops)
        return tuple(
            0 if is_for_day or SEATS[seat] in game.fee_waived else amount + extra.get(seat, 0)
            for seat, (amount, is_for_day) in enumerate(self.rates)
        )

    def applied_to(self, settlement: Settlement, game: Game) -> Settlement:
        return replace(settlement, fees=self.game_fees(game, players_in(1, settlement.places)))

    def day_rate(self, game: Game, seat: int) -> int | None:
        """None for a seat that is waived, or pays by the game."""
        amount, is_for_day = self.rates[seat]
        return amount if is_for_day and SEATS[seat] not in game.fee_waived else None
