"""The columns of a season's table, for its page and its workbook."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.league.columns import NO_VALUE, has_value, heading_of
from club.seasons.models import Competition
from club.seasons.wording import match_day_name
from scoring.standings import MatchDay, Row, Score
from scoring.standings.measures import MEASURES, Exact, Measure, Style, measures_for


class Column(NamedTuple):
    key: str
    label: str
    style: Style
    value: Callable[[Row], Exact | None]  # None leaves the cell blank
    day: date | None = None

    def number(self, row: Row) -> int | float | None:
        value = self.value(row)
        return None if value is None else self.style.number(value)

    def text(self, row: Row) -> str:
        value = self.value(row)
        return NO_VALUE if value is None else self.style.text(value)


@dataclass(frozen=True)
class Columns:
    season: Competition
    marks_apart: bool

    @property
    def ranking(self) -> Column:
        return self.of(self.season.order[0])

    @property
    def summed(self) -> Measure:
        """What the match days show."""
        return MEASURES["marks" if self.season.order[0] == "marks" else "total"]

    def of(self, key: str) -> Column:
        measure = MEASURES[key]
        return Column(
            key,
            heading_of(measure, self.marks_apart),
            measure.style,
            lambda row: row.value(measure) if has_value(measure, row.tally) else None,
        )

    def besides(self, *keys: str) -> list[Column]:
        """These, apart from the one that ranks."""
        return [self.of(key) for key in dict.fromkeys(keys) if key != self.season.order[0]]

    def on_page(self, rows: Sequence[Row], match_days: Sequence[MatchDay] | None) -> list[Column]:
        """There is room for the match days or for the figures."""
        if match_days is None:
            return [self.ranking, *self.figures(rows)]
        sums = self.besides("games", "total", *(["marks"] if self.marks_apart else []))
        return [self.ranking, *sums, *self.working(rows, match_days)]

    def figures(self, rows: Sequence[Row]) -> list[Column]:
        """Tie-breaks first. A count that nobody has is left out."""
        used = [
            measure.key
            for measure in measures_for(self.season.players)
            if not measure.direction or any(row.value(measure) for row in rows)
        ]
        return self.besides("games", *self.season.order, *used)

    def working(self, rows: Sequence[Row], match_days: Sequence[MatchDay]) -> Iterator[Column]:
        """Over all the match days, these add up to the total."""
        left_out = pgettext("what leaving games out adds to a total", "Not counted")
        carried, adjusted, dropped = (
            self._part("carried", _("Carried"), lambda row: row.carried),
            self._part("adjusted", _("Adjusted"), lambda row: row.adjusted),
            self._part("not_counted", left_out, lambda row: Score().plus(row.dropped, -1)),
        )
        if any(map(carried.value, rows)):
            yield carried
        yield from map(self._match_day, match_days)
        yield from (each for each in (adjusted, dropped) if any(map(each.value, rows)))

    def _part(self, key: str, label: str, score: Callable[[Row], Score]) -> Column:
        summed = self.summed
        return Column(key, label, summed.style, lambda row: getattr(score(row), summed.key) or None)

    def _match_day(self, match_day: MatchDay) -> Column:
        key, number = self.summed.key, match_day.number
        return Column(
            f"match_day_{number}",
            match_day_name(match_day),
            self.summed.style,
            lambda row: getattr(row.match_days.get(number), key, None),
            match_day.first,
        )
