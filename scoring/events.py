"""The events that are counted for each player, such as a bust or a yakuman.

Tallies and the database hold counts by key and know no list of events. The standings' columns, a
game's page, the day sheet's badges and the workbook follow from `EVENTS`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from scoring.errors import translatable as _
from scoring.game import SEATS, Game
from scoring.outcome import Settlement

EventCounts = Mapping[str, int]  # by key, with no zeros


@dataclass(frozen=True)
class Event:
    key: str  # stored, so it never changes
    label: str  # of one occurrence
    heading: str  # of a column or a list of them
    by_seat: Callable[[Game, Settlement], Sequence[int] | None]  # empty or None if nobody has it
    is_good: bool
    is_measure: bool = True  # it has a column in the standings, which can rank by it
    is_amount: bool = False  # shown as a number, and not as a badge
    is_signed: bool = False  # it passes between players, so a count can be negative


def _count_seats(named: Sequence[str]) -> Sequence[int]:
    return [named.count(seat) for seat in SEATS] if named else ()


EVENTS = (
    Event(
        "yakitori",
        _("Yakitori"),
        _("Yakitori"),
        lambda game, settled: _count_seats(game.yakitori),
        is_good=False,
    ),
    Event("busts", _("Bust"), _("Busts"), lambda game, settled: settled.busts, is_good=False),
    Event(
        "yakuman",
        _("Yakuman"),
        _("Yakuman"),
        lambda game, settled: _count_seats([won.winner for won in game.yakuman]),
        is_good=True,
    ),
    Event(
        "chips",
        _("Chips"),
        _("Chips"),
        lambda game, settled: game.chips,
        is_good=True,
        is_amount=True,
        is_signed=True,
    ),
    Event(
        "chombo",
        _("Chombo"),
        _("Chombo"),
        lambda game, settled: game.chombo,
        is_good=False,
        is_measure=False,
        is_amount=True,
    ),
)


def count_events(game: Game, settlement: Settlement) -> Sequence[EventCounts]:
    """Each player's events in one game, in seat order."""
    counts: list[dict[str, int]] = [{} for _place in settlement.places]
    for event in EVENTS:
        for seat, count in enumerate(event.by_seat(game, settlement) or ()):
            if count:
                counts[seat][event.key] = int(count)
    return counts


def sum_events(added: Iterable[EventCounts]) -> EventCounts:
    """
    >>> sum_events([{"chips": 2, "ippatsu": 1}, {"chips": -2, "ippatsu": 2}])
    {'ippatsu': 3}
    """
    sums: dict[str, int] = {}
    for counts in added:
        for key, count in counts.items():
            sums[key] = sums.get(key, 0) + count
    return {key: count for key, count in sums.items() if count}
