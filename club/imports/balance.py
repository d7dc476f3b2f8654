"""Telling what a column's figures are by what they add up to: a table's total, or zero."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from statistics import median
from typing import NamedTuple

from club.imports.cells import Cell, figure_in, has_digit, is_blank, number_in

UNITS = {"points": 1, "hundreds": 100, "thousands": 1000}
_USUAL_STARTS = (20_000, 25_000, 26_000, 27_000, 30_000, 35_000, 40_000, 45_000, 50_000, 100_000)
GOOD_ENOUGH = 0.4
_ZERO = Decimal(0)

Cells = Sequence[Sequence[Cell]]  # one kind of figure: for each game, a cell for each player


class BalanceFit(NamedTuple):
    kind: str = ""  # points, zero or place
    quality: float = 0  # 1 where every game adds up


class Series(NamedTuple):
    """Columns that hold one kind of figure."""

    columns: tuple[int, ...]
    heading: str  # its kind
    cells: Cells
    fit: BalanceFit


def figures_of(cells: Sequence[Cell]) -> list[Decimal]:
    """A game's numbers. With more than four, zeros are dropped as players who sat out."""
    figures = [figure for cell in cells if (figure := figure_in(cell)) is not None]
    return [figure for figure in figures if figure] if len(figures) > 4 else figures


def fit_of(cells: Cells) -> BalanceFit:
    by_size = defaultdict(list)
    for game in cells:
        if any(figures := figures_of(game)):
            by_size[len(figures)].append(figures)
    games = sum(map(len, by_size.values()))
    scores: defaultdict[str, float] = defaultdict(float)
    for size in by_size.keys() & {3, 4}:
        scores["place"] += sum(min(game) == 1 and max(game) <= size for game in by_size[size])
        scores["zero"] += sum(
            _nearness(sum(game, _ZERO), sum(map(abs, game), _ZERO) / 15) for game in by_size[size]
        )
        total = usual_total([sum(game, _ZERO) for game in by_size[size]], size)
        scores["points"] += sum(
            _nearness(sum(game, _ZERO) - total, total / 20) for game in by_size[size]
        )
    kind = max(scores, key=scores.__getitem__, default="")
    return BalanceFit(kind, scores[kind] / games) if kind else BalanceFit()


def usual_total(sums: Sequence[Decimal], players: int) -> Decimal:
    """What a table's points should add up to, in the sheet's own unit."""
    commonest, count = Counter(sums).most_common(1)[0]
    for unit in UNITS.values():
        start = commonest * unit / players
        if count > max(1, len(sums) / 2) and 10_000 <= start < 1_000_000 and start % 1000 == 0:
            return commonest
    totals = (Decimal(players * start) / unit for start in _USUAL_STARTS for unit in UNITS.values())
    middle = median(sums)
    return min(totals, key=lambda total: abs(total - middle))


def roles_of(candidates: Sequence[Series]) -> dict[str, Series]:
    """The best series for each role, no two sharing a column."""
    chosen: dict[str, Series] = {}
    for role, merit in _MERITS.items():
        taken = {column for series in chosen.values() for column in series.columns}
        free = [series for series in candidates if taken.isdisjoint(series.columns)]
        if fitting := [series for series in free if merit(series, chosen)[0]]:
            chosen[role] = max(fitting, key=lambda series: merit(series, chosen))
    return chosen


def quality_of(chosen: dict[str, Series]) -> float:
    """How well the chosen figures add up. Clear headings alone score `GOOD_ENOUGH`."""
    figures = [chosen[role] for role in ("points", "result") if role in chosen]
    return max((max(each.fit.quality, GOOD_ENOUGH) for each in figures), default=0)


def _nearness(gap: Decimal, tolerance: Decimal) -> float:
    return 1 if not gap else 0.5 if abs(gap) <= tolerance else 0


def _adds_up(series: Series, kind: str) -> bool:
    return series.fit.kind == kind and series.fit.quality >= GOOD_ENOUGH


def _sizes(series: Series) -> list[Decimal]:
    return [abs(figure) for game in series.cells for figure in figures_of(game)] or [_ZERO]


def _is_full(series: Series) -> bool:
    """True if most games have 3 or 4 figures. Unreadable ones count, so they get reported."""
    counts = (len(figures_of(game)) or sum(map(has_digit, game)) for game in series.cells)
    return sum(count in (3, 4) for count in counts) > len(series.cells) / 2


def _as_points(series: Series, chosen: dict[str, Series]) -> tuple[float, ...]:
    is_said = series.heading == "points" and _is_full(series)
    is_zero, is_large = _adds_up(series, "zero"), median(_sizes(series)) >= 1000
    # Small figures that add up to zero are results, whatever they are called.
    from_start = is_zero and is_large and series.heading in ("points", "score", "")
    adds_up = _adds_up(series, "points")
    fits = adds_up or from_start or (is_said and not is_zero)
    return fits and series.heading not in _NOT_FIGURES, adds_up, series.fit.quality, is_said


def _as_place(series: Series, chosen: dict[str, Series]) -> tuple[float, ...]:
    return _adds_up(series, "place") and series.heading in ("place", ""), series.heading == "place"


def _as_marks(series: Series, chosen: dict[str, Series]) -> tuple[float, ...]:
    written = [cell for game in series.cells for cell in game if not is_blank(cell)]
    has_signs = any(number_in(cell) is None and figure_in(cell) for cell in written)
    # Uma of 10 or 20 is in pt, and already part of the result.
    is_said = series.heading == "marks" and median(_sizes(series)) < 7
    return (has_signs or is_said) and _is_full(series) and _adds_up(series, "zero"), has_signs


def _as_result(series: Series, chosen: dict[str, Series]) -> tuple[float, ...]:
    sizes = _sizes(series)
    is_said = series.heading in ("result", "score", "total") and _is_full(series)
    is_only_uma = len(sizes) > 16 and len(set(sizes)) <= 4
    is_unsaid = series.heading in ("", "name", "points") and not (
        is_only_uma and "points" in chosen
    )
    adds_up = _adds_up(series, "zero")
    fits = (is_said and (adds_up or series.heading == "result")) or (is_unsaid and adds_up)
    is_in_pt = median(sizes) < 300
    # Of the columns that lead from the points to the result, the last has the widest spread.
    spread = float(median(sizes)) if _follows_points(series, chosen) and not is_only_uma else 0
    is_money = not is_in_pt and median(size % 100 for size in sizes) > 0
    return fits and not is_money, adds_up, is_in_pt, spread, is_said, round(series.fit.quality, 1)


def _follows_points(series: Series, chosen: dict[str, Series]) -> bool:
    """True if the top in points usually has the best figure, unlike in a running total."""
    if "points" not in chosen:
        return False
    tops = [
        [max(range(len(game)), key=lambda at: figure_in(game[at]) or 0) for game in each.cells]
        for each in (chosen["points"], series)
    ]
    return sum(one == other for one, other in zip(*tops, strict=False)) > 0.8 * len(tops[0])


_NOT_FIGURES = ("other", "chips", "game", "table", "date", "place", "marks")
_MERITS = {"points": _as_points, "place": _as_place, "marks": _as_marks, "result": _as_result}
