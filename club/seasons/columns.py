"""Which columns a season's table has, on its page, in its workbook and in a listing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.league.columns import (
    StandingsColumn,
    headed_for_marks,
    keeps_marks_apart,
    leading_keys,
    measure_column,
)
from club.league.standings import NamedStandingsRow, StandingsTable
from club.ledger.selectors import Scope
from club.seasons.lines import telling_rows
from club.seasons.models import Competition, round_names
from club.seasons.selectors import season_events
from scoring import OwnEvent
from scoring.standings import MatchDaySpan, StandingsRow, TotalAndMarks
from scoring.standings.measures import MEASURES, Measure, measures_for, own_measures
from scoring.standings.ranking import order_in_use


@dataclass(frozen=True)
class SeasonColumns:
    season: Competition
    marks_apart: bool
    order: Sequence[str]  # the table's, which may differ from the season's setting
    events: Sequence[OwnEvent] = ()

    @classmethod
    def of_rows(cls, season: Competition, rows: Sequence[StandingsRow]) -> Self:
        rule_sets = list(season.counted_rule_sets()) if season.rule_sets else [None]
        scopes = (Scope(season.players, season.first, season.last, each) for each in rule_sets)
        order = order_in_use(season.order, (row.score for row in rows))
        return cls(season, any(map(keeps_marks_apart, scopes)), order, season_events(season))

    @property
    def ranking(self) -> StandingsColumn:
        return self.of(self.order[0])

    @property
    def summed(self) -> Measure:
        """The measure in the match days' columns: marks if they rank, or else the total."""
        return MEASURES["marks" if self.order[0] == "marks" else "total"]

    @property
    def has_marks(self) -> bool:
        return self.marks_apart or self.summed.key == "marks"

    def of(self, key: str) -> StandingsColumn:
        return measure_column(MEASURES.get(key) or own_measures(self.events)[key], self.marks_apart)

    def written(
        self, lines: Sequence[NamedStandingsRow], days: Sequence[MatchDaySpan] | None
    ) -> StandingsTable:
        """Returns the table for a workbook: these match days or, given None, the figures."""
        rows = telling_rows(lines)
        if days is None:
            columns = self.figures(rows)
        else:
            columns = self._besides("games", "total", *["marks"] * self.marks_apart)
            columns += self.total_parts(rows, days)
        return StandingsTable(lines, [self.ranking, *columns], self.ranking)

    def shown(
        self, lines: Sequence[NamedStandingsRow], days: Sequence[MatchDaySpan] | None
    ) -> StandingsTable:
        """The same for a page or picture, whose headings and order no program relies on."""
        leading = leading_keys(self.ranking, self.marks_apart)
        rest = [each for each in self.written(lines, days).columns if each.key not in leading]
        shown = headed_for_marks([*map(self.of, leading), *rest], self.marks_apart)
        return StandingsTable(lines, shown, self.ranking)

    def listed(
        self,
        lines: Sequence[NamedStandingsRow],
        days: Sequence[MatchDaySpan],
        *extra: StandingsColumn,
    ) -> StandingsTable:
        """Returns the table for the command and the API, with every column."""
        keys = [measure.key for measure in measures_for(self.season.players, self.events)]
        measures = map(self.of, keys)
        parts = self.total_parts(telling_rows(lines), days)
        return StandingsTable(lines, [*measures, *extra, *parts], self.ranking, has_zones=True)

    def figures(self, rows: Sequence[StandingsRow]) -> list[StandingsColumn]:
        """Returns the measures' columns, tie-breaks first, without those that are all zero."""
        used = [
            measure.key
            for measure in measures_for(self.season.players, self.events)
            if not measure.direction or any(row.value(measure) for row in rows)
        ]
        return self._besides("games", *self.order, *used)

    def total_parts(
        self, rows: Sequence[StandingsRow], match_days: Sequence[MatchDaySpan]
    ) -> Iterator[StandingsColumn]:
        """Yields the parts of the total: carry, match days, adjustments and dropped results."""
        left_out = pgettext("what leaving games out adds to a total", "Not counted")
        carried, adjusted, dropped = (
            self._part("carried", _("Carried"), lambda row: row.carried),
            self._part("adjusted", _("Adjusted"), lambda row: row.adjusted),
            self._part("not_counted", left_out, _left_out),
        )
        if any(map(carried.value, rows)):
            yield carried
        yield from map(self._match_day, match_days)
        yield from (each for each in (adjusted, dropped) if any(map(each.value, rows)))

    def _part(
        self, key: str, label: str, score: Callable[[StandingsRow], TotalAndMarks]
    ) -> StandingsColumn:
        summed = self.summed
        return StandingsColumn(
            key, label, summed.style, lambda row: getattr(score(row), summed.key) or None
        )

    def _match_day(self, match_day: MatchDaySpan) -> StandingsColumn:
        key, number = self.summed.key, match_day.number
        return StandingsColumn(
            f"match_day_{number}",
            _("Day %(number)s") % {"number": number},
            self.summed.style,
            lambda row: getattr(row.match_days.get(number), key, None),
            match_day.first,
        )

    def _besides(self, *keys: str) -> list[StandingsColumn]:
        """The columns of these measures, apart from the one that ranks."""
        return [self.of(key) for key in dict.fromkeys(keys) if key != self.order[0]]


class TournamentColumns(SeasonColumns):
    """Its match days are rounds, and what it carries in is a handicap."""

    @classmethod
    def of_rows(cls, season: Competition, rows: Sequence[StandingsRow]) -> Self:
        apart = season.rule_set.version_on(season.first).rules.marks_apart
        order = order_in_use(season.order, (row.score for row in rows))
        return cls(season, apart, order, season_events(season))

    def written(
        self, lines: Sequence[NamedStandingsRow], days: Sequence[MatchDaySpan] | None
    ) -> StandingsTable:
        if days is None:
            return super().written(lines, days)
        parts = self.total_parts(telling_rows(lines), days)
        sums = self._besides("total", *["marks"] * self.marks_apart)
        ties = self._besides(*(key for key in self.order if key not in {x.key for x in sums}))
        return StandingsTable(lines, [self.ranking, *sums, *parts, *ties], self.ranking)

    def total_parts(
        self, rows: Sequence[StandingsRow], match_days: Sequence[MatchDaySpan]
    ) -> Iterator[StandingsColumn]:
        names = round_names(self.season)
        for each in match_days:
            key, label = f"round_{each.number}", names[each.number]
            yield self._match_day(each)._replace(key=key, label=label, day=None)
        parts = (
            self._part("handicap", _("Handicap"), lambda row: row.carried),
            self._part("adjusted", _("Penalties"), lambda row: row.adjusted),
            self._part("not_counted", _("Not carried"), _left_out),
        )
        yield from (each for each in parts if any(map(each.value, rows)))


def _left_out(row: StandingsRow) -> TotalAndMarks:
    return TotalAndMarks().plus(row.dropped, -1)
