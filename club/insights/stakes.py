"""The standings that a last game is played for: a period's, or a season's players' or teams'."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from club.league.columns import measure_html
from club.league.kept_lines import KeptLines
from club.league.periods import Period
from club.league.ranked_lines import RankedLines
from club.league.standings import MemberStanding, Shown, ranking_terms, terms_for
from club.ledger.selectors import Scope
from club.members.models import Club, Member
from club.seasons.lines import SeasonLines
from club.seasons.models import Competition, Team
from club.seasons.tables import latest_tabulation
from scoring.outlook.needs import Seated
from scoring.standings import (
    CountedResult,
    SeasonData,
    StandingsRow,
    Tabulation,
    Terms,
    TotalAndMarks,
    tabulate,
)
from scoring.standings.ranking import Merit, merit
from scoring.standings.tally import Tally

Side = Member | Team  # whoever has a line in the standings
_UNBEATABLE = 10**12
_ALL_NAMED, _NEAR = 200, 20  # In longer standings, only so many rows either side are offered.


class StandingsChoice(NamedTuple):
    key: str  # in an address
    label: str
    of: Period | Competition
    by_team: bool = False


class _AbsentMerits(Sequence[Merit]):
    """Each is worked out when it is read, as a page needs a few of what may be thousands."""

    def __init__(self, lines: KeptLines, table: Sequence[Member], terms: Terms) -> None:
        seated = {member.pk for member in table}
        self.ids = [who for who in lines.ids()[: lines.ranked] if who not in seated]
        self.row_of, self.terms = lines.figures_of, terms

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: Any) -> Any:
        return merit(self.row_of(self.ids[index]), self.terms)


class Stakes:
    """How one more game today would move these standings.

    Among teams, each player stands for the team that they are in today, and there is no minimum.
    """

    def __init__(
        self, choice: StandingsChoice, table: Sequence[Member], club: Club, shown: Shown
    ) -> None:
        self.choice, self._day = choice, club.today()
        everyone: KeptLines
        if isinstance(choice.of, Period):
            now, everyone, lines = _period_tabulation(choice.of, table, club, shown)
        else:
            now = latest_tabulation(choice.of, club)
            lines = _near(everyone := SeasonLines.of(choice.of, now, shown), table)
        self._now, self._terms, self.measure = now, now.data.terms, now.data.terms.measures[0]
        # Whom each player plays for, in seat order, and the rows near theirs, best first.
        self.sides: dict[Member, Side] = {member: member for member in table}
        self.rows: dict[Side, StandingsRow] = {line.member: line.row for line in lines}
        # The sort keys of all who have a rank and are not at the table, best first.
        self.absent: Sequence[Merit] = _AbsentMerits(everyone, table, self._terms)
        if choice.by_team:
            teams: Mapping[int | None, Team] = Team.objects.in_bulk(now.data.teams)
            self._terms = replace(self._terms, min_games=0)
            self.sides = {m: teams.get(now.data.team_of(m.pk, self._day), m) for m in table}
            self.rows = {teams[row.who]: row for row in now.teams}
            others = (
                x for x, row in self.rows.items() if row.rank and x not in self.sides.values()
            )
            self.absent = list(map(self.merit, others))
        # A huge win reveals the score that a result is added to. A huge loss reveals the lowest
        # score possible, where only the best games count.
        won, lost = (
            now.after(self._day, {each.pk: Tally(1, figure, figure) for each in table})
            for figure in (_UNBEATABLE, -_UNBEATABLE)
        )
        self._won, self._lost = (
            {row.who: row for row in each.teams} if choice.by_team else each.unranked
            for each in (won, lost)
        )
        best = self._terms.best
        self._adds_up = {
            side: not best or won.unranked[member.pk].tally.games <= best
            for member, side in self.sides.items()
            if won.unranked.get(member.pk) != now.unranked.get(member.pk)
            and isinstance(side, Team) == choice.by_team
        }

    def row(self, side: Side) -> StandingsRow:
        return self.rows.get(side) or StandingsRow(side.pk, Tally())

    def merit(self, side: Side) -> Merit:
        """Returns the sort key before the game."""
        return merit(self.rows[side], self._terms)

    def seated(self, side: Side) -> Seated | None:
        """Returns how the game moves this side, or None if it will have no rank afterwards."""
        if side not in self._adds_up or self._won[side.pk].tally.games < self._terms.min_games:
            return None
        return Seated(lambda game: merit(self.after(side, game), self._terms), self._adds_up[side])

    def contenders(self) -> list[Member]:
        """Returns the players at the table who will have a rank after the game."""
        return [member for member, side in self.sides.items() if self.seated(side)]

    def after(self, side: Side, game: Tally) -> StandingsRow:
        """The row that `Tabulation.after` gives, without going through every game again."""
        key, won, tally = self._terms.best_by, self._won[side.pk], self.row(side).tally.plus(game)
        if not self._terms.best:
            return StandingsRow(side.pk, tally, won.carried)
        counted = getattr(won.score, key) - _UNBEATABLE + getattr(game, key)
        score = max(counted, getattr(self._lost[side.pk].score, key))
        dropped = getattr(won.carried.plus(tally), key) - score
        return StandingsRow(side.pk, tally, won.carried, TotalAndMarks(**{key: dropped}))

    def figure(self, row: StandingsRow) -> str:
        """Returns the row's ranking value as HTML."""
        return measure_html(self.measure, row.tally_for(self.measure))

    def obstacle(self) -> str:
        """Returns why needs can't be computed, or "". Each seat must affect one team of its own."""
        if len(set(self.sides.values())) < len(self.sides):
            return _("Team-mates share this table, so choose the individual standings.")
        team_of, seats = self._now.data.team_of, self._now.seats
        for member, side in self.sides.items() if self.choice.by_team else ():
            teams = {team_of(member.pk, seat.day) for seat in seats.get(member.pk, ())}
            if not self._adds_up.get(side, True) and teams != {team_of(member.pk, self._day)}:
                sentence = _(
                    "%(name)s has changed teams, and only the best games count, so this game "
                    "could move two teams. Choose the individual standings."
                )
                return sentence % {"name": member.label}
        if self.contenders():
            return ""
        return _("Nobody at this table would have a rank in these standings after the game.")


def _near(lines: KeptLines, table: Sequence[Member]) -> list[MemberStanding]:
    """Returns the lines at either end of the ranks, and around the table's players."""
    if len(lines) <= _ALL_NAMED:
        return lines[:]
    ids = lines.ids()
    centres = [0, lines.ranked - 1, *(ids.index(x.pk) for x in table if x.pk in lines.everyone)]
    near = {at + step for at in centres for step in range(-_NEAR, _NEAR + 1)}
    return list(lines.lines_of(ids[at] for at in sorted(near) if 0 <= at < len(ids)).values())


def _period_tabulation(
    period: Period, table: Sequence[Member], club: Club, shown: Shown
) -> tuple[Tabulation, RankedLines, list[MemberStanding]]:
    """Tabulates a period from one summed result per member, as no game is ever dropped."""
    by, minimum = terms_for(period, club)
    scope = Scope(len(table), period.first, period.last)
    everyone = RankedLines.of(scope, by, minimum, shown)
    lines = _near(everyone, table)
    guests = frozenset(member.pk for member in table if not member.can_be_ranked)
    terms = ranking_terms(scope, everyone.terms.order, minimum, guests)
    sums = [CountedResult(date.min, line.member.pk, line.tally) for line in lines]
    return tabulate(SeasonData(terms, sums)), everyone, lines
