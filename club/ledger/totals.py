"""Results and totals, which follow from revisions, adjustments and past totals."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from club.base.bulk import insert_rows
from club.base.dates import Month
from club.ledger.models import ALL_TIME, Adjustment, PastTotal, Result, Revision, Total
from club.members.models import Member
from club.members.roster import members_by_id
from scoring.settlement import final_points
from scoring.standings.tally import GAME_FIELDS, Tally, sum_of, tallies

TotalKey = tuple[int, int, int]  # month, rule set, member
_TOTAL_KEY = ("month", "rule_set_id", "member_id")
_MOST_UNSUMMED = 8  # Adding several at once is quicker, and keeping all would fill the memory.


class ResultRow(NamedTuple):
    """A `Result` as plain values."""

    game_id: int
    seat: int
    member_id: int
    rule_set_id: int
    day: date
    time: int | None
    clocks_back: int
    place: int
    points: int | None
    stays_out: bool
    tally: Tally


_RESULT_COLUMNS = (*ResultRow._fields[:-1], *GAME_FIELDS)


def stored_results(results: QuerySet[Result]) -> Iterator[ResultRow]:
    own = len(ResultRow._fields) - 1
    for values in results.values_list(*_RESULT_COLUMNS):
        yield ResultRow._make((*values[:own], Tally(*values[own:])))


def stored_totals(totals: QuerySet[Total]) -> dict[TotalKey, tuple[int, Tally]]:
    """Returns each total's row id and tally, by its key."""
    rows = totals.values_list(*_TOTAL_KEY, "pk", *Tally._fields)
    return {row[:3]: (row[3], Tally._make(row[4:])) for row in rows}


def _as_columns(tally: Tally) -> tuple[object, ...]:
    """The values of `GAME_FIELDS`."""
    return *tally[:-2], _as_json(tally.events)


def _as_json(counts: Mapping[str, int]) -> str:
    return json.dumps(counts) if counts else "{}"


@cache
def _month_code(day: date) -> int:
    return Month.of(day).code


class TotalChanges:
    """What a write adds to the totals, gathered so that each row is written once."""

    def __init__(self) -> None:
        self._by_month: defaultdict[TotalKey, list[Tally]] = defaultdict(list)

    def add(self, day: date, rule_set: int, member: int, tally: Tally, times: int = 1) -> None:
        added = self._by_month[_month_code(day), rule_set, member]
        added.append(tally if times == 1 else Tally().plus(tally, times))
        if len(added) > _MOST_UNSUMMED:
            added[:] = [sum_of(added)]

    def add_results(self, results: Iterable[ResultRow], times: int = 1) -> None:
        for result in results:
            if not result.stays_out:
                self.add(result.day, result.rule_set_id, result.member_id, result.tally, times)

    def add_adjustment(self, adjustment: Adjustment, times: int = 1) -> None:
        if adjustment.stays_out:
            return
        member = adjustment.member.current_id
        tally = Tally(total=adjustment.total, marks=adjustment.marks)
        self.add(adjustment.day, adjustment.rule_set_id, member, tally, times)

    def add_past_total(self, past: PastTotal, times: int = 1) -> None:
        key = (past.month, past.rule_set_id, past.member.current_id)
        self._by_month[key].append(Tally().plus(past.tally, times))

    def sums(self) -> dict[TotalKey, Tally]:
        by_month = {key: sum_of(added) for key, added in self._by_month.items()}
        sums = defaultdict(Tally, by_month)
        for (month, rule_set, member), tally in by_month.items():
            if month != ALL_TIME:
                sums[ALL_TIME, rule_set, member] = sums[ALL_TIME, rule_set, member].plus(tally)
        return sums

    def store(self) -> None:
        if not (sums := self.sums()):
            return
        months, rule_sets, members = map(set, zip(*sums, strict=True))
        near = Total.objects.filter(month__in=months, rule_set__in=rule_sets, member__in=members)
        stored = {key: row for key, row in stored_totals(near).items() if key in sums}
        for key, (_pk, tally) in stored.items():
            sums[key] = sums[key].plus(tally)
        Total.objects.filter(pk__in=[pk for pk, _tally in stored.values()]).delete()
        rows = (
            (*key, *_as_columns(tally), _as_json(tally.past))
            for key, tally in sums.items()
            if any(tally)
        )
        insert_rows(Total, (*_TOTAL_KEY, *Tally._fields), rows)


def results_of(revision: Revision, members: Mapping[int, Member]) -> list[ResultRow]:
    if revision.void:
        return []
    played, settlement = revision.played, revision.settlement
    game, rule_set = revision.game_id, revision.rule_version.rule_set_id
    when, places = (revision.day, revision.time, revision.clocks_back), settlement.places
    ids = [members[player].id for player in revision.players]
    points, out = final_points(played, settlement), revision.stays_out
    return [
        ResultRow(game, seat, ids[seat], rule_set, *when, places[seat], points[seat], out, tally)
        for seat, tally in enumerate(tallies(played, settlement))
    ]


def players_of(revisions: Iterable[Revision]) -> dict[int, Member]:
    return members_by_id(player for revision in revisions for player in revision.players)


def replace_results(revisions: Sequence[Revision], *, are_new: bool = False) -> None:
    """Rewrites these games' results from the given revisions, and updates the totals."""
    changes = TotalChanges()
    if not are_new:
        old = Result.everything.filter(game__in=[revision.game_id for revision in revisions])
        changes.add_results(stored_results(old), times=-1)
        old.delete()
    members = players_of(revisions)
    new = [result for revision in revisions for result in results_of(revision, members)]
    insert_rows(Result, _RESULT_COLUMNS, (row[:-1] + _as_columns(row.tally) for row in new))
    changes.add_results(new)
    changes.store()
