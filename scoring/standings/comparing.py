"""Compares two standings of the same players, row by row."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.standings.rows import StandingsRow
from scoring.standings.season_data import TotalAndMarks
from scoring.standings.tally import Tally


class Shift(NamedTuple):
    before: StandingsRow
    after: StandingsRow

    @property
    def gain(self) -> TotalAndMarks:
        return self.after.score.plus(self.before.score, -1)

    @property
    def climb(self) -> int:
        """Ranks gained: negative for a fall, and 0 for someone unranked in either table."""
        return self.before.rank - self.after.rank if self.before.rank and self.after.rank else 0

    @property
    def is_change(self) -> bool:
        before, after = ((row.rank, row.score, row.tally._replace(fees=0)) for row in self)
        return before != after


def shifts(before: Sequence[StandingsRow], after: Sequence[StandingsRow]) -> list[Shift]:
    """Pairs the rows in the order of `after`. A row missing from one side is empty there."""
    old, new = ({row.who: row for row in rows} for rows in (before, after))
    return [
        Shift(old.get(who, StandingsRow(who, Tally())), new.get(who, StandingsRow(who, Tally())))
        for who in new | old
    ]
