"""Who wins the awards of a month, a year or a season. Equals share a place."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from heapq import nlargest, nsmallest
from itertools import groupby
from typing import NamedTuple, Self

from scoring.standings.award_kinds import ATTENDANCE, BOOBY, EVERY_NTH, KINDS, AwardKind, event_kind
from scoring.standings.measures import MORE_IS_BETTER, Exact
from scoring.standings.ranking import fair_minimum
from scoring.standings.rows import StandingsRow
from scoring.standings.season_data import CountedResult
from scoring.standings.tables import Tabulation
from scoring.standings.tournament import WITHDRAWN

EVERYONE = 0  # as a number of places


class AwardTerms(NamedTuple):
    kind: str  # a key of `KINDS`, or the `count_key` of a house's own event
    places: int = 1
    min_games: int | None = None  # None for the usual: see `minimum`
    run: int = 0  # how many games in a row, or places apart, for the kinds that ask
    group: int | None = None  # only its members can win

    @property
    def of_kind(self) -> AwardKind:
        return KINDS.get(self.kind) or event_kind(self.kind)

    def minimum(self, for_a_rank: int, games: Iterable[int]) -> int:
        """Unless the owner says otherwise, only a rate or an average asks for games."""
        if self.min_games is not None or not self.of_kind.is_mean:
            return self.min_games or 0
        return max(for_a_rank, fair_minimum(games))


class Placing(NamedTuple):
    place: int
    winners: list[int]
    value: Exact


def champions(rows: Iterable[StandingsRow]) -> list[int]:
    """Those in first rank. Before the first game that is everyone, and so nobody."""
    listed = list(rows)
    was_played = any(row.tally.has_played for row in listed)
    return [row.who for row in listed if row.rank == 1 and was_played]


@dataclass(frozen=True)
class Contest:
    """Those who can win, which leaves out guests and staff."""

    rows: Sequence[StandingsRow]  # best first
    min_games: int = 0  # for a rank
    # Each one's results in the order of play. Only the kinds with `needs_results` read them.
    results: Mapping[int, Sequence[CountedResult]] = field(default_factory=dict)
    groups: Mapping[int, int | None] = field(default_factory=dict)  # by player
    days: int | None = None  # of play, where `results` are not everyone's

    @classmethod
    def of_season(cls, season: Tabulation, groups: Mapping[int, int | None] = {}) -> Self:
        rows = [row for row in season.rows if row.zone != WITHDRAWN]
        return cls(rows, season.data.terms.min_games, season.seats, groups)

    def minimum(self, terms: AwardTerms) -> int:
        games = terms.of_kind.games
        return terms.minimum(self.min_games, (games(row.tally) for row in self.rows))

    def placings(self, terms: AwardTerms) -> list[Placing]:
        """Best first. After a shared first place comes the third."""
        kind, least = terms.of_kind, self.minimum(terms)
        rows = [row for row in self.rows if row.tally.has_played]
        if least and any(row.tally.games for row in rows):  # Past totals may have no counts at all.
            rows = [row for row in rows if kind.games(row.tally) >= least]
        if terms.group:
            rows = [row for row in rows if self.groups.get(row.who) == terms.group]
        if kind.is_by_rank:
            ranks = {row.who: row.rank for row in rows if row.rank}
            return list(placings_by_rank(terms, list(ranks), ranks.get))
        values = dict(self._values(rows, terms))
        if not any(values.values()):
            return []
        is_more = kind.direction == MORE_IS_BETTER
        if terms.places != EVERYONE:
            last = (nlargest if is_more else nsmallest)(terms.places, values.values())[-1]
            values = {who: x for who, x in values.items() if (x >= last if is_more else x <= last)}
        placings, place = [], 1
        best_first = sorted(values, key=values.__getitem__, reverse=is_more)
        for value, level in groupby(best_first, values.__getitem__):
            placings.append(Placing(place, list(level), value))
            place += len(placings[-1].winners)
        return placings

    def _values(
        self, rows: Iterable[StandingsRow], terms: AwardTerms
    ) -> Iterator[tuple[int, Exact]]:
        kind, results = terms.of_kind, self.results
        least = kind.least
        if kind.key == ATTENDANCE:
            least = self.days or len(days_in(seat for own in results.values() for seat in own))
        for row in rows:
            value = kind.value(row, results.get(row.who, ()), terms.run)
            if value is not None and (least is None or value >= least):
                yield row.who, value


def days_in(results: Iterable[CountedResult]) -> set[date]:
    """The days of play among these, all of which perfect attendance needs."""
    return {each.day for each in results if each.is_of_one_day}


def placings_by_rank(
    terms: AwardTerms, ranked: Sequence[int], rank_of: Callable[[int], int | None]
) -> Iterator[Placing]:
    """`ranked` are those who can win, best first. It asks only for the ranks around a winner's.

    All who share a rank get the lucky prize of any place that they cover, once. Its value is that
    place, and for the other kinds the rank. A champion is never given the booby prize.
    """

    def sharing(position: int) -> tuple[int, list[int], int]:
        """The rank there, who has it, and the position after theirs."""
        rank, start, end = rank_of(ranked[position]) or 0, position, position + 1
        while start and rank_of(ranked[start - 1]) == rank:
            start -= 1
        while end < len(ranked) and rank_of(ranked[end]) == rank:
            end += 1
        return rank, list(ranked[start:end]), end

    end = 0
    if terms.kind == EVERY_NTH:
        for place in range(terms.run, len(ranked) + 1, terms.run):
            if place > end:
                _rank, winners, end = sharing(place - 1)
                yield Placing(1, winners, place)
    elif terms.kind == BOOBY:
        if len(ranked) > 1 and rank_of(ranked[-2]) != 1:
            rank, winners, _end = sharing(len(ranked) - 2)
            yield Placing(1, winners, rank)
    else:
        while (start := end) < min(terms.places or len(ranked), len(ranked)):
            rank, winners, end = sharing(start)
            yield Placing(start + 1, winners, rank)
