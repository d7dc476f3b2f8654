"""The sums that standings are made from. They add up across games, days and months."""

from collections.abc import Iterable
from functools import cache
from operator import add
from typing import NamedTuple

from scoring.game import SEATS, Game
from scoring.outcome import Settlement


class Tally(NamedTuple):
    games: int = 0
    total: int = 0  # points
    marks: int = 0  # tenths
    place_1: int = 0
    place_2: int = 0
    place_3: int = 0
    place_4: int = 0
    lasts: int = 0
    half_places: int = 0  # doubled, because a shared place counts as the mean of those it covers
    busts: int = 0
    yakitori: int = 0
    yakuman: int = 0
    chips: int = 0
    chombo: int = 0
    fees: int = 0

    @property
    def places(self) -> tuple[int, ...]:
        return self.place_1, self.place_2, self.place_3, self.place_4

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        added = other if times == 1 else [times * amount for amount in other]
        return Tally._make(map(add, self, added))


def sum_of(added: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*added, strict=True)))


def tallies(game: Game, settlement: Settlement) -> list[Tally]:
    """What one game adds for each player, in seat order."""
    places, nothing = settlement.places, [0] * len(settlement.places)
    seats, winners = SEATS[: len(places)], [won.winner for won in game.yakuman]
    # In the order of the fields: an import makes a great many, and keywords take twice as long.
    columns = zip(
        settlement.results,
        settlement.marks,
        _place_counts(places),
        settlement.busts,
        map(game.yakitori.count, seats),
        map(winners.count, seats),
        game.chips or nothing,
        game.chombo or nothing,
        settlement.fees,
        strict=True,
    )
    return [
        Tally._make((1, total, marks, *placed, int(bust), yakitori, yakuman, chips, chombo, fee))
        for total, marks, placed, bust, yakitori, yakuman, chips, chombo, fee in columns
    ]


@cache
def _place_counts(places: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each player, the fields from `place_1` to `half_places`."""
    return [
        (*(int(place == n) for n in (1, 2, 3, 4, len(places))), 2 * place + places.count(place) - 1)
        for place in places
    ]
