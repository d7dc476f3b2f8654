"""Standings for pages, which read a few lines of what may be thousands.

The order stays in memory, and a game moves only its players in it. A member is loaded when their
line is read. `RankedLines` has a period's, and `seasons.lines.SeasonLines` a season's.
"""

from abc import abstractmethod
from bisect import bisect_left, insort
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, overload

from club.league.standings import LongLines, MemberStanding, Shown
from club.league.tallied import Entry
from club.members.memory import renewed
from club.members.models import Member
from scoring.standings import StandingsRow
from scoring.standings.ranking import Merit

Key = tuple[Any, ...]  # see `sort_key`
KeyOf = Callable[[int, Entry], Key]
_BYTES_EACH = 280
_LINES_AT_ONCE = 200
_FOR_TIES = 4  # how many parts at the end of a key order those who share a rank


class Order(NamedTuple):
    keys: list[Key]  # sorted
    key_of: KeyOf
    entries: Mapping[int, Entry]
    besides: Mapping[int, object]  # whatever else `key_of` reads about a member


def sort_key(row: StandingsRow, entry: Entry, placed: Merit) -> Key:
    """`placed` is what `placer` gives. Staff who have no rank come last."""
    ties = (not row.tally.has_played, -row.score.total, entry.sort_name, row.who)
    return entry.is_staff and placed[0], *placed, *ties


class KeptLines(LongLines):
    shown: Shown
    group: int | None  # if it lists only these, ranked among themselves

    @property
    @abstractmethod
    def key(self) -> Hashable:
        """What `everyone` is kept under."""

    @property
    @abstractmethod
    def everyone(self) -> Mapping[int, Entry]:
        """Of all groups. An entry is a new object whenever anything in its row has changed."""

    @property
    def result_stamps(self) -> Mapping[int, object]:
        """Each is a new object whenever one of a member's results changes, even if no sum does."""
        return self.everyone

    @abstractmethod
    def figures_of(self, who: int) -> StandingsRow:
        """Their row, whatever its rank."""

    @abstractmethod
    def _members(self, ids: Collection[int]) -> Mapping[int, Member]: ...

    @property
    @abstractmethod
    def _by_rank(self) -> Order: ...

    @property
    def _listed(self) -> Order:
        return self._by_rank

    def __len__(self) -> int:
        return len(self._by_rank.keys)

    @overload
    def __getitem__(self, index: int) -> MemberStanding: ...

    @overload
    def __getitem__(self, index: slice) -> list[MemberStanding]: ...

    def __getitem__(self, index: int | slice) -> MemberStanding | list[MemberStanding]:
        keys = self._listed.keys
        chosen = keys[index] if isinstance(index, slice) else [keys[index]]
        if self._listed is self._by_rank:  # Then their keys need not be worked out again.
            self._known_ranks.update({key[-1]: self._rank_with(key) for key in chosen})
        lines = list(self.lines_of(key[-1] for key in chosen).values())
        return lines if isinstance(index, slice) else lines[0]

    def __iter__(self) -> Iterator[MemberStanding]:
        for start in range(0, len(self), _LINES_AT_ONCE):
            yield from self[start : start + _LINES_AT_ONCE]

    def ids(self) -> list[int]:
        """Best first."""
        return [key[-1] for key in self._by_rank.keys]

    def lines_of(self, ids: Iterable[int]) -> dict[int, MemberStanding]:
        rows = {who: row for who in ids if (row := self.row_of(who))}
        members, lines = self._members(rows), {}
        for who, row in rows.items():
            entry, seen = self.everyone[who], self.shown(members[who])
            lines[who] = MemberStanding(
                row, seen.label, entry.is_guest, entry.is_staff, member=seen
            )
        return lines

    def row_of(self, who: int) -> StandingsRow | None:
        return self.figures_of(who)._replace(rank=self.rank_of(who)) if self._entry(who) else None

    def rank_of(self, who: int) -> int | None:
        if who not in self._known_ranks and (entry := self._entry(who)):
            self._known_ranks[who] = self._rank_with(self._by_rank.key_of(who, entry))
        return self._known_ranks.get(who)

    def _rank_with(self, key: Key) -> int | None:
        position = bisect_left(self._by_rank.keys, key[:-_FOR_TIES])
        return position + 1 if position < self.ranked else None

    @cached_property
    def _known_ranks(self) -> dict[int, int | None]:
        return {}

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

    def entries(self) -> Iterator[tuple[int, Entry]]:
        """In no order, and without loading members."""
        every = self.everyone.items()
        return (x for x in every if x[1].group == self.group) if self.group else iter(every)

    def _ranks(self) -> Iterator[tuple[int, int | None]]:
        """Each member and their rank, best first."""
        rank, level = 0, None
        for position, key in enumerate(self._by_rank.keys, 1):
            if key[:-_FOR_TIES] != level:
                rank, level = position, key[:-_FOR_TIES]
            yield key[-1], None if key[1] else rank

    def _entry(self, who: int) -> Entry | None:
        entry = self.everyone.get(who)
        return entry if entry and self.group in (None, entry.group) else None

    def _in_order(self, name: Hashable, key_of: KeyOf, besides: Mapping[int, object] = {}) -> Order:
        """`name` tells `key_of` from any other for these entries."""
        entries, group = self.everyone, self.group

        def keys(order: Order, ids: Iterable[int]) -> Iterator[Key]:
            found = ((who, order.entries.get(who)) for who in ids)
            return (order.key_of(who, x) for who, x in found if x and group in (None, x.group))

        def renew(old: Order | None) -> Order:
            new = Order([], key_of, entries, besides)
            moved = differing(old.entries, entries) | differing(old.besides, besides) if old else ()
            if old is None or len(moved) > len(entries) // 2:
                return new._replace(keys=sorted(keys(new, entries)))
            new.keys.extend(old.keys)
            for key in keys(old, moved):
                del new.keys[bisect_left(new.keys, key)]
            for key in keys(new, moved):
                insort(new.keys, key)
            return new

        return renewed((self.key, group, name), renew, lambda x: _BYTES_EACH * len(x.keys))


def differing(old: Mapping[int, object], new: Mapping[int, object]) -> set[int]:
    """The keys whose values are not the very same objects, or that only one of them has."""
    if old is new:
        return set()
    changed = {who for who, value in new.items() if old.get(who) is not value}
    is_anyone_gone = len(old) > len(new) - sum(who not in old for who in changed)
    return changed | (old.keys() - new.keys()) if is_anyone_gone else changed
