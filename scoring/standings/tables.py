"""Computes the players' and the teams' standings from `SeasonData`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter, eq, itemgetter
from typing import NamedTuple

from scoring.figures import STEP, rounded
from scoring.standings.crediting import by_player
from scoring.standings.match_days import MatchDaySpan
from scoring.standings.ranking import order_in_use, ranked
from scoring.standings.rows import StandingsRow, row_of, summed, uncounted
from scoring.standings.season_data import (
    CountedResult,
    SeasonData,
    Terms,
    TotalAndMarks,
    with_games,
)
from scoring.standings.tally import Tally

_IMAGINED_GAME = 0


class SeasonStandings(NamedTuple):
    rows: list[StandingsRow]
    teams: list[StandingsRow]
    match_days: Sequence[MatchDaySpan]


@dataclass(frozen=True)
class Tabulation:
    """The rows computed from `SeasonData`. They are ranked when `rows` or `teams` is first read."""

    data: SeasonData
    seats: Mapping[int, Sequence[CountedResult]]  # what is credited to each player, in order
    unranked: Mapping[int, StandingsRow]

    @property
    def table(self) -> SeasonStandings:
        return SeasonStandings(self.rows, self.teams, self.data.match_days)

    @property
    def players_terms(self) -> Terms:
        """In a season with teams, only the teams get zones."""
        terms = self.data.terms
        return replace(terms, promoted=0, cut=0, relegated=0) if self.data.teams else terms

    @cached_property
    def rows(self) -> list[StandingsRow]:
        """The ranked players."""
        return ranked(self.unranked.values(), self.players_terms)

    @cached_property
    def teams(self) -> list[StandingsRow]:
        """The ranked teams. Each gets its players' results from the days they were in it."""
        data = self.data
        seats: dict[int | None, list[CountedResult]] = {team: [] for team in (None, *data.teams)}
        dropped: dict[int | None, list[CountedResult]] = {team: [] for team in seats}
        for player in {span.player for span in data.memberships} & self.seats.keys():
            for seat in self.seats[player]:
                seats[data.team_of(player, seat.day)].append(seat)
            for seat in uncounted(self.seats[player], data.terms):
                dropped[data.team_of(player, seat.day)].append(seat)
        rows = (
            row_of(team, seats[team], dropped[team], carried, data.terms, data.match_days)
            for team, carried in data.teams.items()
        )
        return ranked(rows, replace(data.terms, min_games=0, entrants=None, guests=frozenset()))

    def after(self, day: date, game: Mapping[int, Tally]) -> "Tabulation":
        """Adds an imagined game, given as tallies by player. Only their rows are recomputed."""
        played = [CountedResult(day, *seat, game=_IMAGINED_GAME) for seat in game.items()]
        added = by_player(played, self.data.terms)
        seats = {who: [*self.seats.get(who, ()), *new] for who, new in added.items()}
        rows = {who: _player_row(who, own, self.data) for who, own in seats.items()}
        return Tabulation(self.data, {**self.seats, **seats}, {**self.unranked, **rows})

    def continued(self, data: SeasonData, games: Sequence[CountedResult]) -> "Tabulation | None":
        """For `data` that is this one's and these later games, under the same terms.

        Only their players' rows are recomputed. None if that might not be enough.
        """
        starts = ([span.first for span in each.match_days] for each in (self.data, data))
        if not (eq(*starts) and data.carried == self.data.carried):
            return None
        if not games:
            return Tabulation(data, self.seats, self.unranked)
        if data.terms.order[0] == "marks" and not any(
            x.tally.marks for x in self.unranked.values()
        ):
            return None
        added = by_player(games, data.terms).items()
        seats = {who: with_games(self.seats.get(who, ()), later) for who, later in added}
        rows = {who: _player_row(who, own, data) for who, own in seats.items()}
        return Tabulation(data, {**self.seats, **seats}, {**self.unranked, **rows})

    def progress(self, player: int) -> Iterator[tuple[date, TotalAndMarks]]:
        """Yields the player's score at the end of each day on which they have a result."""
        moves = self._moves(player, lambda seat: True)
        return _running(self.data.carried.get(player, TotalAndMarks()), moves)

    def team_progress(self, team: int) -> Iterator[tuple[date, TotalAndMarks]]:
        def is_ours(seat: CountedResult) -> bool:
            return self.data.team_of(seat.player, seat.day) == team

        players = {span.player for span in self.data.memberships if span.team == team}
        moves = sorted(move for player in players for move in self._moves(player, is_ours))
        return _running(self.data.teams[team], moves)

    def _moves(
        self, player: int, wanted: Callable[[CountedResult], bool]
    ) -> Iterator[tuple[date, TotalAndMarks]]:
        """Yields each day's gain: its results, less those they pushed out of the best."""
        terms, was_dropped = self.data.terms, 0
        so_far: list[CountedResult] = []
        in_order = sorted(self.seats.get(player, ()), key=attrgetter("day"))
        for day, group in groupby(in_order, attrgetter("day")):
            seats = list(group)
            so_far += seats
            dropped = getattr(summed(filter(wanted, uncounted(so_far, terms))), terms.best_by)
            change = TotalAndMarks(**{terms.best_by: was_dropped - dropped})
            yield day, change.plus(summed(filter(wanted, seats)))
            was_dropped = dropped


def _running(
    score: TotalAndMarks, moves: Iterable[tuple[date, TotalAndMarks]]
) -> Iterator[tuple[date, TotalAndMarks]]:
    for day, group in groupby(moves, itemgetter(0)):
        for _day, move in group:
            score = score.plus(move)
        yield day, score


def tabulate(data: SeasonData) -> Tabulation:
    scores: Iterable[TotalAndMarks | Tally] = chain(
        data.carried.values(), (seat.tally for seat in data.played)
    )
    if (order := order_in_use(data.terms.order, scores)) != data.terms.order:
        data = replace(data, terms=replace(data.terms, order=order, best_by="total"))
    seats = by_player(data.played, data.terms)
    players = {*seats, *(data.terms.entrants or ()), *filter(data.terms.admits, data.carried)}
    rows = {who: _player_row(who, seats.get(who, ()), data) for who in players}
    return Tabulation(data, seats, rows)


def carried_from(rows: Sequence[StandingsRow], share: str) -> dict[int, TotalAndMarks]:
    """Returns the scores to carry over: all, half (rounded to 0.1, away from zero) or none.

    >>> carried_from([StandingsRow(7, Tally(total=-8_700, marks=30))], "half")
    {7: TotalAndMarks(total=-4400, marks=15)}
    """
    if share == "none":
        return {}
    return {row.who: halved(row.score) if share == "half" else row.score for row in rows}


def halved(score: TotalAndMarks) -> TotalAndMarks:
    steps, tenths = rounded(score.total, 0, per=2 * STEP), rounded(score.marks, 0, per=2)
    return TotalAndMarks(int(steps) * STEP, int(tenths))


def _player_row(who: int, seats: Sequence[CountedResult], data: SeasonData) -> StandingsRow:
    carried, dropped = data.carried.get(who, TotalAndMarks()), uncounted(seats, data.terms)
    return row_of(who, seats, dropped, carried, data.terms, data.match_days)
