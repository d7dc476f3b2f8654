"""The standings that a last game is played for, and those of a month or of all time."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from club.league.periods import Period
from club.league.standings import Shown, standings, terms_for
from club.ledger.sums import Scope
from club.members.models import Club, Member
from club.seasons.models import Team
from scoring.insights.needs import Seated
from scoring.standings import Row, Terms
from scoring.standings.measures import RANKING_MEASURES, Measure
from scoring.standings.ranking import Merit, games_needed, merit
from scoring.standings.tally import Tally

Side = Member | Team  # whoever has a line in the standings


class Line(NamedTuple):
    rank: int | None
    side: Side
    tally: Tally  # the one that the measure is given


class Stakes(Protocol):
    key: str  # in an address
    label: str
    measure: Measure
    rows: list[Line]  # best first
    sides: dict[Member, Side]  # whom each player at the table plays for, in seat order
    obstacle: str  # why nothing can be worked out, if it can't

    def merit(self, side: Side) -> Merit:
        """As things stand."""

    def seated(self, side: Side) -> Seated | None:
        """None for one that will have no rank after the game."""

    def tally_after(self, side: Side, game: Tally) -> Tally: ...


def contenders(stakes: Stakes) -> list[Member]:
    """Those at the table who play for a rank."""
    return [member for member, side in stakes.sides.items() if stakes.seated(side)]


class PeriodStakes:
    obstacle = ""

    def __init__(self, period: Period, table: Sequence[Member], club: Club, shown: Shown) -> None:
        by, minimum = terms_for(period, club)
        self.key: str = period.kind
        self.label, self.measure = period.label, RANKING_MEASURES[by]
        scope = Scope(len(table), period.first, period.last)
        self.rows = [Line(x.rank, x.member, x.tally) for x in standings(scope, by, minimum, shown)]
        self.sides: dict[Member, Side] = {member: member for member in table}
        self._tallies = {row.side: row.tally for row in self.rows}
        self._guests = {member for member in table if member.is_guest}
        self._terms = Terms(order=(by,))
        self._least = games_needed(by, minimum)

    def merit(self, side: Side) -> Merit:
        return merit(Row(side.pk, self._tallies[side]), self._terms)

    def seated(self, side: Side) -> Seated | None:
        before = self._tallies.get(side, Tally())
        if side in self._guests or before.games + 1 < self._least:
            return None
        return Seated(lambda game: merit(Row(side.pk, before.plus(game)), self._terms))

    def tally_after(self, side: Side, game: Tally) -> Tally:
        return self._tallies.get(side, Tally()).plus(game)
