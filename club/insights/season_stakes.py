"""A last game played for a season's standings: the players', or the teams'."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from club.insights.stakes import Line, Side
from club.league.standings import Shown
from club.members.models import Club, Member
from club.seasons.models import Competition, Team
from club.seasons.tables import latest_tabulation, named
from scoring.insights.needs import Seated
from scoring.standings import Row, Score, Tabulation
from scoring.standings.ranking import Merit, merit
from scoring.standings.tally import Tally

_UNBEATABLE = 10**12


class SeasonStakes:
    obstacle = ""

    def __init__(
        self, season: Competition, table: Sequence[Member], club: Club, shown: Shown
    ) -> None:
        self._now = now = latest_tabulation(season, club)
        self._day = min(max(club.today(), season.first), season.last)
        self._terms, self.measure = now.book.terms, now.book.terms.measures[0]
        self.key, self.label = self.named(season)
        self.sides = self._sides(table)
        ranked = self._ranked(shown)
        self.rows = [Line(row.rank, side, row.tally_for(self.measure)) for side, row in ranked]
        # Two imagined games show what a result is added to, and the score below which none drags.
        won, lost = (
            now.after(self._day, {each.pk: Tally(1, figure, figure) for each in table})
            for figure in (_UNBEATABLE, -_UNBEATABLE)
        )
        self._before, self._won, self._lost = map(self._rows_in, (now, won, lost))
        best = self._terms.best
        self._adds_up = {
            side: not best or won.unranked[member.pk].tally.games <= best
            for member, side in self.sides.items()
            if won.unranked.get(member.pk) != now.unranked.get(member.pk)
        }

    @staticmethod
    def named(season: Competition) -> tuple[str, str]:
        """The key and the label."""
        return str(season.pk), season.name

    def _sides(self, table: Sequence[Member]) -> dict[Member, Side]:
        return {member: member for member in table}

    def _ranked(self, shown: Shown) -> Iterable[tuple[Side, Row]]:
        return ((each.member, each.row) for each in named(self._now.rows, shown))

    def _rows_in(self, tabulation: Tabulation) -> Mapping[int, Row]:
        return tabulation.unranked

    def merit(self, side: Side) -> Merit:
        return merit(self._before[side.pk], self._terms)

    def seated(self, side: Side) -> Seated | None:
        if side not in self._adds_up or self._won[side.pk].tally.games < self._terms.min_games:
            return None
        return Seated(
            lambda game: merit(self._row_after(side.pk, game), self._terms),
            self._adds_up[side],
        )

    def tally_after(self, side: Side, game: Tally) -> Tally:
        return self._row_after(side.pk, game).tally_for(self.measure)

    def _row_after(self, pk: int, game: Tally) -> Row:
        """What `Tabulation.after` gives, without going through their games a thousand times."""
        key, won = self._terms.best_by, self._won[pk]
        tally = self._before.get(pk, Row(pk, Tally())).tally.plus(game)
        counted = getattr(won.score, key) - _UNBEATABLE + getattr(game, key)
        score = max(counted, getattr(self._lost[pk].score, key))
        dropped = getattr(won.carried.plus(tally), key) - score
        return Row(pk, tally, won.carried, Score(**{key: dropped}))


class TeamStakes(SeasonStakes):
    """Each player stands for the team that they are in on the day. Teams have no minimum."""

    def __init__(
        self, season: Competition, table: Sequence[Member], club: Club, shown: Shown
    ) -> None:
        self._teams: Mapping[int | None, Team] = season.teams.in_bulk()
        super().__init__(season, table, club, shown)
        self._terms = replace(self._terms, min_games=0)
        self.obstacle = self._obstacle()

    @staticmethod
    def named(season: Competition) -> tuple[str, str]:
        return f"teams{season.pk}", _("%(season)s: teams") % {"season": season.name}

    def _sides(self, table: Sequence[Member]) -> dict[Member, Side]:
        team_of = self._now.book.team_of
        return {member: self._teams.get(team_of(member.pk, self._day), member) for member in table}

    def _ranked(self, shown: Shown) -> Iterable[tuple[Side, Row]]:
        return ((self._teams[row.who], row) for row in self._now.teams)

    def _rows_in(self, tabulation: Tabulation) -> Mapping[int, Row]:
        return {row.who: row for row in tabulation.teams}

    def seated(self, side: Side) -> Seated | None:
        return super().seated(side) if isinstance(side, Team) else None

    def _obstacle(self) -> str:
        """One seat has to move one team, and no other."""
        if len(set(self.sides.values())) < len(self.sides):
            return _("Team-mates share this table, so choose the individual standings.")
        team_of, seats = self._now.book.team_of, self._now.seats
        for member, side in self.sides.items():
            teams = {team_of(member.pk, seat.day) for seat in seats.get(member.pk, ())}
            if not self._adds_up.get(side, True) and teams != {team_of(member.pk, self._day)}:
                sentence = _(
                    "%(name)s has changed teams, and only the best games count, so this game "
                    "could move two teams. Choose the individual standings."
                )
                return sentence % {"name": member.label}
        return ""
