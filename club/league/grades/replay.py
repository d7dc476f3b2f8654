"""Everyone's grade, replayed from the games that the rating counts."""

from collections.abc import Callable, Collection
from copy import copy
from datetime import date
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Self

from django.utils.translation import get_language, gettext_noop

from club.league.checkpoints import Position, Replayable, Seats
from club.league.grades.ladders import graded_on_paper, ladder_of, usual_ladder
from club.league.models import Grade
from club.members.models import Club, Member
from scoring.standings import grades
from scoring.standings.grades import Progress


class HeldGrade(NamedTuple):
    name: str
    points: int
    promoted_on: date | None  # None unless the last move was up
    next_name: str  # empty in the highest grade
    points_to_go: int | None
    wins_to_go: int | None
    is_at_risk: bool

    @property
    def promotion(self) -> int:
        return self.points + (self.points_to_go or 0)


def _starting_grades(players: int) -> list[tuple[int, int]]:
    """By member, for those who were graded on paper."""
    if players != graded_on_paper(Club.load()):
        return []
    graded = Member.objects.filter(starting_grade__gt=0, merged_into=None).order_by("pk")
    return list(graded.values_list("pk", "starting_grade"))


@cache
def _usual_in(_language: str | None, players: int) -> list[Grade]:
    return usual_ladder(players)


class Grades(Replayable):
    subject: ClassVar[str] = "grades"
    fault: ClassVar[str] = gettext_noop(
        "The stored %(players)s-player grades are wrong from %(day)s on."
    )
    columns: ClassVar[tuple[str, ...]] = ("member", "place")
    stride: ClassVar[int] = 5000

    def __init__(self, players: int, saved: Any = None) -> None:
        self.players, self._grades = players, ladder_of(players)
        self.ladder = [grade.terms for grade in self.grades]
        self.by_member = {pk: Progress(grade, points) for pk, grade, points, _day in saved or ()}
        self._promoted_on: dict[int, int] = {pk: day for pk, *_rest, day in saved or ()}

    @classmethod
    def terms(cls, players: int) -> Any:
        return [*(grade.terms for grade in ladder_of(players)), *_starting_grades(players)]

    @property
    def grades(self) -> list[Grade]:
        """The usual ladder's names are in the reader's language, and all readers share this."""
        return self._grades if self._grades[0].pk else _usual_in(get_language(), self.players)

    @cached_property
    def _at_start(self) -> dict[int, Progress]:
        top = len(self.ladder) - 1
        starts = _starting_grades(self.players)
        return {pk: grades.entering(self.ladder, min(grade, top)) for pk, grade in starts}

    def _progress_of(self, member: int) -> Progress | None:
        return self.by_member.get(member) or self._at_start.get(member)

    def add(self, position: Position, seats: Seats) -> None:
        places = [place for _member, place in seats]
        for member, place in seats:
            before = self._progress_of(member) or grades.entering(self.ladder)
            after = self.by_member[member] = grades.graded(self.ladder, before, place, places)
            if after.grade != before.grade:
                self._promoted_on[member] = position.day.toordinal() * (after > before)

    def saved(self) -> Any:
        return [(pk, *now, self._promoted_on.get(pk, 0)) for pk, now in self.by_member.items()]

    def copy_for(self, members: Collection[int]) -> Self:
        new = copy(self)
        new.by_member, new._promoted_on = self.by_member.copy(), self._promoted_on.copy()
        return new

    @property
    def size(self) -> int:
        return 250 * len(self.by_member)

    def namer(self) -> Callable[[int], str]:
        """Names a member's grade. It is empty with no game and no starting grade."""
        names = [grade.name for grade in self.grades]
        return lambda member: names[now.grade] if (now := self._progress_of(member)) else ""

    def held_by(self, member: int) -> HeldGrade | None:
        if not (now := self._progress_of(member)):
            return None
        day, above = self._promoted_on.get(member), self.grades[now.grade + 1 :]
        return HeldGrade(
            self.grades[now.grade].name,
            now.points,
            date.fromordinal(day) if day else None,
            above[0].name if above else "",
            grades.points_to_go(self.ladder, now),
            grades.wins_to_go(self.ladder, now),
            grades.is_at_risk(self.ladder, now),
        )

    def highest_first(self) -> list[int]:
        """Members' ids, by grade and then by points."""
        everyone = self._at_start | self.by_member
        return sorted(everyone, key=everyone.__getitem__, reverse=True)
