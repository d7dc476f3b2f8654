"""The columns of the standings: how each is headed, and what it holds for a row."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext, ngettext, pgettext

from club.base.dates import Month
from club.base.figures import trimmed
from club.base.templatetags.jancho import figure
from club.league.ratings import RATING, ratings_at_end
from club.ledger.models import PastTotal, Revision, RuleVersion, Total
from club.ledger.selectors import Scope
from scoring.standings import StandingsRow
from scoring.standings.measures import AVERAGE, Exact, Measure, Style
from scoring.standings.rating import Rating
from scoring.standings.rows import SUMS
from scoring.standings.tally import Tally

NO_VALUE = "–"


class Figure(NamedTuple):
    """A value formatted for display, with its label."""

    label: str
    text: str
    is_minus: bool

    @classmethod
    def of(cls, value: Exact | None, style: Style, label: str, blank: str) -> "Figure":
        if value is None:
            return cls(label, blank, False)
        return cls(label, trimmed(style.text(value)), style.is_signed and value < 0)

    @property
    def classes(self) -> str:
        return "minus" if self.is_minus else "ring" if self.text[:1] == "○" else ""


class StandingsColumn(NamedTuple):
    key: str
    label: str
    style: Style
    value: Callable[[StandingsRow], Exact | None]
    day: date | None = None  # the first of a match day

    def number(self, row: StandingsRow) -> int | float | None:
        value = self.shown(row)
        return None if value is None else self.style.number(value)

    def figure(self, row: StandingsRow, blank: str = NO_VALUE) -> Figure:
        return Figure.of(self.shown(row), self.style, self.label, blank)

    def shown(self, row: StandingsRow) -> Exact | None:
        """The value to give out. Past totals with no count of games don't mean 0 games."""
        value = self.value(row)
        return None if self.key == "games" and not (value or row.tally.has_all_games) else value

    def text(self, row: StandingsRow) -> str:
        value = self.shown(row)
        return NO_VALUE if value is None else trimmed(self.style.text(value))

    def gap(self, one: StandingsRow, other: StandingsRow) -> str:
        """How far apart two rows are, with no sign. Empty if they are level."""
        low, high = sorted(self.value(row) or 0 for row in (one, other))
        gap = high - low
        return trimmed(self.style.text(gap)).removeprefix("+") if gap else ""


def measure_column(measure: Measure, marks_apart: bool) -> StandingsColumn:
    """Returns the measure's column. Averages and rates are None for a row with no games."""

    def value(row: StandingsRow) -> Exact | None:
        return None if measure.mean_of and not measure.games(row.tally) else row.value(measure)

    return StandingsColumn(measure.key, heading_of(measure, marks_apart), measure.style, value)


def rating_column(scope: Scope) -> StandingsColumn:
    return column_of_ratings(ratings_at_end(scope))


def column_of_ratings(ratings: Mapping[int, Rating]) -> StandingsColumn:
    def value(row: StandingsRow) -> Exact | None:
        return ratings[row.who].exact if row.who in ratings else None

    return StandingsColumn(RATING, gettext("Rating"), AVERAGE, value)


def measure_html(measure: Measure, tally: Tally) -> str:
    """Returns the value as HTML, coloured by its sign if the measure is signed."""
    text = measure_column(measure, False).text(StandingsRow(0, tally))
    return figure(text, float(measure.formula(tally))) if measure.style.is_signed else text


def heading_of(measure: Measure, marks_apart: bool) -> str:
    if marks_apart and measure.key == "total":
        return pgettext("the figure beside marks", "pts")
    return measure.label if measure.is_own else gettext(measure.label)


def headed_for_marks(columns: list[StandingsColumn], marks_apart: bool) -> list[StandingsColumn]:
    """Where the total includes the marks beside it, both headings say so."""
    if marks_apart or not set(SUMS) <= {column.key for column in columns}:
        return columns
    labels = {"total": gettext("Total (with marks)"), "marks": gettext("Of which marks")}
    return [column._replace(label=labels.get(column.key, column.label)) for column in columns]


def leading_keys(ranking: StandingsColumn, marks_apart: bool) -> list[str]:
    """The columns that stand out. Marks that are kept apart are the equal of the total."""
    return list(SUMS) if marks_apart and ranking.key in SUMS else [ranking.key]


def games_in_all(games: int) -> str:
    return ngettext("%(games)s game in all", "%(games)s games in all", games) % {"games": games}


def ranking_notes(ranking: StandingsColumn, minimum: int) -> list[str]:
    """Returns the notes under a table's title: the ranking measure, and any minimum of games."""
    least = ngettext("Minimum %(games)s game", "Minimum %(games)s games", minimum)
    ranked_by = gettext("Ranked by: %(measure)s") % {"measure": ranking.label}
    return [ranked_by, least % {"games": minimum}] if minimum else [ranked_by]


def keeps_marks_apart(scope: Scope, *, has_past: bool = True) -> bool:
    """Whether any of these games or past totals is under a rule that keeps marks apart.

    A caller who knows that there are no past totals saves a query by saying so.
    """
    versions = list(RuleVersion.objects.filter(scope.rule_sets))
    apart = [one for one in versions if one.rules.marks_apart]
    if not apart:
        return False
    if has_past:
        past = PastTotal.objects.within(scope.first, scope.last).filter(figures__has_key="marks")
        if past.filter(rule_set__in={one.rule_set_id for one in apart}).exists():
            return True
    games = Revision.objects.in_club().filter(rule_version__in=apart)
    if scope.is_all_time:  # Given days, the database would walk through every game in them.
        return games.exists()
    first, last = Month.of(scope.first), Month.of(scope.last)
    totals = Total.objects.filter(month__range=(first.code, last.code), games__gt=0)
    played = set(totals.filter(rule_set__versions__in=apart).values_list("rule_set", flat=True))
    always_apart = played - {one.rule_set_id for one in versions if one not in apart}
    if always_apart and (scope.first, scope.last) == (first.first, last.last):
        return True
    return bool(played) and games.filter(day__range=(scope.first, scope.last)).exists()
