"""A period's `KeptLines`. It gives what `standings.standings` gives."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

from club.league.kept_lines import KeptLines, Key, Order, sort_key
from club.league.ratings import RATING, rating_merit, ratings_at_end
from club.league.standings import Shown, members_as_they_were, ranking_terms
from club.league.steady import steady
from club.league.tallied import Entry, Tallied, tallied
from club.ledger.models import PastTotal
from club.ledger.selectors import Scope
from club.members.models import Member
from scoring.standings import StandingsRow, Terms
from scoring.standings.ranking import MeritOf, merit, order_in_use, placer, usable_minimum
from scoring.standings.rating import Rating
from scoring.standings.tally import Tally

_MOST_MEMBERS_KEPT = 100  # a page of them


@dataclass(frozen=True, eq=False)
class RankedLines(KeptLines):
    scope: Scope
    as_in: Scope
    shown: Shown
    tallied: Tallied
    group: int | None
    terms: Terms
    merit_of: MeritOf
    merit_name: Hashable  # what tells `merit_of` from any other under the same terms
    ratings: Mapping[int, Rating]  # if `merit_of` reads them
    is_by_name: bool = False  # the ranks are the same, and only the lines' order differs

    @classmethod
    def of(
        cls,
        scope: Scope,
        order: Sequence[str],
        min_games: int = 0,
        shown: Shown = lambda member: member,
        *,
        as_in: Scope | None = None,
        carried: Sequence[PastTotal] = (),
    ) -> Self:
        as_in, group = as_in or scope, scope.group.pk if scope.group else None
        found = tallied(scope, shown, as_in, carried)
        samples = found.samples()
        minimum = usable_minimum(samples, min_games)
        terms = ranking_terms(scope, order_in_use(order, samples), minimum, frozenset())
        ratings = ratings_at_end(scope) if order[0] == RATING else {}
        merit_of = rating_merit(ratings) if order[0] == RATING else merit
        return cls(scope, as_in, shown, found, group, terms, merit_of, None, ratings)

    def ranked_by(
        self, terms: Terms, merit_of: MeritOf, name: Hashable, ratings: Mapping[int, Rating]
    ) -> Self:
        terms = replace(terms, min_games=usable_minimum(self.samples, terms.min_games))
        return replace(self, terms=terms, merit_of=merit_of, merit_name=name, ratings=ratings)

    @property
    def key(self) -> Hashable:
        return self.tallied.key

    @property
    def everyone(self) -> Mapping[int, Entry]:
        return self.tallied.entries

    def figures_of(self, who: int) -> StandingsRow:
        return StandingsRow(who, self.tallied.entries[who].tally)

    def _members(self, ids: Collection[int]) -> Mapping[int, Member]:
        read = partial(members_as_they_were, frozenset(ids), self.as_in)
        return steady(read.func, *read.args) if len(ids) <= _MOST_MEMBERS_KEPT else read()

    @cached_property
    def samples(self) -> list[Tally]:
        return self.tallied.samples(self.group)

    @property
    def games(self) -> int:
        """In the whole club."""
        return sum(x.tally.games for x in self.tallied.entries.values()) // self.scope.players

    def rows(self) -> Iterator[StandingsRow]:
        """Best first, and without loading members."""
        entries = self.tallied.entries
        return (StandingsRow(who, entries[who].tally, rank=rank) for who, rank in self._ranks())

    @cached_property
    def _by_rank(self) -> Order:
        place = placer(self.terms, self.merit_of)

        def key_of(who: int, entry: Entry) -> Key:
            row = StandingsRow(who, entry.tally)
            return sort_key(row, entry, place(row, not entry.can_be_ranked))

        return self._in_order(self._name("rank"), key_of, self.ratings)

    @cached_property
    def _listed(self) -> Order:
        by_rank = self._by_rank.key_of

        def key_of(who: int, entry: Entry) -> Key:
            return by_rank(who, entry)[1], entry.is_staff, entry.is_guest, entry.sort_name, who

        if not self.is_by_name:
            return self._by_rank
        return self._in_order(self._name("name"), key_of, self.ratings)

    def _name(self, listed_by: str) -> Hashable:
        return listed_by, self.terms.order, self.terms.min_games, self.merit_name
