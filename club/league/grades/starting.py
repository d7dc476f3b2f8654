"""The grade that someone held on paper. `Member.starting_grade` is its position on the ladder.

It is for four-player games, or for three-player games in a house that has no others.
"""

from django.conf import settings
from django.utils import translation

from club.base.text import member_key
from club.league.grades.ladders import graded_on_paper, ladder_of
from club.members.models import Club

_FIGURES = {ord(kanji): str(n) for n, kanji in enumerate("一二三四五六七八九十", 1)} | {
    ord("初"): "1"
}


def grade_names() -> list[str]:
    """Lowest first. A house without grades has none."""
    club = Club.load()
    return [grade.name for grade in ladder_of(graded_on_paper(club))] if club.has_grades else []


def name_key(name: str) -> str:
    """Equal for the ways to write one grade.

    >>> name_key("初段") == name_key("１段"), name_key("三級") == name_key("3 級")
    (True, True)
    """
    return member_key(name).translate(_FIGURES)


def positions_by_key() -> dict[str, int]:
    """By `name_key`, in every language that the usual ladder has."""
    positions: dict[str, int] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            positions |= {name_key(name): at for at, name in enumerate(grade_names())}
    return positions
