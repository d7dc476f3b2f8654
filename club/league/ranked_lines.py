"""A period's standings for pages, which read a few lines of what may be thousands.

It gives what `standings.standings` gives. The order stays in memory, and a game moves only its
players in it. A member is loaded when their line is read.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Self, overload

from club.league.ratings import RATING, rating_merit, ratings_at_end
from club.league.standings import (
    LongLines,
    MemberStanding,
    Shown,
    members_as_they_were,
    ranking_terms,
)
from club.league.steady import steady
from club.league.tallied import Entry, Tallied, tallied
from club.ledger.models import PastTotal
from club.ledger.selectors import Scope
from club.members.memory import renewed
from scoring.standings import StandingsRow, Terms
from scoring.standings.ranking import MeritOf, merit, order_in_use, placer, usable_minimum
from scoring.standings.rating import Rating
from scoring.standings.tally import Tally

Key = tuple[Any, ...]  # it ends with the member's id
_BYTES_EACH = 280
_LINES_AT_ONCE = 200
_MOST_MEMBERS_KEPT = 100  # a page of them
_FOR_TIES = 4  # how many parts at the end of a key order those who share a rank


class _Order(NamedTuple):
    keys: list[Key]  # sorted
    key_of: Callable[[int, Entry], Key]
    entries: Mapping[int, Entry]
    ratings: Mapping[int, Rating]


@dataclass(frozen=True, eq=False)
class RankedLines(LongLines):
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

    def __len__(self) -> int:
        return len(self._by_rank.keys)

    @overload
    def __getitem__(self, index: int) -> MemberStanding: ...

    @overload
    def __getitem__(self, index: slice) -> list[MemberStanding]: ...

    def __getitem__(self, index: int | slice) -> MemberStanding | list[MemberStanding]:
        keys = (self._by_name if self.is_by_name else self._by_rank).keys
        chosen = keys[index] if isinstance(index, slice) else [keys[index]]
        lines = list(self.lines_of(key[-1] for key in chosen).values())
        return lines if isinstance(index, slice) else lines[0]

    def __iter__(self) -> Iterator[MemberStanding]:
        for start in range(0, len(self), _LINES_AT_ONCE):
            yield from self[start : start + _LINES_AT_ONCE]

    def lines_of(self, ids: Iterable[int]) -> dict[int, MemberStanding]:
        entries = {who: entry for who in ids if (entry := self._entry(who))}
        read = partial(members_as_they_were, frozenset(entries), self.as_in)
        members = steady(read.func, *read.args) if len(entries) <= _MOST_MEMBERS_KEPT else read()
        lines = {}
        for who, entry in entries.items():
            row, member = StandingsRow(who, entry.tally, rank=self.rank_of(who)), members[who]
            seen = self.shown(member)
            lines[who] = MemberStanding(
                row, seen.label, entry.is_guest, entry.is_staff, member=seen
            )
        return lines

    def rank_of(self, who: int) -> int | None:
        if not (entry := self._entry(who)):
            return None
        position = bisect_left(self._by_rank.keys, self._by_rank.key_of(who, entry)[:-_FOR_TIES])
        return position + 1 if position < self.ranked else None

    def down_to(self, rank: int) -> int:
        """How many lines have this rank or a better one."""
        if not (rank := min(rank, self.ranked)):
            return 0
        keys = self._by_rank.keys
        level = keys[rank - 1][:-_FOR_TIES]
        return bisect_left(keys, True, rank, key=lambda key: key[:-_FOR_TIES] != level)

    @cached_property
    def ranked(self) -> int:
        """How many lines have a rank. They come first."""
        return bisect_left(self._by_rank.keys, (False, True))

    @cached_property
    def samples(self) -> list[Tally]:
        return self.tallied.samples(self.group)

    @property
    def games(self) -> int:
        """In the whole club."""
        return sum(x.tally.games for x in self.tallied.entries.values()) // self.scope.players

    def entries(self) -> Iterator[tuple[int, Entry]]:
        """In no order, and without loading members."""
        every = self.tallied.entries.items()
        return (x for x in every if x[1].group == self.group) if self.group else iter(every)

    def rows(self) -> Iterator[StandingsRow]:
        """Best first, and without loading members."""
        entries, rank, level = self.tallied.entries, 0, None
        for position, key in enumerate(self._by_rank.keys, 1):
            if key[:-_FOR_TIES] != level:
                rank, level = position, key[:-_FOR_TIES]
            yield StandingsRow(key[-1], entries[key[-1]].tally, rank=None if key[1] else rank)

    def _entry(self, who: int) -> Entry | None:
        entry = self.tallied.entries.get(who)
        return entry if entry and self.group in (None, entry.group) else None

    @cached_property
    def _by_rank(self) -> _Order:
        place = placer(self.terms, self.merit_of)

        def key_of(who: int, entry: Entry) -> Key:
            tally = entry.tally
            placed = place(StandingsRow(who, tally), not entry.can_be_ranked)
            return entry.is_staff, *placed, not tally.has_played, -tally.total, entry.sort_name, who

        return self._in_order("rank", key_of)

    @cached_property
    def _by_name(self) -> _Order:
        by_rank = self._by_rank.key_of

        def key_of(who: int, entry: Entry) -> Key:
            return by_rank(who, entry)[1], entry.is_staff, entry.is_guest, entry.sort_name, who

        return self._in_order("name", key_of)

    def _in_order(self, name: str, key_of: Callable[[int, Entry], Key]) -> _Order:
        entries, group = self.tallied.entries, self.group

        def keys(order: _Order, ids: Iterable[int]) -> Iterator[Key]:
            found = ((who, order.entries.get(who)) for who in ids)
            return (order.key_of(who, x) for who, x in found if x and group in (None, x.group))

        def renew(old: _Order | None) -> _Order:
            new = _Order([], key_of, entries, self.ratings)
            moved = (
                differing(old.entries, entries) | differing(old.ratings, new.ratings) if old else ()
            )
            if old is None or len(moved) > len(entries) // 2:
                return new._replace(keys=sorted(keys(new, entries)))
            new.keys.extend(old.keys)
            for key in keys(old, moved):
                del new.keys[bisect_left(new.keys, key)]
            for key in keys(new, moved):
                insort(new.keys, key)
            return new

        terms = (self.terms.order, self.terms.min_games, self.merit_name)
        kept_as = (self.tallied.key, name, group, terms)
        return renewed(kept_as, renew, lambda order: _BYTES_EACH * len(order.keys))


def differing(old: Mapping[int, object], new: Mapping[int, object]) -> set[int]:
    """The keys whose values are not the very same objects, or that only one of them has."""
    if old is new:
        return set()
    changed = {who for who, value in new.items() if old.get(who) is not value}
    is_anyone_gone = len(old) > len(new) - sum(who not in old for who in changed)
    return changed | (old.keys() - new.keys()) if is_anyone_gone else changed
