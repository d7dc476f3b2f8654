"""Everyone's grade, replayed from the games that the rating counts."""

from datetime import date
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext_noop

from club.league.checkpoints import Position, Replayable, Seats
from club.league.grades.ladders import ladder_of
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


class Grades(Replayable):
    subject: ClassVar[str] = "grades"
    fault: ClassVar[str] = gettext_noop(
        "The stored %(players)s-player grades are wrong from %(day)s on."
    )
    columns: ClassVar[tuple[str, ...]] = ("member", "place")
    stride: ClassVar[int] = 5000

    def __init__(self, players: int, saved: Any = None) -> None:
        self.grades = ladder_of(players)
        self.ladder = [grade.terms for grade in self.grades]
        self.by_member = {pk: Progress(grade, points) for pk, grade, points, _day in saved or ()}
        self._promoted_on: dict[int, int] = {pk: day for pk, *_rest, day in saved or ()}

    @classmethod
    def terms(cls, players: int) -> Any:
        return [grade.terms for grade in ladder_of(players)]

    def add(self, position: Position, seats: Seats) -> None:
        places = [place for _member, place in seats]
        for member, place in seats:
            before = self.by_member.get(member) or grades.beginner(self.ladder)
            after = self.by_member[member] = grades.graded(self.ladder, before, place, places)
            if after.grade != before.grade:
                self._promoted_on[member] = position.day.toordinal() * (after > before)

    def saved(self) -> Any:
        return [(pk, *now, self._promoted_on.get(pk, 0)) for pk, now in self.by_member.items()]

    def name_of(self, member: int) -> str:
        """Empty for someone who has played no game."""
        now = self.by_member.get(member)
        return self.grades[now.grade].name if now else ""

    def held_by(self, member: int) -> HeldGrade | None:
        if not (now := self.by_member.get(member)):
            return None
        day, above = self._promoted_on.get(member), self.grades[now.grade + 1 :]
        return HeldGrade(
            self.name_of(member),
            now.points,
            date.fromordinal(day) if day else None,
            above[0].name if above else "",
            grades.points_to_go(self.ladder, now),
            grades.wins_to_go(self.ladder, now),
            grades.is_at_risk(self.ladder, now),
        )

    def highest_first(self) -> list[int]:
        """Members' ids, by grade and then by points."""
        return sorted(self.by_member, key=self.by_member.__getitem__, reverse=True)
