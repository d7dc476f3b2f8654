"""The figures, charts and games on a member's page, for the period that was chosen."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.league import history
from club.league.chart import ChartSeries, LineChart, date_labels, running_totals
from club.league.columns import Figure
from club.league.history import Gain, PastGame
from club.league.past import totals_of
from club.league.period_standings import PeriodStandings
from club.league.standings import Shown
from club.members.models import Group, Member
from scoring.standings import StandingsRow
from scoring.standings.measures import MEASURES, RATE
from scoring.standings.tally import PLACES, Tally

_FEWEST_MONTHS_CHARTED = 3


class Charts(NamedTuple):
    title: str
    charts: list[tuple[Figure, LineChart]]


class Share(NamedTuple):
    label: str
    games: int
    rate: str


class Profile:
    def __init__(self, member: Member, standings: PeriodStandings, shown: Shown) -> None:
        self.member, self.standings, self.shown = member, standings, shown
        self.scope = scope = standings.selection.scope
        self.line = standings.lines.lines_of([member.pk]).get(member.pk)
        self.row = self.line.row if self.line else StandingsRow(member.pk, Tally())
        self.rank, self.tally = self.row.rank, self.row.tally
        self.ranked = standings.lines.ranked
        self.marks_apart = standings.marks_apart
        self.sums = ["total", "marks"] if self.marks_apart else ["total"]
        self.figures = {each.key: each.figure(self.row) for each in standings.table.columns}
        self.games_entered = self.tally.games - self.tally.past_games
        self.results = history.latest_results(member, scope, self.games_entered)
        self.past_totals = totals_of(member.pk, scope) if self.tally.past else []
        self.adjustments = history.adjustments_of(member, scope)

    def headline(self) -> list[Figure]:
        return [self.figures[key] for key in self._headline_keys]

    def other_figures(self) -> list[Figure]:
        elsewhere = (*self._headline_keys, *PLACES)
        return [figure for key, figure in self.figures.items() if key not in elsewhere]

    def outlook(self) -> str:
        """A sentence on the gap to the next rank, a leader's lead, or the games still needed."""
        if not self.line:
            return ""
        if games := self.standings.games_needed(self.member.pk):
            sentence = ngettext(
                "%(games)s more game for a rank", "%(games)s more games for a rank", games
            )
            return sentence % {"games": games}
        lines = self.standings.lines
        if not self.rank or (self.rank == 1 and lines.down_to(1) == lines.ranked):
            return ""
        ahead = self.rank > 1
        rival = lines[self.rank - 2 if ahead else lines.down_to(1)]
        gap = self.standings.table.ranking.gap(self.row, rival.row)
        values = {"gap": gap, "rank": rival.rank, "name": rival.name}
        if not gap:
            return _("Level with %(name)s (rank %(rank)s), but for the tie-break") % values
        if ahead:
            return _("%(gap)s behind %(name)s (rank %(rank)s)") % values
        return _("%(gap)s ahead of %(name)s (rank %(rank)s)") % values

    def rank_in_group(self) -> str:
        """Such as "Seniors: rank 3 of 12", or empty."""
        if not (self.rank and self.line and (pk := self.line.member.group_id)):
            return ""
        rivals = replace(self.standings.lines, group=pk)
        group = Group.objects.filter(pk=pk).first()
        values = {"group": group, "rank": rivals.rank_of(self.member.pk), "count": rivals.ranked}
        return _("%(group)s: rank %(rank)s of %(count)s") % values if group else ""

    def places(self) -> list[Share]:
        return [
            Share(_(MEASURES[key].label), self.tally.amount(key), RATE.text(rate))
            for key in PLACES[: self.scope.players]
            if (rate := self.tally.per_game(key)) is not None
        ]

    def running_totals(self) -> Charts:
        """Game by game, or month by month if there are too many games to chart."""
        games, title = len(self.results), _("Game by game")
        if games < self.games_entered:
            is_long = self.standings.selection.period.kind in ("year", "all")
            months = history.steps_by_month(self.member, self.scope) if is_long else []
            if len(months) >= _FEWEST_MONTHS_CHARTED:
                return self._charts(_("Month by month"), months, by_month=True)
            title = ngettext("The last %(games)s game", "The last %(games)s games", games)
            title %= {"games": games}
        steps = history.steps_by_game(self.results, self.adjustments, self.tally, self.past_totals)
        return self._charts(title, steps, by_month=False)

    def todays_games(self) -> list[PastGame]:
        """Oldest first, whatever the period."""
        return [
            game for game in self._games[::-1] if game.own.day == self.standings.selection.today
        ]

    def todays_sum(self) -> Tally:
        results = [game.own for game in self.todays_games()]
        return Tally(len(results), sum(x.total for x in results), sum(x.marks for x in results))

    def recent_games(self) -> list[PastGame]:
        """The period's, newest first, apart from today's."""
        return [game for game in self._games if game.own.day != self.standings.selection.today]

    @cached_property
    def _games(self) -> list[PastGame]:
        today = self.standings.selection.today
        todays = [result for result in self.results if result.day == today]
        if not self.scope.first <= today <= self.scope.last:
            todays = history.latest_results(
                self.member, replace(self.scope, first=today, last=today)
            )
        others = [result for result in self.results if result.day != today]
        return history.with_opponents([*todays, *others[: history.LISTED_GAMES]], self.shown, today)

    @cached_property
    def _headline_keys(self) -> list[str]:
        """The sums, the games and what ranks, filled up to three with the average place."""
        keys = list(dict.fromkeys((*self.sums, "games", self.standings.table.ranking.key)))
        return keys if keys[2:] else [*keys, "average_place"]

    def _charts(self, title: str, steps: list[Gain], *, by_month: bool) -> Charts:
        labels, charts = date_labels([step.day for step in steps], by_month=by_month), []
        for key in self.sums if steps else ():
            sums = history.running([getattr(step, key) for step in steps], getattr(self.tally, key))
            charts.append((self.figures[key], running_totals(key, [ChartSeries(sums)], labels)))
        return Charts(title, charts)
