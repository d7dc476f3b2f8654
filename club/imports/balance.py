"""Telling what a column's figures are by what they add up to: a table's total, or zero."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, islice
from statistics import median
from typing import NamedTuple

from club.imports.cells import ZERO, Cell, figure_in, has_digit, is_blank, number_in
from club.imports.shapes.layout import SCORES, UNSURE_UMA, WORKING

UNITS = {"points": 1, "hundreds": 100, "thousands": 1000}
_USUAL_STARTS = (20_000, 25_000, 26_000, 27_000, 30_000, 35_000, 40_000, 45_000, 50_000, 100_000)
GOOD_ENOUGH = 0.4
PLACES_ONLY = 0.2  # the quality of a reading with no scores, so that any with scores does better
_MOST_IN_A_ROW = 24  # players whose figures are split into tables by their sums

Cells = Sequence[Sequence[Cell]]  # one kind of figure: for each game, a cell for each player


class BalanceFit(NamedTuple):
    kind: str = ""  # points, zero or place
    quality: float = 0  # 1 where every game adds up
    has_several_tables: bool = False  # in one row


class Series(NamedTuple):
    """Columns that hold one kind of figure."""

    columns: tuple[int, ...]
    heading: str  # its kind
    cells: Cells
    fit: BalanceFit


@dataclass
class Figures:
    """The series that was chosen for each role, and those that only follow from them."""

    roles: dict[str, Series] = field(default_factory=dict)
    working: list[Series] = field(default_factory=list)

    @property
    def by_column(self) -> dict[int, str]:
        named = [*((WORKING, series) for series in self.working), *self.roles.items()]
        return {column: role for role, series in named for column in series.columns}

    @property
    def has_scores(self) -> bool:
        return not self.roles.keys().isdisjoint(SCORES)

    @property
    def has_several_tables(self) -> bool:
        return any(series.fit.has_several_tables for series in self.roles.values())

    @property
    def quality(self) -> float:
        """How well the figures add up. Clear headings alone score `GOOD_ENOUGH`."""
        if not self.has_scores and "place" in self.roles:
            return PLACES_ONLY * (self.roles["place"].fit.quality > 0.7)
        scores = [self.roles[role] for role in SCORES if role in self.roles]
        return max((max(each.fit.quality, GOOD_ENOUGH) for each in scores), default=0)

    def free(self, candidates: Sequence[Series]) -> list[Series]:
        taken = self.by_column.keys()
        return [series for series in candidates if taken.isdisjoint(series.columns)]


def figures_of(cells: Sequence[Cell]) -> list[Decimal]:
    """A game's numbers. With more than four, zeros are dropped as players who sat out."""
    figures = [figure for cell in cells if (figure := figure_in(cell)) is not None]
    return [figure for figure in figures if figure] if len(figures) > 4 else figures


def splits_of(figures: Sequence[Decimal]) -> list[list[tuple[int, ...]]]:
    """The first two ways to part one row's figures into tables that each add up."""
    for size in (4, 3):
        if len(figures) % size == 0 and len(figures) <= _MOST_IN_A_ROW:
            tenths = [round(figure * 10) for figure in figures]
            total, rest = divmod(sum(tenths) * size, len(figures))
            ways = _splits(tenths, tuple(range(len(figures))), size, total)
            if not rest and (found := list(islice(ways, 2))):
                return found
    return []


def _splits(
    figures: Sequence[int], left: tuple[int, ...], size: int, total: int
) -> Iterator[list[tuple[int, ...]]]:
    if not left:
        yield []
    for others in combinations(left[1:], size - 1):
        if figures[left[0]] + sum(figures[at] for at in others) == total:
            rest = tuple(at for at in left[1:] if at not in others)
            yield from ([(left[0], *others), *more] for more in _splits(figures, rest, size, total))


