"""A season's `KeptLines`. It gives what `tables.with_names` gives."""

import sys
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from club.base.bulk import BATCH
from club.league.kept_lines import KeptLines, Key, Order, differing, sort_key
from club.league.standings import (
    NamedStandingsRow,
    Shown,
    members_as_they_were,
    stand_in_name,
)
from club.league.tallied import Entry, may_rename_others
from club.members.log_marks import LogMark, epoch
from club.members.memory import renewed
from club.members.models import Member
from club.members.roster import members_by_id, sort_name_of
from club.seasons.models import Competition
from club.seasons.selectors import ranking_events
from scoring.standings import SeasonStandings, StandingsRow, Tabulation, Terms
from scoring.standings.ranking import order_in_use, placer, usable_minimum, zone_of
from scoring.standings.tally import Tally

_BYTES_EACH = 250


class _Entry(Entry):
    __slots__ = ()

    @property
    def can_be_ranked(self) -> bool:
        """Guests and staff have a row only as entrants."""
        return True


@dataclass(frozen=True)
class _Sample:
    """A row that stands for all those that have any of the same figures."""

    group: int | None
    shape: Hashable
    row: StandingsRow = field(compare=False)

    @classmethod
    def of(cls, row: StandingsRow, entry: Entry) -> Self:
        tally = row.tally
        numbers = (*tally[:-2], *row.carried, *row.dropped, *row.adjusted, *row.score)
        means = bool(tally.per_game("total")), tally.per_game("lasts") == 1
        events = frozenset(key for key, count in tally.events.items() if count)
        return cls(entry.group, (*map(bool, numbers), means, events, frozenset(tally.past)), row)


class _Players(NamedTuple):
    key: Hashable
    mark: LogMark
    rows: Mapping[int, StandingsRow]
    entries: Mapping[int, Entry]
    samples: Counter[_Sample]


@dataclass(frozen=True, eq=False)
class SeasonLines(KeptLines):
    players: _Players
    terms: Terms
    shown: Shown
    finished: int | None = None  # the line of the log at which these rows were stored
    group: int | None = None

    @classmethod
    def of(cls, season: Competition, now: Tabulation, shown: Shown) -> Self:
        return cls(_players(season.pk, None, now.unranked, shown), now.players_terms, shown)

    @classmethod
    def of_final(cls, season: Competition, final: SeasonStandings, shown: Shown) -> Self:
        rows = {row.who: row for row in final.rows}
        players = _players(season.pk, season.finished_id, rows, shown)
        order = order_in_use(season.order, (each.row.score for each in players.samples))
        terms = Terms(season.players, order, events=ranking_events(season))
        return cls(players, terms, shown, season.finished_id)

    @property
    def key(self) -> Hashable:
        return self.players.key

    @property
    def everyone(self) -> Mapping[int, Entry]:
        return self.players.entries

    @property
    def result_stamps(self) -> Mapping[int, object]:
        return self.players.rows

    @property
    def sample_rows(self) -> list[StandingsRow]:
        return [each.row for each in self.players.samples if self.group in (None, each.group)]

    @property
    def samples(self) -> list[Tally]:
        return [row.tally for row in self.sample_rows]

    def figures_of(self, who: int) -> StandingsRow:
        return self.players.rows[who]

    def row_of(self, who: int) -> StandingsRow | None:
        if self.finished and not self.group:
            return self.players.rows.get(who)
        if not (row := super().row_of(who)):
            return None
        has_zone = not self.group and self._has_begun
        zone = zone_of(row.rank, self.ranked, self.terms) if row.rank and has_zone else ""
        return row._replace(zone=zone)

    def _members(self, ids: Collection[int]) -> Mapping[int, Member]:
        return _members_at(ids, self.finished)

    @cached_property
    def _has_begun(self) -> bool:
        return any(row.tally.has_played or any(row.score) for row in self.sample_rows)

    @cached_property
    def _by_rank(self) -> Order:
        least = usable_minimum((x.row.tally for x in self.players.samples), self.terms.min_games)
        place = placer(replace(self.terms, min_games=least))
        rows, is_stored = self.players.rows, bool(self.finished)

        def key_of(who: int, entry: Entry) -> Key:
            row = rows[who]
            if is_stored and row.rank:
                return sort_key(row, entry, (False, row.rank))
            is_unranked, *merit = place(row, False)
            return sort_key(row, entry, (is_unranked or is_stored, *merit))

        return self._in_order((self.terms.order, least), key_of)


def telling_rows(lines: Sequence[NamedStandingsRow]) -> list[StandingsRow]:
    """As `sample_rows`, and they also tell what was carried, adjusted and left out."""
    return lines.sample_rows if isinstance(lines, SeasonLines) else [line.row for line in lines]


def _members_at(ids: Iterable[int], change: int | None) -> dict[int, Member]:
    return members_as_they_were(ids, change) if change else members_by_id(ids)


def _players(
    season: int, finished: int | None, rows: Mapping[int, StandingsRow], shown: Shown
) -> _Players:
    stand_in = stand_in_name(shown)
    key = (epoch(), "players", season, finished, stand_in)

    def renew(old: _Players | None) -> _Players:
        mark = LogMark.latest()
        lines = old and old.mark.routine_since()
        if not (old and lines) or (stand_in and may_rename_others(lines[1:])):
            old, lines = _Players(key, mark, {}, {}, Counter()), []
        changed = {line.data.get("member") for line in lines[1:]} & old.rows.keys()
        moved = {who for who in differing(old.rows, rows) if old.rows.get(who) != rows.get(who)}
        if not (touched := moved | changed):
            return old._replace(mark=mark, rows=rows)
        entries, still = dict(old.entries), [who for who in touched if who in rows]
        gone = Counter(_Sample.of(old.rows[x], entries.pop(x)) for x in touched if x in entries)
        entries.update(_entries(still, rows, finished, shown))
        added = Counter(_Sample.of(rows[who], entries[who]) for who in still)
        return _Players(key, mark, rows, entries, old.samples - gone + added)

    return renewed(key, renew, lambda kept: _BYTES_EACH * len(kept.entries))


def _entries(
    ids: list[int], rows: Mapping[int, StandingsRow], finished: int | None, shown: Shown
) -> Iterator[tuple[int, Entry]]:
    for start in range(0, len(ids), BATCH):
        for who, x in _members_at(ids[start : start + BATCH], finished).items():
            name = sys.intern("\0".join(sort_name_of(shown(x))))
            yield who, _Entry(rows[who].tally, x.is_guest, x.is_staff, x.group_id, name)
