"""The sums that standings are made from. They add up across games, days and months."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from operator import add
from typing import NamedTuple

from scoring.events import EventCounts, count_events, sum_events
from scoring.game import Game
from scoring.outcome import Settlement

PLACES = ("place_1", "place_2", "place_3", "place_4")
_fraction = lru_cache(maxsize=4096)(Fraction)  # They are slow to make, and most rates recur.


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
    # These two stay last, since every other field is added as a number.
    events: EventCounts = {}
    past: Mapping[str, int] = {}  # what past totals put in, and what they don't know: `past_tally`

    @property
    def places(self) -> tuple[int, ...]:
        return self.place_1, self.place_2, self.place_3, self.place_4

    @property
    def has_played(self) -> bool:
        """False for adjustments alone. A past total may have no count of games."""
        return bool(self.games or self.past)

    @property
    def past_games(self) -> int:
        """How many of the games are known only through past totals."""
        return self.past.get("games", 0)

    @property
    def has_all_games(self) -> bool:
        """False if `games` falls short, because a past total has no count of them."""
        return "uncounted" not in self.past

    def amount(self, key: str) -> int:
        """The sum with this key: a number's field, "top_two" or an event."""
        if key == "top_two":
            return self.place_1 + self.place_2
        return int(getattr(self, key) if key in NUMBERS else self.events.get(key, 0))

    def games_with(self, key: str) -> int:
        """The games for which that amount is known."""
        if not self.past:
            return self.games
        return self.games - self.past_games + self.past.get(f"games with {key}", 0)

    def per_game(self, key: str) -> Fraction | None:
        """The amount's mean over the games for which it is known. None if there are none."""
        left_out = self.past.get(f"left out of {key}", 0) if self.past else 0
        games = self.games_with(key)
        return _fraction(self.amount(key) - left_out, games) if games else None

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        numbers: Iterable[int] = other[:-2]
        events, past = other.events, other.past
        if times != 1:
            numbers = (times * number for number in numbers)
            events = {key: times * count for key, count in events.items()}
            past = {key: times * count for key, count in past.items()}
        events = sum_events([self.events, events]) if events else self.events
        past = sum_events([self.past, past]) if past else self.past
        return Tally._make((*map(add, self[:-2], numbers), events, past))


NUMBERS = Tally._fields[:-2]
GAME_FIELDS = Tally._fields[:-1]  # all that a game's result has


def sum_of(added: Iterable[Tally]) -> Tally:
    *numbers, events, past = zip(Tally(), *added, strict=True)
    counts = (sum_events(filter(None, each)) for each in (events, past))
    return Tally._make((*map(sum, numbers), *counts))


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
        Tally._make((1, total, marks, *placed, fee, events, {}))
        for total, marks, placed, fee, events in columns
    ]


@cache
def _place_counts(places: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each player, the fields from `place_1` to `half_places`."""
    return [
        (*(int(place == n) for n in (1, 2, 3, 4, len(places))), 2 * place + places.count(place) - 1)
        for place in places
    ]
