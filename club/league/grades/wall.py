"""The list of members by grade."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby, islice
from typing import NamedTuple

from club.league.grades.replay import Grades
from club.league.standings import Shown
from club.ledger.spellings import is_erased
from club.members.models import Member

MOST_LISTED = 300
NEW_FOR = timedelta(days=30)


class Holder(NamedTuple):
    member: Member
    is_newly_promoted: bool


class WallList(NamedTuple):
    grades: list[tuple[str, list[Holder]]]  # the highest first, without those that nobody holds
    is_cut_short: bool


def wall_list(grades: Grades, today: date, shown: Shown) -> WallList:
    def holder(member: Member) -> Holder:
        held = grades.held_by(member.pk)
        day = held.promoted_on if held else None
        return Holder(shown(member), day is not None and today - day < NEW_FOR)

    members = list(islice(_listed(grades), MOST_LISTED + 1))
    name_of = grades.namer()
    by_grade = groupby(members[:MOST_LISTED], lambda member: name_of(member.pk))
    rows = [(name, list(map(holder, own))) for name, own in by_grade]
    return WallList(rows, len(members) > MOST_LISTED)


def _listed(grades: Grades) -> Iterator[Member]:
    """Loads members a batch at a time, since a parlor has many more than a wall holds."""
    ids = iter(grades.highest_first())
    listed = Member.objects.filter(is_guest=False, is_staff=False, is_retired=False)
    while batch := list(islice(ids, MOST_LISTED)):
        found = listed.in_bulk(batch)
        yield from (found[pk] for pk in batch if pk in found and not is_erased(found[pk]))
