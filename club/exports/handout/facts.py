"""The facts that every handout draws on, and how they are cut to the room that one has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.league.awards.prizes import Prize
from club.league.columns import StandingsColumn, leading_keys
from club.league.period_standings import Celebrated
from club.league.standings import NamedStandingsRow, StandingsTable
from scoring.standings.award_kinds import EVERY_NTH


class AwardLine(NamedTuple):
    title: str
    winners: str
    figure: str


@dataclass(frozen=True)
class Ranking:
    """One table: the four-player or the three-player games, a season's teams, or the year."""

    caption: str
    players: int
    table: StandingsTable  # with every column
    marks_apart: bool
    notes: Sequence[str] = ()
    year: "Ranking | None" = None  # up to the end of this day or month
    move_of: Callable[[NamedStandingsRow], str] = lambda line: ""  # in a year so far

    @property
    def leading(self) -> list[StandingsColumn]:
        """What ranks, and then the total or the marks that are kept apart."""
        ranking = self.table.ranking
        keys = {"total", *leading_keys(ranking, self.marks_apart)} - {ranking.key}
        return [ranking, *self.table.only(keys).columns]

    @cached_property
    def _read(self) -> list[NamedStandingsRow]:
        """The first lines so far, as a page tries ever fewer until they fit."""
        return []

    def top(self, most: int) -> Sequence[NamedStandingsRow]:
        """The first lines. A shared rank is left out whole, unless it is the first."""
        if len(lines := self._read) <= most:
            lines[:] = self.table.lines[: most + 1]
        split = lines[most].rank if len(lines) > most else None
        return [line for line in lines[:most] if not split or line.rank != split] or lines[:most]


@dataclass(frozen=True)
class Handout:
    club: str
    title: str  # the period, or the season's name
    rankings: Sequence[Ranking]  # none if nobody played
    prizes: Sequence[Prize]
    yakuman: Sequence[Celebrated]  # oldest first
    is_running: bool  # a month, a year or a season that has not ended
    champion: str = ""  # what the first rank is called, once that is a title

    @property
    def awards_title(self) -> str:
        return _("Awards: leading so far") if self.is_running else _("Awards")

    def awards(self, most: int, names: int) -> tuple[list[AwardLine], str]:
        """Returns every place if they fit, or else first places, and a note of the rest."""
        prizes = [each for each in self.prizes if each.kind not in ("champion", "team_champion")]
        lines = [_award_line(each.title, each, names) for each in prizes]
        if len(lines) > most:
            firsts = _lucky_as_one([each for each in prizes if each.place < 2])
            lines = [_award_line(each.award, each, names) for each in firsts]
        return lines[:most], and_more(len(lines) - most)

    def latest_yakuman(self, most: int) -> tuple[Sequence[Celebrated], str]:
        """Returns them with a note of how many more there were."""
        listed = self.yakuman[-most:]
        return listed, and_more(len(self.yakuman) - len(listed))


def _lucky_as_one(prizes: list[Prize]) -> list[Prize]:
    """A large field has dozens of lucky places, which would crowd out the other awards."""
    lucky = [each for each in prizes if each.kind == EVERY_NTH]
    if len(lucky) < 2:
        return prizes
    holders, later = (
        [x for each in lucky for x in each.holders],
        sum(x.later_holders for x in lucky),
    )
    joined = replace(lucky[0], holders=holders, figure="", later_holders=later)
    return [*(each for each in prizes if each.kind != EVERY_NTH), joined]


def _award_line(title: str, prize: Prize, most: int) -> AwardLine:
    most += len(prize.holders) == most + 1  # A name is no longer than "and 1 other".
    names = " / ".join(holder.name for holder in prize.holders[:most])
    others = max(len(prize.holders) - most, 0) + prize.later_holders
    return AwardLine(title, f"{names} {and_others(others)}".strip(), prize.figure)


def and_others(count: int) -> str:
    """Of people. Empty unless the count is positive."""
    words = ngettext("and %(count)s other", "and %(count)s others", max(count, 0))
    return words % {"count": count} if count > 0 else ""


def and_more(count: int) -> str:
    return _("and %(count)s more") % {"count": count} if count > 0 else ""


def why_unranked(line: NamedStandingsRow) -> str:
    return "" if line.rank else line.status or _("Not yet ranked")
