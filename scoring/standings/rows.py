"""One row of the standings, for a player or a team."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from scoring.standings.best import all_are_best, best_of
from scoring.standings.match_days import MatchDaySpan, number_on
from scoring.standings.measures import Exact, Measure
from scoring.standings.season_data import CountedResult, Terms, TotalAndMarks
from scoring.standings.tally import Tally, sum_of

SUMS = TotalAndMarks._fields  # the measures that carrying and best results change


class StandingsRow(NamedTuple):
    who: int
    tally: Tally  # every game and adjustment, whether among the best or not
    carried: TotalAndMarks = TotalAndMarks()  # in a tournament, the handicap
    dropped: TotalAndMarks = TotalAndMarks()  # not among the best, or not carried past a cut
    adjusted: TotalAndMarks = TotalAndMarks()
    match_days: Mapping[int, TotalAndMarks] = {}  # by number; none where they sat out
    rank: int | None = None  # none under the minimum
    zone: str = ""  # promoted, through (above the cut) or relegated; or one of `tournament`'s

    @property
    def score(self) -> TotalAndMarks:
        carried, tally, dropped = self.carried, self.tally, self.dropped
        total = carried.total + tally.total - dropped.total
        return TotalAndMarks(total, carried.marks + tally.marks - dropped.marks)

    def tally_for(self, measure: Measure) -> Tally:
        """Returns the measure's input. Only total and marks reflect carry and dropped results."""
        return Tally(self.tally.games, *self.score) if measure.key in SUMS else self.tally

    def value(self, measure: Measure) -> Exact:
        return measure.formula(self.tally_for(measure))


def uncounted(seats: Sequence[CountedResult], terms: Terms) -> list[CountedResult]:
    """Those of one player's games and past totals that are not among their best."""
    if not terms.best:
        return []
    games, past = [seat for seat in seats if seat.is_game], [seat for seat in seats if seat.since]
    if past and all_are_best(summed(seats), terms.best):
        return []
    figures = [getattr(seat.tally, terms.best_by) for seat in games]
    kept = set(best_of(figures, terms.best, terms.in_a_row))
    return [seat for position, seat in enumerate(games) if position not in kept] + past


def summed(seats: Iterable[CountedResult]) -> Tally:
    return sum_of(seat.tally for seat in seats)


def row_of(
    who: int,
    seats: Sequence[CountedResult],
    dropped: Sequence[CountedResult],
    carried: TotalAndMarks,
    terms: Terms,
    match_days: Sequence[MatchDaySpan],
) -> StandingsRow:
    by_number: dict[int, TotalAndMarks] = {}
    games = sorted((seat for seat in seats if seat.is_game), key=attrgetter("day"))
    for seat in (*games, *(seat for seat in seats if seat.since)) if match_days else ():
        number = seat.round or number_on(seat.day, match_days)
        if seat.since is None or match_days[number - 1].first <= seat.since:
            by_number[number] = by_number.get(number, TotalAndMarks()).plus(seat.tally)
    row = StandingsRow(who, summed(seats), carried, match_days=by_number)
    if dropped:
        left_out = {terms.best_by: getattr(summed(dropped), terms.best_by)}
        row = row._replace(dropped=TotalAndMarks(**left_out))
    if adjustments := [seat for seat in seats if not seat.tally.has_played]:
        row = row._replace(adjusted=TotalAndMarks().plus(summed(adjustments)))
    return row
