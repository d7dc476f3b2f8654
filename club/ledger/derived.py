"""Results and totals, which follow from revisions and adjustments."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from club.base.dates import Month
from club.ledger.models import ALL_TIME, Adjustment, Result, Revision, Total
from club.members.models import Member
from club.members.roster import members_by_id
from scoring.tally import Tally, tallies

TotalKey = tuple[int, int, int]  # month, rule set, member


class Movements:
    """What a write adds to the totals, gathered so that each row is written once."""

    def __init__(self) -> None:
        self.sums: defaultdict[TotalKey, Tally] = defaultdict(Tally)

    def add(self, day: date, rule_set: int, member: int, tally: Tally, times: int = 1) -> None:
        for month in (Month.of(day).code, ALL_TIME):
            key = (month, rule_set, member)
            self.sums[key] = self.sums[key].plus(tally, times)

    def add_results(self, results: Iterable[Result], times: int = 1) -> None:
        for result in results:
            self.add(result.day, result.rule_set_id, result.member_id, result.tally, times)

    def add_adjustment(self, adjustment: Adjustment, times: int = 1) -> None:
        member = adjustment.member.merged_into_id or adjustment.member_id
        tally = Tally(total=adjustment.total, marks=adjustment.marks)
        self.add(adjustment.day, adjustment.rule_set_id, member, tally, times)

    def store(self) -> None:
        if not self.sums:
            return
        months, rule_sets, members = map(set, zip(*self.sums, strict=True))
        near = Total.objects.filter(month__in=months, rule_set__in=rule_sets, member__in=members)
        stored = {(row.month, row.rule_set_id, row.member_id): row for row in near}
        Total.objects.filter(pk__in=[stored[key].pk for key in self.sums if key in stored]).delete()
        Total.objects.bulk_create(
            Total(month=key[0], rule_set_id=key[1], member_id=key[2], **tally._asdict())
            for key, moved in self.sums.items()
            if any(tally := stored[key].tally.plus(moved) if key in stored else moved)
        )


def results_of(revision: Revision, members: Mapping[int, Member]) -> list[Result]:
    if revision.void:
        return []
    played, settlement = revision.played, revision.settlement
    return [
        Result(
            game_id=revision.game_id,
            seat=seat,
            member_id=members[revision.players[seat]].pk,
            rule_set_id=revision.rule_version.rule_set_id,
            day=revision.day,
            time=revision.time,
            place=settlement.places[seat],
            points=played.points[seat] if played.points else None,
            **tally._asdict(),
        )
        for seat, tally in enumerate(tallies(played, settlement))
    ]


def players_of(revisions: Iterable[Revision]) -> dict[int, Member]:
    return members_by_id(player for revision in revisions for player in revision.players)


def replace_results(revisions: Sequence[Revision]) -> None:
    """Make these the revisions that their games' results and the totals reflect."""
    movements = Movements()
    old = Result.objects.filter(game__in=[revision.game_id for revision in revisions])
    movements.add_results(old, times=-1)
    old.delete()
    members = players_of(revisions)
    new = [result for revision in revisions for result in results_of(revision, members)]
    movements.add_results(Result.objects.bulk_create(new))
    movements.store()
