"""Grades (級 and 段): points by place that take a player up and down a ladder."""

from collections.abc import Sequence
from typing import NamedTuple


class GradeTerms(NamedTuple):
    start: int  # the points of whoever enters the grade, from below or from above
    promotion: int  # the points that lead to the next grade. The highest grade ignores it
    by_place: tuple[int, ...]
    can_drop: bool  # if not, points stop at 0


Ladder = Sequence[GradeTerms]  # the lowest grade first


class Progress(NamedTuple):
    grade: int  # an index into the ladder
    points: int


def entering(ladder: Ladder, grade: int = 0) -> Progress:
    return Progress(grade, ladder[grade].start)


def graded(ladder: Ladder, before: Progress, place: int, places: Sequence[int]) -> Progress:
    """A player's progress after a game with these `places`. A game moves them one grade at most.

    >>> ladder = [GradeTerms(0, 50, (30, 10, 0), False), GradeTerms(100, 200, (30, 0, -30), True)]
    >>> graded(ladder, Progress(0, 40), 1, (1, 2, 3))
    Progress(grade=1, points=100)
    """
    terms = ladder[before.grade]
    points = before.points + earned(terms, place, places.count(place))
    if points >= terms.promotion and before.grade + 1 < len(ladder):
        return entering(ladder, before.grade + 1)
    if points < 0 and terms.can_drop and before.grade:
        return entering(ladder, before.grade - 1)
    return Progress(before.grade, max(points, 0))


def earned(terms: GradeTerms, place: int, sharing: int) -> int:
    """Players who share a place get the mean of the places that they cover, rounded up."""
    return -(-sum(terms.by_place[place - 1 : place - 1 + sharing]) // sharing)


def points_to_go(ladder: Ladder, progress: Progress) -> int | None:
    """None in the highest grade."""
    is_highest = progress.grade + 1 == len(ladder)
    return None if is_highest else ladder[progress.grade].promotion - progress.points


def wins_to_go(ladder: Ladder, progress: Progress) -> int | None:
    """The first places in a row that bring promotion. None if no number of them does."""
    points, for_a_win = points_to_go(ladder, progress), ladder[progress.grade].by_place[0]
    return -(-points // for_a_win) if points and for_a_win > 0 else None


def is_at_risk(ladder: Ladder, progress: Progress) -> bool:
    """Whether last place in the next game would cost the grade."""
    places = range(1, len(ladder[0].by_place) + 1)
    return graded(ladder, progress, places[-1], places).grade < progress.grade
