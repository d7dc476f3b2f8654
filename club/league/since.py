"""What has happened since a line of the log, read once for all the figures that follow it."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from club.base.bulk import BATCH
from club.ledger.models import MOMENT, Revision
from club.members.log_marks import LogMark
from club.members.models import Change


class Revised(NamedTuple):
    day: date
    moment: int
    game: int
    number: int
    players: list[int]
    rule_version: int
    stays_out: bool


class Since(NamedTuple):
    lines: list[Change]
    revisions: list[Revised]  # of the games that they concern, the earlier ones first


@lru_cache(maxsize=4)
def since(_epoch: UUID | None, mark: LogMark, _now: LogMark) -> Since | None:
    """None unless it is little, and routine. Call it in the snapshot in which `_now` was read."""
    if (lines := mark.routine_since()) is None:
        return None
    games = Revision.objects.filter(change__gt=mark.pk).values("game")
    revisions = Revision.objects.filter(game__in=games).annotate(moment=MOMENT).order_by("number")
    found = list(map(Revised._make, revisions.values_list(*Revised._fields)[:BATCH]))
    return Since(lines[1:], found) if len(found) < BATCH else None
