"""The kinds of award, each declared once: its usual name, its figure, and where it makes sense."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from scoring.errors import translatable as _
from scoring.rules import Rules
from scoring.standings.best import best_of
from scoring.standings.measures import (
    COUNT,
    LESS_IS_BETTER,
    MARKS,
    MEASURES,
    MORE_IS_BETTER,
    POINTS,
    PT,
    RATE,
    Exact,
    Measure,
    Style,
)
from scoring.standings.rows import StandingsRow
from scoring.standings.season_data import CountedResult
from scoring.standings.tally import Tally

ATTENDANCE, BOOBY, EVERY_NTH, RANK = "attendance", "booby", "every_nth", "rank"
Results = Sequence[CountedResult]
_ABOVE_ZERO = Fraction(1, 10**9)


@dataclass(frozen=True)
class AwardKind:
    key: str  # stored, so it never changes
    title: str
    about: str  # who wins it
    style: Style
    # Given a player's row, their results in order and the length of a run. None can't win.
    value: Callable[[StandingsRow, Results, int], Exact | None]
    direction: int = MORE_IS_BETTER
    least: Exact | None = None  # the lowest value that can win
    unit: str = ""  # what a count is of: times, games, days, tops, rank or overall
    measure: Measure | None = None  # None for the kinds that sums can't decide
    places: int | None = 1  # the usual number; None where there are no places to choose
    run: int = 0  # the usual length, for the kinds that take one

    @property
    def is_mean(self) -> bool:
        return bool(self.measure and self.measure.mean_of)

    @property
    def is_by_rank(self) -> bool:
        return self.key in (BOOBY, EVERY_NTH, RANK)

    @property
    def needs_results(self) -> bool:
        return self.measure is None and not self.is_by_rank

    def can_win_with(self, value: Exact) -> bool:
        return self.least is None or value >= self.least

    def games(self, tally: Tally) -> int:
        return self.measure.games(tally) if self.measure else tally.games


def _games(results: Results) -> list[CountedResult]:
    return [each for each in results if each.is_game]


def _highest(_row: StandingsRow, results: Results, _run: int) -> int | None:
    return max((game.points for game in results if game.points is not None), default=None)


def _days(row: StandingsRow, results: Results, _run: int) -> int:
    """A day on which a substitute played for them is a day missed."""
    return len({x.day for x in results if x.is_of_one_day and x.stands_in_for != row.who})


def _tops_in_a_row(_row: StandingsRow, results: Results, _run: int) -> int:
    runs = groupby(game.tally.place_1 for game in _games(results))
    return max((sum(tops) for _is_top, tops in runs), default=0)


def _best_run(key: str, title: str, about: str, field: str, style: Style) -> AwardKind:
    def value(_row: StandingsRow, results: Results, run: int) -> int | None:
        figures = [game.tally.amount(field) for game in _games(results)]
        if len(figures) < run:
            return None
        return sum(figures[at] for at in best_of(figures, run, in_a_row=True))

    return AwardKind(key, title, about, style, value, run=5)


def _by(measure: Measure, title: str, about: str, unit: str = "", places: int = 1) -> AwardKind:
    """Of a count, the most wins, even of yakitori. Nobody wins with none, or at a rate of none."""

    def value(row: StandingsRow, _results: Results, _run: int) -> Exact | None:
        return row.value(measure) if measure.is_known(row.tally) else None

    direction = measure.direction if measure.mean_of else MORE_IS_BETTER
    is_amount = unit or measure.style is RATE or measure.key in ("marks", "chips")
    least = _ABOVE_ZERO if is_amount else None
    return AwardKind(
        measure.key, title, about, measure.style, value, direction, least, unit, measure, places
    )


def event_kind(key: str) -> AwardKind:
    """For a house's own event, whose name gives the title."""
    measure = Measure(key, "", MORE_IS_BETTER, COUNT, lambda tally: tally.amount(key))
    return _by(measure, "", _("Whoever had it most often"), "times")


