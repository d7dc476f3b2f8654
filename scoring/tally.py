"""The sums that standings are made from. They add up across games, days and months."""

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


def tallies(game: Game, settlement: Settlement) -> list[Tally]:
    """What one game adds for each player, in seat order."""
    places, results, marks = settlement.places, settlement.results, settlement.marks
    return [
        Tally(
            games=1,
            total=results[player],
            marks=marks[player],
            place_1=int(place == 1),
            place_2=int(place == 2),
            place_3=int(place == 3),
            place_4=int(place == 4),
            lasts=int(place == len(places)),
            half_places=2 * place + places.count(place) - 1,
            busts=int(settlement.busts[player]),
            yakitori=int(SEATS[player] in game.yakitori),
            yakuman=sum(won.winner == SEATS[player] for won in game.yakuman),
            chips=game.chips[player] if game.chips else 0,
            chombo=game.chombo[player] if game.chombo else 0,
            fees=settlement.fees[player],
        )
        for player, place in enumerate(places)
    ]
