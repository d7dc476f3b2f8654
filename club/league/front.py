"""What the members' front page shows of the games: the last evening, and the year around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from club.league.columns import Figure, StandingsColumn, keeps_marks_apart
from club.league.past import years_with_totals
from club.league.periods import Period
from club.league.query import KINDS, scope_of
from club.league.ranked_lines import RankedLines
from club.league.selection import kinds_offered
from club.league.selectors import last_day_played, rule_sets_played
from club.league.standings import MemberStanding, Shown, period_table, terms_for
from club.ledger.selectors import Scope
from club.members.models import Club

TOP = 3
MOST_LEADERS = 30  # Hundreds can share a rank, by a count or a rate.


class FrontLine(NamedTuple):
    standing: MemberStanding
    figures: list[Figure]
    is_mine: bool


@dataclass(frozen=True)
class PeriodSummary:
    period: Period
    players: int
    lines: RankedLines
    columns: list[StandingsColumn]  # what ranks, then the total and any marks that are kept apart
    min_games: int

    @classmethod
    def of(cls, period: Period, players: int, club: Club, shown: Shown) -> "PeriodSummary":
        scope, terms = scope_of(period, None, players), terms_for(period, club)
        lines = RankedLines.of(scope, terms.order, terms.min_games, shown)
        apart = keeps_marks_apart(scope)
        table = period_table(lines, scope, terms.rank_by, apart)
        keys = {"total", *["marks"] * apart} - {table.ranking.key}
        columns = [table.ranking, *table.only(keys).columns][:2]
        return cls(period, players, lines, columns, terms.min_games)

    @property
    def query(self) -> str:
        return urlencode(self.period.query | {"players": str(self.players)})

    @property
    def yakuman_winners(self) -> list[MemberStanding]:
        won = (row.who for row in self.lines.rows() if row.tally.events.get("yakuman"))
        return list(self.lines.lines_of(won).values())

    def line_of(self, me: int | None) -> FrontLine | None:
        line = self.lines.lines_of([me]).get(me) if me else None
        return self._line(line, me) if line else None

    def leaders(self, me: int | None) -> list[FrontLine]:
        """The top three ranks. While nobody has the minimum of games, the first three members."""
        top = self.lines[: min(self.lines.down_to(TOP), MOST_LEADERS)]
        top = top or [line for line in self.lines[:TOP] if line.can_be_ranked]
        return [self._line(line, me) for line in top]

    def _line(self, line: MemberStanding, me: int | None) -> FrontLine:
        figures = [column.figure(line.row) for column in self.columns]
        return FrontLine(line, figures, line.member.pk == me)


class KindSummary(NamedTuple):
    """Four-player or three-player games."""

    label: str
    year: PeriodSummary
    evening: PeriodSummary | None  # None for a year that has only totals


def summaries(club: Club, shown: Shown) -> Iterator[KindSummary]:
    """One for each kind of game in the latest year with results, which may be last year."""
    today = club.today()
    kinds = kinds_offered(club, rule_sets_played())
    last_days = {players: last_day_played(Scope(players, last=today)) for players in kinds}
    totals = (past.first for players in kinds for past in years_with_totals(Scope(players)))
    latest = max([*filter(None, last_days.values()), *totals], default=today)
    year = Period.year_holding(latest, club)
    for players, day in last_days.items():
        of_year = PeriodSummary.of(year, players, club, shown)
        if of_year.lines:
            evening = PeriodSummary.of(Period.of_day(day), players, club, shown) if day else None
            yield KindSummary(str(KINDS[players]), of_year, evening)
