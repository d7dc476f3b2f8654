"""One line of a table, for a player or a team, and the order of the lines."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scoring.standings.best import best_of
from scoring.standings.book import Played, Score, Terms
from scoring.standings.match_days import MatchDay, number_on
from scoring.standings.measures import Exact, Measure
from scoring.standings.tally import Tally, sum_of

SUMS = Score._fields  # the measures that carrying and best results change


class Row(NamedTuple):
    who: int
    tally: Tally  # every game and adjustment, whether among the best or not
    carried: Score = Score()
    dropped: Score = Score()  # the results that are not among the best
    adjusted: Score = Score()
    match_days: Mapping[int, Score] = {}  # by number; none where they sat out
    highest: int | None = None  # final points, with any sticks taken
    rank: int | None = None  # none under the minimum
    zone: str = ""  # promoted, through (above the cut) or relegated

    @property
    def score(self) -> Score:
        return self.carried.plus(self.tally).plus(self.dropped, -1)

    def tally_for(self, measure: Measure) -> Tally:
        """What to give the measure. Averages and rates are of the games actually played."""
        return Tally(self.tally.games, *self.score) if measure.key in SUMS else self.tally

    def value(self, measure: Measure) -> Exact:
        return measure.formula(self.tally_for(measure))


def uncounted(seats: Sequence[Played], terms: Terms) -> list[Played]:
    """Those of one player's games that are not among their best."""
    if not terms.best:
        return []
    games = [seat for seat in seats if seat.tally.games]
    figures = [getattr(seat.tally, terms.best_by) for seat in games]
    kept = set(best_of(figures, terms.best, terms.in_a_row))
    return [seat for position, seat in enumerate(games) if position not in kept]


def summed(seats: Iterable[Played]) -> Tally:
    return sum_of(seat.tally for seat in seats)


def row_of(
    who: int,
    seats: Sequence[Played],
    dropped: Iterable[Played],
    carried: Score,
    terms: Terms,
    match_days: Sequence[MatchDay],
) -> Row:
    by_number: dict[int, Score] = {}
    for seat in seats if match_days else ():
        if seat.tally.games:
            number = number_on(seat.day, match_days)
            by_number[number] = by_number.get(number, Score()).plus(seat.tally)
    return Row(
        who,
        summed(seats),
        carried,
        dropped=Score(**{terms.best_by: getattr(summed(dropped), terms.best_by)}),
        adjusted=Score().plus(summed(seat for seat in seats if not seat.tally.games)),
        match_days=by_number,
        highest=max((seat.points for seat in seats if seat.points is not None), default=None),
    )


def merit(row: Row, terms: Terms) -> tuple[Exact, ...]:
    """Sorts the best first. With no games there is no average, which is worse than any."""
    key: list[Exact] = []
    for measure in terms.measures:
        key += (
            measure.key not in SUMS and not row.tally.games,
            -measure.direction * row.value(measure),
        )
    return tuple(key)


def ranked(rows: Iterable[Row], terms: Terms) -> list[Row]:
    """Best first, then those under the minimum. Equals share a rank, and a side of each line."""
    least = max(terms.min_games, 0 if terms.order[0] in SUMS else 1)
    in_order = sorted((row.tally.games < least, merit(row, terms), row.who, row) for row in rows)
    merits = [value for is_short, value, _who, _row in in_order if not is_short]
    has_begun = any(row.tally.games or any(row.score) for *_key, row in in_order)
    placed = []
    for is_short, value, _who, row in in_order:
        rank = None if is_short else bisect_left(merits, value) + 1
        zone = _zone(rank, len(merits), terms) if rank and has_begun else ""
        placed.append(row._replace(rank=rank, zone=zone))
    return placed


def _zone(rank: int, field: int, terms: Terms) -> str:
    if rank <= terms.promoted:
        return "promoted"
    if rank <= terms.cut:
        return "through"
    return "relegated" if rank > field - terms.relegated else ""