def fit_of(cells: Cells) -> BalanceFit:
    by_size, games, several = defaultdict(list), 0, 0
    for game in cells:
        if any(figures := figures_of(game)):
            ways = splits_of(figures) if len(figures) > 5 and len(set(figures)) > 4 else []
            table = [figures[at] for at in ways[0][0]] if ways else figures
            by_size[len(table)].append(table)
            games, several = games + 1, several + bool(ways)
    scores: defaultdict[str, float] = defaultdict(float)
    for size in by_size.keys() & {3, 4}:
        scores["place"] += sum(map(are_places, by_size[size]))
        scores["zero"] += sum(
            _nearness(sum(game, ZERO), sum(map(abs, game), ZERO) / 15) for game in by_size[size]
        )
        total = usual_total([sum(game, ZERO) for game in by_size[size]], size)
        scores["points"] += sum(
            _nearness(sum(game, ZERO) - total, total / 20) for game in by_size[size]
        )
    kind = max(scores, key=scores.__getitem__, default="")
    return BalanceFit(kind, scores[kind] / games, 2 * several > games) if kind else BalanceFit()


def are_places(figures: Sequence[Decimal]) -> bool:
    """True for 2 1 4 3, and for shared places as 1 1 3 4 or 1 2.5 2.5 4."""
    best_first = sorted(figures)
    is_ranked = all(best_first.index(each) + 1 == each for each in figures)
    is_averaged = 2 * sum(figures) == len(figures) * (len(figures) + 1) and best_first[0] >= 1
    return (is_ranked or is_averaged) and best_first[0] != best_first[-1]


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


def roles_of(candidates: Sequence[Series], people: Cells | None = None) -> Figures:
    """The best series for each role, no two sharing a column.

    `people` says whose each cell is, unless a person is always in the same position.
    """
    chosen = Figures()
    scores = [each for each in candidates if each.fit.kind in ("zero", "points")]
    best = max((each.fit.quality for each in scores), default=0)
    scores = [each for each in scores if each.fit.quality > max(best - 0.2, 0.5)]
    for series in candidates:
        is_whole = people is None or len(series.columns) == 1 or series in scores
        is_likely = series.heading in _HEADS_RUNNING or (series.heading in _ANY_SCORE and is_whole)
        others = [each for each in scores if set(each.columns).isdisjoint(series.columns)]
        if is_likely and others and _is_running(series, others, people):
            chosen.roles.setdefault("running", series)
    for role, merit in _MERITS.items():
        if fitting := [each for each in chosen.free(candidates) if merit(each, chosen.roles)[0]]:
            chosen.roles[role] = max(fitting, key=lambda series: merit(series, chosen.roles))
    _choose_uma(chosen, candidates)
    main = chosen.roles.get("points") or chosen.roles.get("result")
    for series in sorted(candidates, key=lambda each: not each.heading) if main else ():
        if main and chosen.free([series]) and _is_working(series, main, chosen.roles):
            chosen.working.append(series)
    return chosen


def _choose_uma(chosen: Figures, candidates: Sequence[Series]) -> None:
    """Finds uma in pt, unless the results hold it. If that is unclear, it is left to be asked."""
    free, roles = chosen.free(candidates), chosen.roles
    uma = next((each for each in free if each.heading == "marks" and _is_full(each)), None)
    if uma is None and "result" in roles and "points" not in roles:
        uma = next((each for each in free if _is_like_uma(each, roles["result"])), None)
    if uma is None or "marks" in roles:
        return
    if "result" not in roles:
        if parts := _parts_of_result(chosen, free, uma):
            roles.pop("points", None)
        roles |= parts or ({"uma": uma} if "points" in roles else {})
    elif roles["result"].heading != "total":
        result = roles["result"]
        is_held = _agreement(_added(result, uma, -1), result.cells) > 0.9
        is_last = result.columns[0] > uma.columns[0]
        if not is_held and not (is_last and result.heading == "result"):
            roles["uma"] = uma
        elif is_last or len(result.cells) >= (4 if result.heading == "result" else 12):
            chosen.working.append(uma)
        else:
            roles[UNSURE_UMA] = uma
    else:
        chosen.working.append(uma)


