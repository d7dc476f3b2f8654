"""What the games come to, over each span that a total may cover."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, chain, combinations, groupby, product
from typing import NamedTuple

from club.imports.accounting.standings import StatedTotals
from club.imports.cells import Cell, figure_in, name_key, plain, text_of
from club.imports.choices import Area
from club.imports.dates import caption_date, date_in_column, date_in_tab
from club.imports.sheet import Sheet
from club.imports.table import Cells, RawGame, Table
from scoring.figures import POINTS_PER_PT

Span = Sequence[tuple[int, int]]  # runs of games, each from an index up to another
Measure = Callable[[RawGame, Cells], float]
NEAR = 0.051


def written(*roles: str) -> Measure:
    return lambda _raw, player: sum(float(figure_in(player.get(role, "")) or 0) for role in roles)


def settled(part: int, unit: float) -> Measure:
    return lambda raw, player: (
        raw.settled.get(player.name, (0,) * 5)[part] / unit if raw.settled else 0
    )


RESULT = written("result", "uma", "bonus")
# What a total may be the sum of.
MEASURES: dict[str, Measure] = {
    "result": RESULT,
    "settled": settled(0, POINTS_PER_PT),
    **{role: written(role) for role in ("points", "marks", "uma", "chips")},
    "score": written("result"),
    "settled in points": settled(0, 1),
    **{f"from the start in {unit}": settled(1, unit) for unit in (1, 100, POINTS_PER_PT)},
    "settled marks": settled(2, 10),
    "games": lambda _raw, _player: 1,
}


class TotalCheck(NamedTuple):
    """A figure that stands in the file, beside what the games come to."""

    who: str
    cell: Area
    stated: float
    found: float
    agrees: bool
    is_overall: bool  # it covers every game, and is of results or points


@dataclass
class _Extra:
    """A line such as a carry-over, which a total may or may not include."""

    game: int  # the index of the game that it goes with
    label: str
    kind: str
    figures: dict[Hashable, float]


class GameSums:
    """Sums over any span of the file's games, by measure and person."""

    def __init__(
        self,
        tables: Sequence[Table],
        totals: Sequence[StatedTotals],
        identify: Callable[[str], Hashable],
    ) -> None:
        self.tables, self.identify = [each for each in tables if each.games], cache(identify)
        self.games = [(table, raw) for table in self.tables if totals for raw in table.games]
        starts = accumulate((len(each.games) for each in self.tables), initial=0)
        self.starts = dict(zip(self.tables, starts, strict=False))
        self.lines = {table: [raw.line for raw in table.games] for table in self.tables if totals}
        self.stops: dict[Table | None, list[int]] = defaultdict(list)  # where totals stand
        for each in totals:
            if each.table in self.starts and each.table:
                self.stops[each.table].append(self._index(each.table, each.line))
        self.by_seat = any(
            isinstance(figure.who, int) for each in totals for figure in each.figures
        )
        self._running = cache(self._run)

    def _index(self, table: Table, line: int) -> int:
        return self.starts[table] + bisect_left(self.lines[table], line)

    def check(self, totals: StatedTotals) -> list[TotalCheck]:
        stated = [figure.value for figure in totals.figures]
        people = [
            (totals.table, each.who) if isinstance(each.who, int) else self.identify(each.who)
            for each in totals.figures
        ]
        near = 0.501 if all(value % 1 == 0 for value in stated) else NEAR  # They may be rounded.
        best = ((len(stated) + 1, 0.0), stated, False)
        for span, measure, found in self._readings(totals, people):
            gaps = [abs(a - b) for a, b in zip(stated, found, strict=True)]
            misfit = (sum(gap > near for gap in gaps), sum(gaps) if any(found) else 1e18)
            if misfit < best[0]:
                is_overall = sum(b - a for a, b in span) == len(self.games)
                best = misfit, found, is_overall and measure in ("result", "settled", "points")
            if not misfit[0]:
                break
        return [
            TotalCheck(
                figure.who if isinstance(figure.who, str) else "",
                totals.sheet.address(*figure.cells[0]),
                figure.value,
                found,
                abs(figure.value - found) <= near,
                best[2],
            )
            for figure, found in zip(totals.figures, best[1], strict=True)
        ]

    def _readings(
        self, totals: StatedTotals, people: Sequence[Hashable]
    ) -> Iterator[tuple[Span, str, list[float]]]:
        measures = {"count": ["games"], "statistic": ["result", "settled"]}
        spans = {tuple(span): 0 for span in self._spans(totals) if any(a < b for a, b in span)}
        stated = [each.value for each in totals.figures]
        for measure, span in product(measures.get(totals.kind, MEASURES), spans):
            found = [self._sum(measure, person, span) for person in people]
            for sums in chain([found], self._extras(span, people, stated, found)):
                yield span, measure, sums

    def _extras(
        self,
        span: Span,
        people: Sequence[Hashable],
        stated: Sequence[float],
        found: Sequence[float],
    ) -> Iterator[list[float]]:
        """The sums with each choice of the lines that are no games, and with chips at any rate."""
        within = [each for each in self.extras if any(a <= each.game < b for a, b in span)]
        by_label: dict[str, list[float]] = {}
        for each in within:
            if each.kind != "carry" or each.game == span[0][0]:
                sums = by_label.get(each.label, [0.0] * len(people))
                by_label[each.label] = [
                    a + each.figures.get(who, 0) for a, who in zip(sums, people, strict=True)
                ]
        choices = [
            chosen for count in range(4) for chosen in combinations(list(by_label)[:6], count)
        ]
        for chosen in [*choices, tuple(by_label)] if by_label else ():
            sums = [
                sum(column)
                for column in zip(found, *map(by_label.__getitem__, chosen), strict=True)
            ]
            yield sums
            for label in {each.label for each in within if each.kind == "chips"} - set(chosen):
                yield from _with_chips(sums, by_label[label], stated)

    @cached_property
    def extras(self) -> list[_Extra]:
        found = []
        for table in self.tables:
            for kind, label, raw, _taken in table.others:
                if kind in ("carry", "chips", "bonus", "uma"):
                    at = max(self._index(table, raw.line) - (kind != "carry"), self.starts[table])
                    figures = {self.identify(each.name): float(each.score) for each in raw.players}
                    found.append(_Extra(at, plain(label), kind, figures))
        return found

    def _sum(self, measure: str, person: Hashable, span: Span) -> float:
        games, sums = self._running(MEASURES[measure]).get(person, ((), [0.0]))
        return sum(sums[bisect_left(games, b)] - sums[bisect_left(games, a)] for a, b in span)

    def _run(self, measure: Measure) -> dict[Hashable, tuple[list[int], list[float]]]:
        found: dict[Hashable, tuple[list[int], list[float]]] = defaultdict(lambda: ([], [0.0]))
        for at, (table, raw) in enumerate(self.games):
            for player in raw.players:
                value = measure(raw, player)
                seats = (
                    [(table, column) for column in player.columns.values()] if self.by_seat else ()
                )
                for games, sums in map(found.__getitem__, (self.identify(player.name), *seats)):
                    games.append(at)
                    sums.append(sums[-1] + value)
        return found

    def _spans(self, totals: StatedTotals) -> Iterator[Span]:
        """The spans that it may cover. Of those that fit equally badly, the first is reported."""
        own, everything = self.periods.get(totals.sheet, []), [(0, len(self.games))]
        named = self._named(totals.label)
        if totals.table in self.starts and totals.table:
            yield from self._near(
                totals.table, self._index(totals.table, totals.line), is_line=True
            )
        yield from (*named, own, everything)
        if own:  # Its sheet and those before it, whichever way they run.
            yield from ([(0, own[-1][1])], [(own[0][0], len(self.games))])
        row = totals.figures[0].cells[0][0]
        for table in self.tables if not totals.table and own else ():
            if (
                table.sheet is totals.sheet
                and not table.is_turned
                and -3 < row - table.top < len(table.rows) + 30
            ):
                yield from self._near(table, self._index(table, row - table.top), is_line=False)
        if not named and (totals.kind in ("", "period") or (not own and len(totals.siblings) > 2)):
            yield from list(self.periods.values())[:400]

    def _near(self, table: Table, at: int, *, is_line: bool) -> Iterator[Span]:
        """Since the totals, header, day or month above. For totals at the top, the whole."""
        first, stops = self.starts[table], self.stops[table]
        last = first + len(table.games)
        earlier = stops[: bisect_left(stops, at)]
        if at > first:
            yield from (
                [(start, at)] for start in [earlier[-1] if earlier else first, first, *earlier[-8:]]
            )
            yield from ([(start, at)] for start in (0, self.periods[table.sheet][0][0]))
        for index in {max(at - 1, first), min(at, last - 1)}:
            for key in _periods_of(*self.games[index])[2:]:
                span = self.periods[key]
                is_above = span[0][0] < at
                yield [(a, min(b, at)) for a, b in span if a < at] if is_above and is_line else span
        yield [(first, last)]

    def _named(self, label: Cell) -> list[Span]:
        """The days, months or sheets that the label may name."""
        text = text_of(label)
        written = date_in_column(caption_date(text) or "") or date_in_tab(text)
        month, day = written.unordered[-2:] or (written.month, written.day)
        keys: list[Hashable] = [
            key
            for key in self.periods
            if isinstance(key, Sheet) and key.tab and name_key(key.tab) in name_key(text)
        ]
        if month:
            keys += [
                key
                for key in self.periods
                if isinstance(key, tuple)
                and key[1:] in ((month, day), (day, month), (month,) * (not day))
            ]
        return [self.periods[key] for key in keys]

    @cached_property
    def periods(self) -> dict[Hashable, list[tuple[int, int]]]:
        found: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
        start = 0
        for keys, run in groupby(self.games, lambda game: _periods_of(*game)):
            stop = start + sum(1 for _game in run)
            for key in keys:
                joins = found[key] and found[key][-1][1] == start
                found[key].append((found[key].pop()[0] if joins else start, stop))
            start = stop
        return dict(found)


def _with_chips(
    sums: list[float], chips: list[float], stated: Sequence[float]
) -> Iterator[list[float]]:
    """Yields the sums with the chips added, if one price for a chip makes them the stated ones."""
    rates = ((a - b) / count for a, b, count in zip(stated, sums, chips, strict=True) if count)
    rate = next(rates, 0)
    priced = [total + rate * count for total, count in zip(sums, chips, strict=True)]
    if rate > 0 and all(abs(a - b) < NEAR for a, b in zip(stated, priced, strict=True)):
        yield priced


def _periods_of(table: Table, raw: RawGame) -> tuple[Hashable, ...]:
    day = raw.day.timetuple()[:3] if raw.day else ()
    return table.sheet, day[:1], frozenset((table, raw.block)), day, day[:2]
