"""The house's ladder for three or four players: the usual one, until the owner saves another."""

from collections.abc import Sequence

from django.db.models import Case, When
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.league.models import Grade
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club, Member

LADDER_SET = "club.ladder_set"
# From 10級 to 1級: the points to promotion, and what last place costs.
_KYU = [(30, 0), (40, 0), (50, 0), (60, 0), (80, 0), *((100 + 20 * n, 10) for n in range(5))]
# From 初段 to 十段: what last place costs. An average player's points stop rising at 三段.
_DAN = range(30, 80, 5)


def ladder_of(players: int) -> list[Grade]:
    """The lowest grade first."""
    return list(Grade.objects.filter(players=players)) or usual_ladder(players)


def graded_on_paper(club: Club) -> int:
    """The number of players whose ladder members' starting grades are on."""
    return 4 if club.four_player else 3


def usual_ladder(players: int) -> list[Grade]:
    """Houses that have saved no ladder are graded by this one, so its figures must not change."""

    def grade(name: str, start: int, promotion: int, last: int) -> Grade:
        by_place = [30, 10, 0, -last] if players == 4 else [40, 0, -last]
        figures = {"start": start, "promotion": promotion, "by_place": by_place}
        return Grade(players=players, name=name, can_drop=start > 100, **figures)

    kyu = [
        grade(_("%(number)s kyu") % {"number": len(_KYU) - n}, 0, promotion, last)
        for n, (promotion, last) in enumerate(_KYU)
    ]
    numbers = pgettext("the numbers of the dan grades", "1 2 3 4 5 6 7 8 9 10").split()
    dan = [
        grade(_("%(number)s dan") % {"number": number}, 100 * n, 100 * n + 150 + 50 * n, last)
        for n, (number, last) in enumerate(zip(numbers, _DAN, strict=True), start=1)
    ]
    return [*kyu, *dan]


def save_ladder(players: int, grades: Sequence[Grade], by: Account | None) -> None:
    """With no grades, the house goes back to the usual ladder."""
    with write_transaction() as club:
        stored = Grade.objects.filter(players=players)
        if [(x.name, x.terms) for x in stored] != [(x.name, x.terms) for x in grades]:
            if players == graded_on_paper(club):
                _move_starting_grades(ladder_of(players), grades or usual_ladder(players))
            stored.delete()
            Grade.objects.bulk_create(grades)
            log_change(LADDER_SET, by, players=players)


def _move_starting_grades(old: Sequence[Grade], new: Sequence[Grade]) -> None:
    """Each follows its name. One that was renamed keeps its place, and one that is gone drops."""
    positions, kept = {grade.name: at for at, grade in enumerate(new)}, {x.name for x in old}
    moves, at = [], -1
    for position, grade in enumerate(old):
        is_renamed = at + 1 < len(new) and new[at + 1].name not in kept
        at = positions.get(grade.name, at + is_renamed)
        moves.append(When(starting_grade=position, then=max(at, 0)))
    Member.objects.filter(starting_grade__gt=0).update(starting_grade=Case(*moves, default=0))
