"""Everyone's tally over a period, in memory. After a game, only its players are read again."""

import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from club.base.bulk import BATCH
from club.base.database import read_snapshot
from club.league.since import since
from club.league.standings import Shown, members_as_they_were, stand_in_name
from club.league.steady import steady
from club.ledger.models import PastTotal
from club.ledger.selectors import Scope, tallies_by_member
from club.members.log_marks import LogMark, epoch
from club.members.memory import renewed
from club.members.models import Change, Member
from club.members.roster import sort_name_of
from scoring.figures import POINTS_PER_PT
from scoring.standings.tally import Tally

_BYTES_EACH = 450


class Entry(NamedTuple):
    """All that decides a member's position."""

    tally: Tally
    is_guest: bool
    is_staff: bool
    group: int | None
    sort_name: str

    @property
    def can_be_ranked(self) -> bool:
        return not (self.is_guest or self.is_staff)


class _Shape(NamedTuple):
    """What a tally has any of. Thousands of members have a few dozen shapes between them."""

    group: int | None
    games: int
    total: int  # 0, a whole pt, or a fraction of one
    marks: int
    events: frozenset[str]
    past: frozenset[str]

    @classmethod
    def of(cls, entry: Entry) -> "_Shape":
        tally = entry.tally
        total = 1 if tally.total % POINTS_PER_PT else POINTS_PER_PT * bool(tally.total)
        events = frozenset(key for key, count in tally.events.items() if count)
        return cls(
            entry.group, bool(tally.games), total, bool(tally.marks), events, frozenset(tally.past)
        )

    @property
    def tally(self) -> Tally:
        events, past = dict.fromkeys(self.events, 1), dict.fromkeys(self.past, 1)
        return Tally(self.games, self.total, self.marks, events=events, past=past)


class Tallied(NamedTuple):
    key: tuple[object, ...]
    mark: LogMark
    entries: Mapping[int, Entry]  # by member id
    shapes: Counter[_Shape]
    merged: Mapping[int, int]  # into whom

    def samples(self, group: int | None = None) -> list[Tally]:
        """A few tallies that answer "does anyone have any of this?" as everyone's would."""
        return [shape.tally for shape in self.shapes if group in (None, shape.group)]


def tallied(scope: Scope, shown: Shown, as_in: Scope, carried: Sequence[PastTotal] = ()) -> Tallied:
    """For all groups. Members have their status of `as_in`, and `carried` counts besides."""
    stand_in = stand_in_name(shown)
    days = (replace(scope, group=None), as_in.first, as_in.last)
    era = steady(epoch)
    key = (era, *days, stand_in, *(each.pk for each in carried))
    read = partial(_entries, scope, shown, as_in, carried)

    def renew(old: Tallied | None) -> Tallied:
        with read_snapshot():
            mark = LogMark.latest()
            if old and old.mark == mark:
                return old
            news = old and since(era, old.mark, mark)
            if not (old and news) or (stand_in and may_rename_others(news.lines)):
                entries = dict(read(None, {}))
                shapes = Counter(map(_Shape.of, entries.values()))
                merged = Member.objects.filter(merged_into__gt=0).values_list("pk", "merged_into")
                return Tallied(key, mark, entries, shapes, dict(merged))
            named = {line.data["member"] for line in news.lines if line.data.get("member")}
            concerned = named.union(*(each.players for each in news.revisions))
            touched = {old.merged.get(who, who) for who in concerned}
            entries, new = dict(old.entries), dict(read(touched, {} if named else old.entries))
        gone = Counter(_Shape.of(entries.pop(who)) for who in touched if who in entries)
        entries.update(new)
        shapes = old.shapes - gone + Counter(map(_Shape.of, new.values()))
        return Tallied(key, mark, entries, shapes, old.merged)

    return renewed(key, renew, lambda kept: _BYTES_EACH * len(kept.entries))


def may_rename_others(lines: list[Change]) -> bool:
    """Two members with one nickname are shown with their numbers."""
    added = [line.data["member"] for line in lines if line.code == "member.added"]
    is_changed = any("nickname" in line.data.get("fields", ()) for line in lines)
    return is_changed or Member.objects.filter(pk__in=added).exclude(nickname="").exists()


def _entries(
    scope: Scope,
    shown: Shown,
    as_in: Scope,
    carried: Sequence[PastTotal],
    only: Collection[int] | None,
    known: Mapping[int, Entry],  # in which only the tally may be out of date
) -> Iterator[tuple[int, Entry]]:
    tallies = tallies_by_member(scope, only)
    for total in carried:
        if (who := total.member.current_id) in (only or ()) or only is None:
            tallies[who] = tallies.get(who, Tally()).plus(total.tally)
    yield from ((who, known[who]._replace(tally=tallies[who])) for who in tallies if who in known)
    ids = [who for who in tallies if who not in known]
    for start in range(0, len(ids), BATCH):
        for who, member in members_as_they_were(ids[start : start + BATCH], as_in).items():
            name = sys.intern("\0".join(sort_name_of(shown(member))))
            yield who, Entry(tallies[who], member.is_guest, member.is_staff, member.group_id, name)
