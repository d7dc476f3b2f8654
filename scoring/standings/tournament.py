"""A tournament's standings: a season's, with rounds, cuts and withdrawals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from scoring.standings.ranking import Merit, merit, ranked
from scoring.standings.rows import StandingsRow, summed
from scoring.standings.season_data import CountedResult, SeasonData, Terms, TotalAndMarks
from scoring.standings.tables import Tabulation, halved, tabulate

FINAL, PASSED, WITHDRAWN = "final", "passed", "withdrawn"  # zones


class Stage(NamedTuple):
    """The rounds that follow a cut, and who was chosen for them."""

    after: int  # the number of the last round before it
    carry: str  # all, half or none
    players: frozenset[int]
    others_play_on: bool = False


@dataclass(frozen=True)
class TournamentTabulation(Tabulation):
    stages: Sequence[Stage] = ()
    withdrawn: frozenset[int] = field(default_factory=frozenset)

    @cached_property
    def rows(self) -> list[StandingsRow]:
        """Later stages first, then those with no game, then those who left before their end."""
        rows = [self._past_cuts(row) for row in self.unranked.values()]
        left = self._left_early()
        placed = ranked((row for row in rows if row.who not in left), self.data.terms, self._merit)
        zones = {0: ""} | ({len(self.stages): FINAL} if self.stages else {})
        gone = [row for row in rows if row.who in left and row.tally.games]
        return [
            *(
                x._replace(zone=zones.get(self._stage(x.who), PASSED)) if x.rank else x
                for x in placed
            ),
            *(x._replace(zone=WITHDRAWN) for x in sorted(gone, key=lambda x: -x.score.total)),
        ]

    @cached_property
    def teams(self) -> list[StandingsRow]:
        """Their players' handicaps, and their results in the rounds that everyone played."""
        data = self.data
        ends = [stage.after for stage in self.stages if not stage.others_play_on]
        played = [each for each in data.played if not ends or (each.round or 0) <= ends[0]]
        handicaps = dict(data.teams)
        for row in self.rows:
            if (team := data.team_of(row.who, date.max)) is not None:
                handicaps[team] = handicaps[team].plus(row.carried)
        return tabulate(replace(data, played=played, teams=handicaps)).teams if data.teams else []

    def _stage(self, player: int) -> int:
        return sum(player in stage.players for stage in self.stages)

    def _merit(self, row: StandingsRow, terms: Terms) -> Merit:
        """Finalists who are level on everything else go by what the cut took from them."""
        return -self._stage(row.who), *merit(row, terms), -getattr(row.dropped, terms.best_by)

    def _past_cuts(self, row: StandingsRow) -> StandingsRow:
        seats, dropped = self.seats.get(row.who, ()), TotalAndMarks()
        for stage in (each for each in self.stages if row.who in each.players):
            before = summed(seat for seat in seats if (seat.round or 0) <= stage.after)
            score = row.carried.plus(before).plus(dropped, -1)
            kept = {"all": score, "half": halved(score), "none": TotalAndMarks()}[stage.carry]
            dropped = dropped.plus(score).plus(kept, -1)
        return row._replace(dropped=dropped)

    def _left_early(self) -> set[int]:
        """Those withdrawn who have no game, or whose stage has played a round without them."""
        last = {who: _last_round(seats) for who, seats in self.seats.items()}
        reached: dict[int, int] = {}
        for who, number in last.items():
            reached[self._stage(who)] = max(number, reached.get(self._stage(who), 1))
        return {
            who for who in self.withdrawn if last.get(who, 0) < reached.get(self._stage(who), 1)
        }


def _last_round(seats: Sequence[CountedResult]) -> int:
    return max((seat.round or 0 for seat in seats if seat.is_game), default=0)


def tabulate_tournament(
    data: SeasonData,
    stages: Sequence[Stage] = (),
    withdrawn: frozenset[int] = frozenset(),
    after: int | None = None,
) -> TournamentTabulation:
    """The standings now, or as they were when round `after` ended and before any cut that followed.

    `data.carried` holds the handicaps. A rank needs at least one game.
    """
    data = replace(data, terms=replace(data.terms, min_games=max(data.terms.min_games, 1)))
    if after is not None:
        played = [each for each in data.played if (each.round or 0) <= after]
        rounds = [each for each in data.match_days if each.number <= after]
        data = replace(data, played=played, match_days=rounds)
        stages = [stage for stage in stages if stage.after < after]
    plain = tabulate(data)
    return TournamentTabulation(plain.data, plain.seats, plain.unranked, stages, withdrawn)
