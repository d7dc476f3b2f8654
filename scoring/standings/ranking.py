"""From tallies to ranks."""

from collections.abc import Sequence

from scoring.standings.measures import Exact, Measure
from scoring.standings.tally import Tally

Merit = tuple[Exact, ...]


def merit(tally: Tally, order: Sequence[Measure]) -> Merit:
    """Sorts the best first, by exact values. Later measures break the ties of earlier ones."""
    return tuple(-measure.direction * measure.formula(tally) for measure in order)


def ranks(tallies: Sequence[Tally], order: Sequence[Measure]) -> list[int]:
    """Each tally's rank. Equal ones share it: 1, 2, 2, 4."""
    return ranks_of([merit(tally, order) for tally in tallies])


def ranks_of(merits: Sequence[Merit]) -> list[int]:
    first_held: dict[Merit, int] = {}
    for position, value in enumerate(sorted(merits), start=1):
        first_held.setdefault(value, position)
    return [first_held[value] for value in merits]
