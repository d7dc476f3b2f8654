"""A tournament's rounds as the room reads them: who sits where, and which round is on."""

from collections.abc import Sequence
from typing import NamedTuple

from club.league.standings import Shown
from club.members.models import Member
from club.members.roster import in_reading_order
from club.seasons.draws import load_rounds
from club.seasons.models import Competition, Round, TableAssignment


class Seat(NamedTuple):
    member: Member
    table: TableAssignment | None  # None for someone who sits the round out
    wind: object = ""


def seated_rounds(tournament: Competition, shown: Shown = lambda member: member) -> list[Round]:
    """The rounds in order, with `sitting_out`, and their tables' `members` and `is_played`."""
    return load_rounds(tournament.own_rounds.order_by("number"), shown)[0]


def seated_round(
    tournament: Competition, number: int, shown: Shown = lambda member: member
) -> Round | None:
    return next(iter(load_rounds(tournament.own_rounds.filter(number=number), shown)[0]), None)


def has_begun(drawn: Round) -> bool:
    return bool(drawn.started_at) or drawn.has_results


def round_in_hall(rounds: Sequence[Round]) -> Round | None:
    """The round that is being played, or else the next, or else the last.

    The room has moved on once a round has begun, even if a slip of an earlier one is missing.
    """
    latest = max((index for index, each in enumerate(rounds) if has_begun(each)), default=0)
    ahead = (each for each in rounds[latest:] if each.open_tables)
    return next(ahead, rounds[-1] if rounds else None)


def seats_in(drawn: Round) -> dict[int, Seat]:
    """Everyone's seat by member id, in the reading order of the names that are shown."""
    seats = {member: Seat(member, None) for member in drawn.sitting_out}
    for table in drawn.tables.all():
        if not table.is_dropped or table.is_played:
            seats |= {member: Seat(member, table, wind) for wind, member in table.seats}
    return {member.pk: seats[member] for member in in_reading_order(seats)}
