"""The standings that a last game is played for: a month's, all time's or a season's."""

from collections.abc import Sequence
from typing import Protocol

from club.league.periods import Period
from club.league.standings import Shown, Standing, games_needed, standings, terms_for
from club.ledger.sums import Scope
from club.members.models import Club, Member
from club.seasons.models import Season
from club.seasons.tables import named, tabulation
from scoring.insights.needs import Seated
from scoring.measures import RANKING_MEASURES, Measure
from scoring.ranking import Merit, merit
from scoring.seasons import Row, Score
from scoring.seasons import rows as season_rows
from scoring.tally import Tally

_UNBEATABLE = 10**12


class Stakes(Protocol):
    key: str  # in an address
    label: str
    measure: Measure
    rows: list[Standing]  # best first, each with the tally that the measure is given

    def merit(self, member: Member) -> Merit:
        """As things stand."""

    def seated(self, member: Member) -> Seated | None:
        """None for someone who will have no rank after the game."""

    def tally_after(self, member: Member, game: Tally) -> Tally: ...


class PeriodStakes:
    def __init__(self, period: Period, players: int, club: Club, shown: Shown) -> None:
        by, minimum = terms_for(period, club)
        self.key: str = period.kind
        self.label, self.measure = period.label, RANKING_MEASURES[by]
        self.rows = standings(Scope(players, period.first, period.last), by, minimum, shown)
        self._tallies = {row.member: row.tally for row in self.rows}
        self._least = games_needed(by, minimum)

    def merit(self, member: Member) -> Merit:
        return merit(self._tallies[member], [self.measure])

    def seated(self, member: Member) -> Seated | None:
        before = self._tallies.get(member, Tally())
        if member.is_guest or before.games + 1 < self._least:
            return None
        return Seated(lambda game: merit(before.plus(game), [self.measure]))

    def tally_after(self, member: Member, game: Tally) -> Tally:
        return self._tallies.get(member, Tally()).plus(game)


class SeasonStakes:
    def __init__(self, season: Season, table: Sequence[Member], shown: Shown) -> None:
        now = tabulation(season)
        self._terms = terms = now.book.terms
        self.key, self.label, self.measure = str(season.pk), season.name, terms.measures[0]
        self.rows = [
            Standing(rank, member, row.tally_for(self.measure))
            for rank, member, row in named(now.rows, shown)
        ]
        self._before = now.unranked
        # Two imagined games show what a result is added to, and the score below which none drags.
        self._won, self._lost = (
            now.after(season.last, {each.pk: Tally(1, figure, figure) for each in table}).unranked
            for figure in (_UNBEATABLE, -_UNBEATABLE)
        )

    def merit(self, member: Member) -> Merit:
        return season_rows.merit(self._before[member.pk], self._terms)

    def counts_for(self, member: Member) -> bool:
        return self._won.get(member.pk) != self._before.get(member.pk)

    def seated(self, member: Member) -> Seated | None:
        if not self.counts_for(member) or self._won[member.pk].tally.games < self._terms.min_games:
            return None
        return Seated(
            lambda game: season_rows.merit(self._row_after(member.pk, game), self._terms),
            adds_up=not self._terms.best or self._won[member.pk].tally.games <= self._terms.best,
        )

    def tally_after(self, member: Member, game: Tally) -> Tally:
        return self._row_after(member.pk, game).tally_for(self.measure)

    def _row_after(self, pk: int, game: Tally) -> Row:
        """What `Tabulation.after` gives, without going through their games a thousand times."""
        key, won = self._terms.best_by, self._won[pk]
        tally = self._before.get(pk, Row(pk, Tally())).tally.plus(game)
        counted = getattr(won.score, key) - _UNBEATABLE + getattr(game, key)
        score = max(counted, getattr(self._lost[pk].score, key))
        dropped = getattr(won.carried.plus(tally), key) - score
        return Row(pk, tally, won.carried, Score(**{key: dropped}))
