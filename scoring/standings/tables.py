"""Computes the players' and the teams' standings from `SeasonData`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from scoring.figures import STEP, rounded
from scoring.standings.crediting import by_player
from scoring.standings.match_days import MatchDaySpan
from scoring.standings.ranking import order_in_use, ranked
from scoring.standings.rows import StandingsRow, row_of, summed, uncounted
from scoring.standings.season_data import CountedResult, SeasonData, TotalAndMarks
from scoring.standings.tally import Tally

_IMAGINED_GAME = 0


class SeasonStandings(NamedTuple):
    rows: list[StandingsRow]
    teams: list[StandingsRow]
    match_days: Sequence[MatchDaySpan]


@dataclass(frozen=True)
class Tabulation:
    """The rows computed from `SeasonData`. They are ranked when `rows` or `teams` is first read."""

    book: SeasonData
    seats: Mapping[int, Sequence[CountedResult]]  # what is credited to each player, in order
    unranked: Mapping[int, StandingsRow]

    @property
    def table(self) -> SeasonStandings:
        return SeasonStandings(self.rows, self.teams, self.book.match_days)

    @cached_property
    def rows(self) -> list[StandingsRow]:
        """The ranked players. In a season with teams, only the teams get zones."""
        terms = self.book.terms
        terms = replace(terms, promoted=0, cut=0, relegated=0) if self.book.teams else terms
        return ranked(self.unranked.values(), terms)

    @cached_property
    def teams(self) -> list[StandingsRow]:
        """The ranked teams. Each gets its players' results from the days they were in it."""
        book = self.book
        seats: dict[int | None, list[CountedResult]] = {team: [] for team in (None, *book.teams)}
        dropped: dict[int | None, list[CountedResult]] = {team: [] for team in seats}
        for player in {spell.player for spell in book.spells} & self.seats.keys():
            for seat in self.seats[player]:
                seats[book.team_of(player, seat.day)].append(seat)
            for seat in uncounted(self.seats[player], book.terms):
                dropped[book.team_of(player, seat.day)].append(seat)
        rows = (
            row_of(team, seats[team], dropped[team], carried, book.terms, book.match_days)
            for team, carried in book.teams.items()
        )
        return ranked(rows, replace(book.terms, min_games=0, entrants=None, guests=frozenset()))

    def after(self, day: date, game: Mapping[int, Tally]) -> "Tabulation":
        """Adds an imagined game, given as tallies by player. Only their rows are recomputed."""
        played = [CountedResult(day, *seat, game=_IMAGINED_GAME) for seat in game.items()]
        added = by_player(played, self.book.terms)
        seats = {who: [*self.seats.get(who, ()), *new] for who, new in added.items()}
        rows = {who: _player_row(who, own, self.book) for who, own in seats.items()}
        return Tabulation(self.book, {**self.seats, **seats}, {**self.unranked, **rows})

    def progress(self, player: int) -> Iterator[tuple[date, TotalAndMarks]]:
        """Yields the player's score at the end of each day on which they have a result."""
        moves = self._moves(player, lambda seat: True)
        return _running(self.book.carried.get(player, TotalAndMarks()), moves)

    def team_progress(self, team: int) -> Iterator[tuple[date, TotalAndMarks]]:
        def is_ours(seat: CountedResult) -> bool:
            return self.book.team_of(seat.player, seat.day) == team

        players = {spell.player for spell in self.book.spells if spell.team == team}
        moves = sorted(move for player in players for move in self._moves(player, is_ours))
        return _running(self.book.teams[team], moves)

    def _moves(
        self, player: int, wanted: Callable[[CountedResult], bool]
    ) -> Iterator[tuple[date, TotalAndMarks]]:
        """Yields each day's gain: its results, less those they pushed out of the best."""
        terms, was_dropped = self.book.terms, 0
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


def tabulate(book: SeasonData) -> Tabulation:
    scores: Iterable[TotalAndMarks | Tally] = chain(
        book.carried.values(), (seat.tally for seat in book.played)
    )
    if (order := order_in_use(book.terms.order, scores)) != book.terms.order:
        book = replace(book, terms=replace(book.terms, order=order, best_by="total"))
    seats = by_player(book.played, book.terms)
    players = {*seats, *(book.terms.entrants or ()), *filter(book.terms.admits, book.carried)}
    rows = {who: _player_row(who, seats.get(who, ()), book) for who in players}
    return Tabulation(book, seats, rows)


def carried_from(rows: Sequence[StandingsRow], share: str) -> dict[int, TotalAndMarks]:
    """Returns the scores to carry over: all, half (rounded to 0.1, away from zero) or none.

    >>> carried_from([StandingsRow(7, Tally(total=-8_700, marks=30))], "half")
    {7: TotalAndMarks(total=-4400, marks=15)}
    """
    if share == "none":
        return {}
    return {row.who: _halved(row.score) if share == "half" else row.score for row in rows}


def _halved(score: TotalAndMarks) -> TotalAndMarks:
    steps, tenths = rounded(score.total, 0, per=2 * STEP), rounded(score.marks, 0, per=2)
    return TotalAndMarks(int(steps) * STEP, int(tenths))


def _player_row(who: int, seats: Sequence[CountedResult], book: SeasonData) -> StandingsRow:
    carried, dropped = book.carried.get(who, TotalAndMarks()), uncounted(seats, book.terms)
    return row_of(who, seats, dropped, carried, book.terms, book.match_days)