def _parts_of_result(chosen: Figures, free: Sequence[Series], uma: Series) -> dict[str, Series]:
    """A score counted from the return points adds up only with the oka, in the uma or beside it."""
    scores = [each for each in free if each.heading in ("score", "points", "")]
    if points := chosen.roles.get("points"):
        scores = [] if points.fit.quality > 0.5 else [points]
    for series in scores:
        with_uma = series._replace(cells=_added(series, uma, 1))
        for oka in (None, *(each for each in free if each.heading == "bonus")):
            fit = fit_of(_added(with_uma, oka, 1) if oka else with_uma.cells)
            if fit.kind == "zero" and fit.quality > 0.5:
                parts = {"result": series._replace(fit=fit), "uma": uma}
                return parts | ({"bonus": oka} if oka else {})
    return {}


def _is_like_uma(series: Series, result: Series) -> bool:
    """True if the same gains and losses go round by place, whatever the column is called."""
    games = Counter(tuple(sorted(figures_of(game))) for game in series.cells)
    usual, count = games.most_common(1)[0]
    is_fixed = count > max(1, len(series.cells) / 2) and len(usual) > 2 and usual[0] <= -5
    return is_fixed and _agreement(series.cells, result.cells) > 0.9


def _added(one: Series, other: Series, sign: int) -> list[list[Cell]]:
    return [
        [
            "" if is_blank(a) else float((figure_in(a) or 0) + sign * (figure_in(b) or 0))
            for a, b in zip(*pair, strict=False)
        ]
        for pair in zip(one.cells, other.cells, strict=True)
    ]


def _is_working(series: Series, main: Series, roles: dict[str, Series]) -> bool:
    """True for a step on the way from the points to the result, which says nothing new."""
    if series.heading == "bonus":  # It is in a result that comes after it, or the rule pays it.
        return "result" not in roles or roles["result"].columns[0] > series.columns[0]
    if series.heading not in (*_ANY_SCORE, "total", "place") or not _is_full(series):
        return False
    upside_down = [[-float(figure_in(cell) or 0) for cell in game] for game in series.cells]
    return max(_agreement(cells, main.cells) for cells in (series.cells, upside_down)) > 0.7


def in_same_order(one: Sequence[Cell], other: Sequence[Cell]) -> bool:
    """True if both figures vary, and nobody is ahead in one and behind in the other."""
    pairs = [
        (a, b)
        for a, b in zip(map(figure_in, one), map(figure_in, other), strict=False)
        if a is not None and b is not None
    ]
    pairs = [pair for pair in pairs if pair[1]] if len(pairs) > 4 else pairs
    products = [(a - c) * (b - d) for (a, b), (c, d) in combinations(pairs[:4], 2)]
    return any(products) and min(products) >= 0


def _agreement(one: Cells, other: Cells) -> float:
    """The share of games in which both put the players in the same order."""
    return sum(map(in_same_order, one, other)) / max(len(other), 1)


def _is_running(series: Series, others: Sequence[Series], people: Cells | None) -> bool:
    """True if its steps from game to game, and not its figures, follow another series."""
    last: dict[Cell, Decimal] = {}
    steps: list[list[Cell]] = []
    for at, game in enumerate(series.cells):
        steps.append([])
        for who, figure in zip(
            people[at] if people else range(len(game)), map(figure_in, game), strict=False
        ):
            steps[-1].append("" if figure is None else float(figure - last.get(who, 0)))
            last |= {} if figure is None else {who: figure}

    # The first game may follow a carry-over, and each evening may begin at zero.
    later = len(steps) - 1
    follows_any = any(_agreement(series.cells, other.cells) > 0.9 for other in others)
    for other in others:
        games = list(zip(steps, series.cells, other.cells, strict=True))[1:]
        for fits, least in (
            (_are_equal, 1),
            (in_same_order, 1 if series.heading in _HEADS_RUNNING else 3),
        ):
            found = [(fits(_restarted(*game), game[2]), fits(*game[1:])) for game in games]
            only_steps = sum(step and not own for step, own in found)
            is_told = fits is _are_equal or not follows_any
            if is_told and only_steps >= least and sum(map(any, found)) >= 0.7 * later:
                return True
    return False


