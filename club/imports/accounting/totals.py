"""Comparing the file's own totals with its games.

A total is not told which games it covers. It agrees if all of its figures are the sums over one
of the spans that its place suggests, such as the evening above it or the whole sheet.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence

from club.imports.accounting.standings import StatedTotals
from club.imports.accounting.sums import MEASURES, NEAR, RESULT, GameSums, TotalCheck, settled
from club.imports.cells import figure_in
from club.imports.sheet import Use
from club.imports.table import Cells, Settled, Table
from scoring import Game, Settlement
from scoring.figures import POINTS_PER_PT


def compare_totals(
    totals: Sequence[StatedTotals], tables: Sequence[Table], identify: Callable[[str], Hashable]
) -> list[TotalCheck]:
    """Marks each total as agreeing or not. One with no label that agrees with nothing is opened."""
    sums, checks = GameSums(tables, totals, identify), []
    totals = totals if sums.games else []
    results = {id(each): sums.check(each) for each in totals}
    agreeing = {key for key, found in results.items() if all(each.agrees for each in found)}
    for each in totals:
        found = results[id(each)]
        right = sum(check.agrees and bool(check.stated) for check in found)
        must_agree = each.kind != "statistic" if each.kind else 2 * right >= len(found)
        if id(each) in agreeing or must_agree:
            checks += found
            for figure, check in zip(each.figures, found, strict=True):
                each.sheet.mark(figure.cells, Use.AGREES if check.agrees else Use.DIFFERS)
        elif each.kind or any(id(other) in agreeing for other in each.siblings):
            each.mark(Use.DERIVED)
        else:
            each.mark(Use.OPEN)
    for table in tables:
        roles = table.layout.roles
        checks += _running_totals(table) if "running" in roles else []
        checks += _umas(table) if "uma" in roles and "result" not in roles else []
    return checks


def settled_figures(
    names: Sequence[str], game: Game, settlement: Settlement, start: int
) -> Settled:
    """What a sheet's totals may add up for each player, in points: see `MEASURES` and `_umas`."""
    none = [0] * len(names)
    uma, oka = (settlement.points_moved.get(kind, none) for kind in ("uma", "oka"))
    above_start = [held - start for held in game.points] if game.points else none
    figures = zip(settlement.results, above_start, settlement.marks, uma, oka, strict=True)
    return dict(zip(names, figures, strict=True))


def _umas(table: Table) -> Iterator[TotalCheck]:
    """Beside points with no results, yields uma that is not the rule's, with or without oka."""
    for raw in table.games:
        for player in (each for each in raw.players if raw.settled and "uma" in each):
            uma, oka = (settled(at, POINTS_PER_PT)(raw, player) for at in (3, 4))
            fitting = [each * unit for unit in (1, POINTS_PER_PT) for each in (uma, uma + oka)]
            yield from _differing(table, player, "uma", fitting)


def _running_totals(table: Table) -> Iterator[TotalCheck]:
    """Yields those that are neither the one before plus the game, nor a fresh start."""
    last: dict[str, float] = {}
    others = {other.raw for other in table.others}
    for raw in sorted([*table.games, *others], key=lambda raw: raw.line):
        for player in raw.players:
            before = last.pop(player.name, None)
            if (stated := figure_in(player.get("running", ""))) is None:
                continue
            last[player.name] = float(stated)
            if raw in others:
                continue
            steps = [
                step for each in MEASURES.values() if (step := each(raw, player)) not in (0, 1)
            ]
            fitting = [a + b for a in (before or 0, 0) for b in (*steps, RESULT(raw, player))]
            differing = _differing(table, player, "running", fitting)
            if before is not None:
                yield from differing
            elif differing:  # It may follow a carry-over that the sheet doesn't show.
                table.sheet.mark(table.origins_of(player, "running"), Use.DERIVED)


def _differing(table: Table, player: Cells, role: str, fitting: list[float]) -> list[TotalCheck]:
    """Marks a player's figure by whether it is one of `fitting`. The first is the one to report."""
    stated, cells = float(figure_in(player[role]) or 0), list(table.origins_of(player, role))
    agrees = any(abs(stated - each) < NEAR for each in fitting)
    table.sheet.mark(cells, Use.AGREES if agrees else Use.DIFFERS)
    cell = table.sheet.address(*cells[0])
    return [] if agrees else [TotalCheck(player.name, cell, stated, fitting[0], False, False)]