_USUAL = (
    AwardKind("highest", _("Highest score"), _("The most points in one game"), POINTS, _highest),
    _by(MEASURES["marks"], _("Most marks"), _("The highest sum of marks")),
    _by(MEASURES["total"], _("Most points"), _("The highest total")),
    _by(MEASURES["yakuman"], _("Yakuman award"), _("Those who won a yakuman"), "times", places=0),
    AwardKind(
        ATTENDANCE,
        _("Perfect attendance"),
        _("Everyone who played on every day of play"),
        COUNT,
        _days,
        unit="days",
        places=None,
    ),
    AwardKind(
        "tops_in_a_row",
        _("Winning streak"),
        _("The most first places in a row"),
        COUNT,
        _tops_in_a_row,
        least=2,
        unit="tops",
    ),
    _best_run("run", _("Best %(games)s games in a row"), _("The best total of a run"), "total", PT),
    _best_run(
        "run_of_marks",
        _("Most marks in %(games)s games in a row"),
        _("The best marks of a run"),
        "marks",
        MARKS,
    ),
    _by(MEASURES["yakitori"], _("Yakitori king"), _("The most games without a win"), "times"),
    AwardKind(
        BOOBY,
        _("Booby prize"),
        _("Second to last among the ranked"),
        COUNT,
        lambda row, _results, _run: row.rank,
        unit="rank",
        places=None,
    ),
    AwardKind(
        EVERY_NTH,
        _("Lucky place prize"),
        _("Every fifth place, or every tenth, or as you choose"),
        COUNT,
        lambda row, _results, _run: row.rank,
        unit="rank",
        places=None,
        run=5,
    ),
)
_OTHERS = (
    _by(MEASURES["place_1"], _("Most tops"), _("The most first places"), "times"),
    _by(MEASURES["games"], _("Most games"), _("Whoever played most"), "games"),
    _by(MEASURES["average_place"], _("Best average place"), _("The lowest mean of places")),
    _by(MEASURES["average"], _("Best average"), _("The highest result per game")),
    _by(MEASURES["top_rate"], _("Best top rate"), _("The highest share of first places")),
    _by(MEASURES["top_two_rate"], _("Best top-two rate"), _("The highest share of top twos")),
    _by(
        MEASURES["last_avoided_rate"],
        _("Most last places avoided"),
        _("The lowest share of last places"),
    ),
    _by(MEASURES["chips"], _("Most chips"), _("Whoever won the most chips")),
    _by(MEASURES["busts"], _("Most busts"), _("Whoever went bust most often"), "times"),
)
# Only for a group: among everyone, it would be the champion.
_HIGHEST_RANK = AwardKind(
    RANK,
    _("Highest rank"),
    _("Whoever in this group stands highest"),
    COUNT,
    lambda row, _results, _run: row.rank,
    direction=LESS_IS_BETTER,
    unit="overall",
)
KINDS = {kind.key: kind for kind in (*_USUAL, *_OTHERS, _HIGHEST_RANK)}
USUAL_KINDS = [kind.key for kind in _USUAL]  # which a form offers first


def kinds_under(every: Collection[Rules], counted: Collection[str] = ()) -> list[AwardKind]:
    """Those that someone can win under these rules. `counted` are events noted with no price."""
    apart = any(rules.marks_apart for rules in every)
    makes_sense = {
        "highest": any(rules.count_points for rules in every),
        "marks": any(rules.counts_marks for rules in every),
        "total": apart,
        "run_of_marks": apart,
        "yakitori": "yakitori" in counted or any(rules.yakitori for rules in every),
        "chips": "chips" in counted or any(rules.chip_value for rules in every),
        "busts": any(rules.bust != "never" for rules in every),
    }
    return [kind for kind in (*_USUAL, *_OTHERS) if makes_sense.get(kind.key, True)]
