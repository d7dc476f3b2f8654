"""Tables that only repeat the games of others: copies, summaries, and results from points."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from club.imports.balance import in_same_order
from club.imports.cells import plain
from club.imports.choices import ImportQuestion
from club.imports.dates import date_in_column
from club.imports.sheet import Use
from club.imports.table import OtherLine, RawGame, Table

Scores = frozenset[tuple[str, Decimal]]
_SUMMARY = re.compile(
    r"集計|合計|通算|累計|順位|年間|推移|グラフ|統計|summary|total|rank|standings|stat(?:s|istics)|chart"
)
_CONTEST = re.compile(r"戦|杯|大会|リーグ|cup|league")
_MOST_RUNNING = 12  # members whose running totals are looked for


def is_summary(name: str) -> bool:
    return bool(_SUMMARY.search(plain(name))) and not _CONTEST.search(
        plain(name).replace("対戦", "")
    )


def leave_out_repeats(tables: Sequence[Table]) -> list[ImportQuestion]:
    """Takes the games from tables that repeat others, and asks where a table only may."""
    tables = [table for table in tables if table.games]
    if len(tables) < 2:
        return []
    questions, sums = [], _sums_of(tables)
    for table in tables:
        found = [sums.get(_scores(raw), set()) - {table} for raw in table.games]
        are_games_left = any(other.games for others in found for other in others)
        if 2 * sum(map(bool, found)) >= len(found) and are_games_left and not table.is_called_games:
            # Running totals begin with the first game itself.
            firsts = {_scores(each.games[0]) for each in tables if each.games and each is not table}
            is_first = bool(found[0]) or _scores(table.games[0]) in firsts
            _as_totals(table, [is_first, *map(bool, found[1:])])
    kept: list[Table] = []
    seen: dict[object, Table] = {}
    for table in sorted((each for each in tables if each.games), key=_precedence):
        if doubt := _compare(table, kept, seen):
            sentence = _(
                "The figures in %(cells)s may repeat those in %(other)s. Are they more games?"
            )
            sentence %= {"cells": table.area, "other": doubt.area}
            area = table.area._replace(rows=range(table.top, table.area.rows.stop))
            questions.append(ImportQuestion.about(area, sentence, "games", "ignore"))
        kept += [table] if table.games else []
    return questions


def _precedence(table: Table) -> tuple[object, ...]:
    """Where one table's results are worked out from another's points, the results stand."""
    lacks = [role not in table.layout.roles for role in ("result", "points")]
    return is_summary(table.sheet.tab), *lacks, -len(table.games)


def _scores(raw: RawGame) -> Scores:
    return frozenset((each.name, each.score) for each in raw.players if each.score)


def _day(table: Table, raw: RawGame) -> tuple[int, ...]:
    written = date_in_column(raw.shared["date"]) if "date" in raw.shared else table.title
    if not written or not (written.day or written.unordered):
        return ()
    return written.unordered[-2:] or (written.month or table.title.month or 0, written.day or 0)


def _sums_of(tables: Sequence[Table]) -> dict[Scores, set[Table]]:
    """The totals of each day, month and table, and those after each game, with whose they are."""
    found: dict[Scores, set[Table]] = defaultdict(set)
    for table in tables:
        runs: dict[object, dict[str, Decimal]] = defaultdict(dict)
        counts: dict[object, int] = defaultdict(int)
        for raw in table.games:
            day = _day(table, raw)
            for key in {day, day[:1], ()}:
                counts[key] += 1
                for each in raw.players:
                    runs[key][each.name] = runs[key].get(each.name, 0) + each.score
            if counts[()] > 1 and len(runs[()]) <= _MOST_RUNNING:
                found[frozenset(pair for pair in runs[()].items() if pair[1])].add(table)
        for period, sums in runs.items():
            if counts[period] > 1:
                found[frozenset(pair for pair in sums.items() if pair[1])].add(table)
    found.pop(frozenset(), None)
    return found


def _as_totals(table: Table, are_sums: Sequence[bool]) -> None:
    for raw, is_sum in zip(table.games, are_sums, strict=True):
        if is_sum:
            table.mark(raw, Use.DERIVED)
            table.sheet.mark(table.cells_of(raw, ("points", "result")), Use.AGREES)
        else:
            table.others.append(OtherLine("period", "", raw))
    table.games = []


def _compare(table: Table, kept: Sequence[Table], seen: dict[object, Table]) -> Table | None:
    """Leaves out what `kept` already has. Returns a table of which the rest may be a copy."""
    keys = [(_day(table, raw), _scores(raw)) for raw in table.games]
    copies = [seen.get(key) if key[1] else None for key in keys]
    is_said = table.is_called_games
    other = next(filter(None, copies), None) or next(_alike(table, kept), None)
    if other and not any(copies) and not is_said:
        if _precedence(table)[1:3] == _precedence(other)[1:3]:
            return other
        copies = [other] * len(keys)
    elif kept and not other and is_summary(table.sheet.tab) and not is_summary(kept[0].sheet.tab):
        days = {_day(each, raw) for each in kept for raw in each.games}
        other = kept[0] if {day for day, _scores in keys} <= days | {()} else None
    for raw, copy in zip(table.games, copies, strict=True):
        if copy:
            table.mark(raw, Use.LEFT_OUT)
    table.copies = sum(map(bool, copies))
    table.games = [raw for raw, copy in zip(table.games, copies, strict=True) if not copy]
    table.others = table.others if table.games else _left_out(table)
    seen |= {key: table for key, copy in zip(keys, copies, strict=True) if not copy}
    return other if table.games and not is_said else None


def _left_out(table: Table) -> list[OtherLine]:
    for line in table.others:
        table.mark(line.raw, Use.LEFT_OUT)
    return []


def _alike(table: Table, kept: Sequence[Table]) -> Iterator[Table]:
    """Tables with the same days and people, who finish in the same order, game for game."""
    for other in (each for each in kept if len(each.games) == len(table.games)):
        pairs = list(zip(table.games, other.games, strict=True))
        is_same_kind = _precedence(table)[1:3] == _precedence(other)[1:3]
        if all(_is_alike(table, other, *pair) for pair in pairs) and len(pairs) > is_same_kind:
            orders = sum(in_same_order(*map(_by_name, pair)) for pair in pairs)
            if orders > 0.7 * len(pairs):
                yield other


def _is_alike(table: Table, other: Table, ours: RawGame, theirs: RawGame) -> bool:
    days = {_day(table, ours), _day(other, theirs)} - {()}
    return len(days) < 2 and {each.name for each in ours.players} == {
        each.name for each in theirs.players
    }


def _by_name(raw: RawGame) -> list[float]:
    return [
        float(each.score or -each.place) for each in sorted(raw.players, key=lambda each: each.name)
    ]
