"""Games in the order of play, and the first place in that order that recent changes reach."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Q

from club.base.dates import FIRST_DAY, LAST_DAY, Month
from club.ledger.models import MOMENT, Result, Revision
from club.ledger.sums import Scope
from club.members.models import Change

Seats = list[tuple[Any, ...]]


class Position(NamedTuple):
    day: date = FIRST_DAY
    moment: int = 0
    game: int = 0

    @property
    def and_before(self) -> Q:
        return self.before | Q(**self._asdict())

    @property
    def before(self) -> Q:
        that_day = Q(moment__lt=self.moment) | Q(moment=self.moment, game__lt=self.game)
        return Q(day__lt=self.day) | Q(that_day, day=self.day)


def games_after(
    start: Position, players: int, columns: Sequence[str], last: date = LAST_DAY
) -> Iterator[tuple[Position, Seats]]:
    """Each game with these columns of its results, in seat order."""
    results = Result.objects.filter(Scope(players).rule_sets, day__range=(start.day, last))
    later = results.annotate(moment=MOMENT).exclude(start.and_before)
    rows = later.order_by(*Position._fields, "seat").values_list(*Position._fields, *columns)
    for position, seats in groupby(rows.iterator(), itemgetter(0, 1, 2)):
        yield Position._make(position), [seat[3:] for seat in seats]


def first_changed(players: int, since: int) -> Position | None:
    """Where a corrected game was counts as well as where it is now."""
    changes = Change.objects.filter(pk__gt=since)
    if changes.filter(code="totals.rebuilt").exists():
        return Position()
    games = Revision.objects.filter(change__gt=since).values("game")
    revisions = Revision.objects.filter(game__in=games, rule_version__rule_set__players=players)
    in_order = revisions.annotate(moment=MOMENT).order_by("day", "moment", "game_id")
    reached = [Position(*row) for row in in_order.values_list(*Position._fields)[:1]]
    for merge in changes.filter(code__in=("member.merged", "member.unmerged")):
        reached += [Position(Month.from_code(code).first) for code in merge.data["months"]]
    return min(reached, default=None)