def _restarted(steps: Sequence[Cell], own: Sequence[Cell], theirs: Sequence[Cell]) -> list[Cell]:
    """The steps, but for those whose total began afresh with this game."""
    cells = zip(steps, own, theirs, strict=False)
    return [ours if figure_in(ours) == figure_in(other) else step for step, ours, other in cells]


def _are_equal(one: Sequence[Cell], other: Sequence[Cell]) -> bool:
    return all(figure_in(b) in (None, figure_in(a)) for a, b in zip(one, other, strict=False))


def _nearness(gap: Decimal, tolerance: Decimal) -> float:
    return 1 if not gap else 0.5 if abs(gap) <= tolerance else 0


def _adds_up(series: Series, kind: str) -> bool:
    return series.fit.kind == kind and series.fit.quality >= GOOD_ENOUGH


def _sizes(series: Series) -> list[Decimal]:
    return [abs(figure) for game in series.cells for figure in figures_of(game)] or [ZERO]


def _is_full(series: Series) -> bool:
    """True if most games have 3 or 4 figures. Unreadable ones count, so they get reported."""
    counts = (len(figures_of(game)) or sum(map(has_digit, game)) for game in series.cells)
    return (
        series.fit.has_several_tables
        or sum(each in (3, 4) for each in counts) > len(series.cells) / 2
    )


def _as_points(series: Series, chosen: dict[str, Series]) -> tuple[float, ...]:
    is_said = series.heading == "points" and _is_full(series)
    is_zero, is_large = _adds_up(series, "zero"), median(_sizes(series)) >= 1000
    # Small figures that add up to zero are results, whatever they are called.
    from_start = is_zero and is_large and series.heading in ("points", "score", "")
    adds_up = _adds_up(series, "points")
    is_held = is_said and sum(sum(figures_of(game)) for game in series.cells) > 0
    fits = adds_up or from_start or (is_held and not is_zero)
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
    headings = ("result", "score", "total", *["marks"] * (len(set(sizes)) > 8))
    is_said = series.heading in headings and _is_full(series)
    is_only_uma = len(sizes) > 16 and len(set(sizes)) <= 4
    is_unsaid = series.heading in ("", "name", "points") and not (
        is_only_uma and "points" in chosen
    )
    adds_up = _adds_up(series, "zero")
    fits = (is_said and (adds_up or series.heading == "result")) or (is_unsaid and adds_up)
    is_in_pt = median(sizes) < 300
    # Of the columns that lead from the points to the result, the last has the widest spread.
    is_last = (
        _follows_points(series, chosen)
        if "points" in chosen
        else series.heading in ("total", "result")
    )
    spread = float(median(sizes)) if is_last and not is_only_uma else 0
    is_money = not is_in_pt and median(size % 100 for size in sizes) > 0
    return fits and not is_money, adds_up, is_in_pt, spread, is_said, round(series.fit.quality, 1)


def _follows_points(series: Series, chosen: dict[str, Series]) -> bool:
    """True if the top in points usually has the best figure."""
    tops = [
        [max(range(len(game)), key=lambda at: figure_in(game[at]) or 0) for game in each.cells]
        for each in (chosen["points"], series)
    ]
    return sum(one == other for one, other in zip(*tops, strict=False)) > 0.8 * len(tops[0])


_HEADS_RUNNING = ("total", "other")
_ANY_SCORE = ("", "name", "points", "result", "score")
_NOT_FIGURES = ("other", "chips", "game", "table", "date", "place", "marks", "bonus", "detail")
_MERITS = {"points": _as_points, "place": _as_place, "marks": _as_marks, "result": _as_result}
