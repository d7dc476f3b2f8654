"""The sums that standings are made from. They add up across games, days and months."""

from collections.abc import Iterable
from functools import cache
from operator import add
from typing import NamedTuple

from scoring.events import EventCounts, count_events, sum_events
from scoring.game import Game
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
    fees: int = 0
    events: EventCounts = {}  # It stays last, since every other field is added as a number.

    @property
    def places(self) -> tuple[int, ...]:
        return self.place_1, self.place_2, self.place_3, self.place_4

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        numbers: Iterable[int] = other[:-1]
        events = other.events
        if times != 1:
            numbers = (times * number for number in numbers)
            events = {key: times * count for key, count in events.items()}
        events = sum_events([self.events, events]) if events else self.events
        return Tally._make((*map(add, self[:-1], numbers), events))


def sum_of(added: Iterable[Tally]) -> Tally:
    *numbers, events = zip(Tally(), *added, strict=True)
    return Tally._make((*map(sum, numbers), sum_events(filter(None, events))))


def tallies(game: Game, settlement: Settlement) -> list[Tally]:
    """What one game adds for each player, in seat order."""
    columns = zip(
        settlement.results,
        settlement.marks,
        _place_counts(settlement.places),
        settlement.fees,
        count_events(game, settlement),
        strict=True,
    )
    return [
        Tally._make((1, total, marks, *placed, fee, events))
        for total, marks, placed, fee, events in columns
    ]


@cache
def _place_counts(places: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each player, the fields from `place_1` to `half_places`."""
    return [
        (*(int(place == n) for n in (1, 2, 3, 4, len(places))), 2 * place + places.count(place) - 1)
        for place in places
    ]
