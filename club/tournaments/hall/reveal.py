"""The standings as the hall lists them, and revealing hidden ones from the bottom up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from club.league.columns import Figure, leading_keys
from club.league.standings import NamedStandingsRow, Shown
from club.members.models import Change
from club.seasons.models import Competition
from club.seasons.tables import SeasonTable
from club.tournaments.standings import standings_of

PODIUM = 3  # These ranks come one at a time.


class RankLine(NamedTuple):
    """No round's result: with those, the revealed could give the others away."""

    rank: int
    name: str
    figures: list[Figure]


class RankLists(NamedTuple):
    players: list[RankLine]
    teams: list[RankLine]


def lists_of(table: SeasonTable) -> RankLists:
    keys = leading_keys(table.columns.ranking, table.columns.marks_apart)
    columns = [table.columns.of(key) for key in keys]

    def lines(rows: Sequence[NamedStandingsRow]) -> list[RankLine]:
        return [
            RankLine(each.rank, each.name, [column.figure(each.row) for column in columns])
            for each in rows
            if each.rank
        ]

    return RankLists(lines(table.rows), lines(table.teams))


def lines_revealed(tournament: Competition) -> int:
    """0 once a further round is drawn, whose results the earlier reveal must not show."""
    if not tournament.revealed:
        return 0
    drawn = max(tournament.own_rounds.values_list("change", flat=True), default=0)
    reveals = Change.objects.filter(code="tournament.revealed", data__season=tournament.pk)
    return tournament.revealed if reveals.filter(pk__gt=drawn).exists() else 0


class RevealStep(NamedTuple):
    rank: int  # the best that it shows
    lines: int  # how many are shown after it, counted from the bottom


@dataclass(frozen=True)
class Reveal:
    """Those who share a rank are revealed together. Teams wait for the champion."""

    hidden: list[RankLine]  # best first, as are the others
    shown: RankLists

    @classmethod
    def of(cls, tournament: Competition, shown: Shown = lambda member: member) -> Self:
        lists = lists_of(standings_of(tournament, shown=shown))
        if not tournament.hidden_from:
            return cls([], lists)
        lines = lists.players
        kept = max(len(lines) - lines_revealed(tournament), 0)
        hidden = [line for line in lines if kept and line.rank <= lines[kept - 1].rank]
        return cls(hidden, RankLists(lines[len(hidden) :], []))

    @property
    def latest(self) -> list[RankLine]:
        return [line for line in self.shown.players if line.rank == self.shown.players[0].rank]

    @property
    def coming(self) -> list[RankLine]:
        return [line for line in self.hidden if line.rank == self.hidden[-1].rank]

    @property
    def steps(self) -> list[RevealStep]:
        """The next rank, and then longer strides that stop short of the podium."""
        ranks = [line.rank for line in self.hidden]
        below = [rank for rank in ranks if rank > PODIUM]
        strides = [below[-5:], below[-10:], [rank for rank in below if rank > 10], below]
        stops = {*ranks[-1:], *(stride[0] for stride in strides if stride)}
        return [
            RevealStep(stop, len(self.shown.players) + sum(rank >= stop for rank in ranks))
            for stop in sorted(stops, reverse=True)
        ]
