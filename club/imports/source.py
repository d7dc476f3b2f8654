"""A whole file as games, before any rule or ledger is consulted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from django.utils.translation import gettext, gettext_noop

from club.base.text import error_message
from club.imports.cells import Cell, number_in, plain, text_of
from club.imports.choices import Choices, ImportProblem, ImportQuestion, Where
from club.imports.dating import GameDater
from club.imports.figures import Scale, game_of
from club.imports.files import read_file
from club.imports.layout import Layout
from club.imports.own_workbook import IS_COMPUTED, read_own
from club.imports.sheet import ImportedSheet, read_sheet, recognise
from club.imports.table_splitting import tables_in
from club.ledger.models import MAX_NOTE, MAX_TABLE
from scoring import Game, Refusal
from scoring.shapes import is_one_line

_SUMMARY = re.compile(
    r"集計|合計|通算|累計|順位|年間|summary|total|rank|standings|stat(?:s|istics)"
)


@dataclass(slots=True)
class SheetGame:
    where: Where
    names: list[str]
    game: Game
    day: date | None  # None until a question is answered
    time: int | None
    table: int | None
    note: str
    rule_name: str
    is_computed: bool


@dataclass
class Source:
    encoding: str
    sheets: list[ImportedSheet]
    date_order: str = ""
    games: list[SheetGame] = field(default_factory=list)  # oldest first
    problems: list[ImportProblem] = field(default_factory=list)
    questions: list[ImportQuestion] = field(default_factory=list)
    scales: dict[int, Scale] = field(default_factory=dict)  # by the sheet's position


def read_source(data: bytes, choices: Choices, start: int, day_ends_at: int) -> Source:
    """Reads a file's games. `start` is added to points that are counted from the start."""
    file = read_file(data, choices.encoding)
    sheets = read_own(file.grids) or [
        read_sheet(grid, _with_values(recognise(grid.rows), choices.values))
        for grid in tables_in(file.grids)
    ]
    leave_out_repeats(sheets)
    for at, layout in choices.layouts.items():
        if at < len(sheets):
            sheets[at] = read_sheet(sheets[at].grid, layout)
    for at, sheet in enumerate(sheets):
        sheet.is_used = bool(sheet.games) and choices.used.get(at, sheet.is_used)
    source = Source(file.encoding, sheets)
    calendar = GameDater([sheet for sheet in sheets if sheet.is_used], choices, day_ends_at)
    for at, sheet in enumerate(sheets):
        if sheet.is_used:
            source.scales[at] = Scale(sheet, choices.unit, start)
            source.games += _oldest_first(
                _games(sheet, source.scales[at], calendar, source.problems)
            )
    source.date_order, source.questions = calendar.order, list(calendar.questions.values())
    if file.is_doubtful:
        sentence = gettext(
            "The file's encoding is unclear. Choose the one that shows the names right."
        )
        source.questions.append(ImportQuestion("encoding", sentence))
    if not choices.values and any(_is_doubtful(source, at, choices) for at in source.scales):
        sentence = gettext(
            "The figures are large and add up to zero. They may be table points counted from "
            "the start, or results written as points."
        )
        source.questions.append(ImportQuestion("values", sentence))
    return source


def _is_doubtful(source: Source, position: int, choices: Choices) -> bool:
    layout = source.sheets[position].layout
    is_said = position in choices.layouts or (layout is not None and "result" in layout.roles)
    return bool(source.scales[position].offset) and not is_said


def check_has_games(source: Source) -> None:
    if not any(sheet.is_used for sheet in source.sheets):
        sentence = gettext_noop(
            "No games were found. A game needs three or four names, with points that add up to "
            "a table's total or results that add up to zero."
        )
        raise Refusal("no_games", sentence, field="file")


def _with_values(layout: Layout | None, values: str) -> Layout | None:
    if layout is None or not values or {"points", "result"} <= set(layout.roles):
        return layout
    meant = "points" if values == "points" else "result"
    return replace(
        layout,
        roles=tuple(meant if role in ("points", "result") else role for role in layout.roles),
    )


def _games(
    sheet: ImportedSheet, scale: Scale, calendar: GameDater, problems: list[ImportProblem]
) -> list[SheetGame]:
    games = []
    for raw in sheet.games:
        where = Where(sheet, raw.line)
        try:
            day, time = calendar.day_and_time(sheet, raw)
            names, game = game_of(raw, scale)
        except Refusal as refusal:
            problems.append(ImportProblem(where, error_message(refusal)))
            continue
        shared = raw.shared
        table = number_in(re.sub(r"\D+", "", plain(shared["table"]))) if "table" in shared else None
        note = "".join(filter(is_one_line, text_of(shared.get("note", ""))[:MAX_NOTE]))
        number = int(table) if table and table <= MAX_TABLE else None
        rule = text_of(shared.get("rule", ""))
        games.append(
            SheetGame(where, names, game, day, time, number, note, rule, IS_COMPUTED in shared)
        )
    return games


def _oldest_first(games: list[SheetGame]) -> list[SheetGame]:
    """Reverses a sheet that runs newest first: the ledger keeps a day's games as they come."""
    steps = [(b.day > a.day) - (b.day < a.day) for a, b in pairwise(games) if a.day and b.day]
    return games[::-1] if sum(steps) < 0 else games


def leave_out_repeats(sheets: Sequence[ImportedSheet]) -> None:
    found = [sheet for sheet in sheets if sheet.games]
    _leave_out_summaries(found)
    kept: dict[object, ImportedSheet] = {}
    # Where one sheet's results are worked out from another's points, the results stand.
    for sheet in sorted(found, key=lambda sheet: [not has for has in _figures(sheet)]):
        if sheet.is_used:
            first = kept.setdefault(_outline(sheet), sheet)
            # With no dates, the same people in the same order may well be another evening.
            sheet.is_used = first is sheet or not (
                _dates(sheet) or _figures(sheet) != _figures(first)
            )


def _leave_out_summaries(sheets: Sequence[ImportedSheet]) -> None:
    """Skips summary sheets by their names: four people's daily totals add up like games."""
    others = [sheet for sheet in sheets if not _SUMMARY.search(plain(sheet.grid.name))]
    covered = {date for sheet in others for date in _dates(sheet)}
    for sheet in sheets:
        if others and all(sheet is not other for other in others):
            sheet.is_used = not _dates(sheet) <= covered


def _dates(sheet: ImportedSheet) -> set[Cell]:
    return {game.shared["date"] for game in sheet.games if "date" in game.shared}


def _figures(sheet: ImportedSheet) -> list[bool]:
    return [bool(sheet.layout and role in sheet.layout.roles) for role in ("result", "points")]


def _outline(sheet: ImportedSheet) -> object:
    return sheet.title[1:3], *(
        (game.shared.get("date"), frozenset(player.get("name") for player in game.players))
        for game in sheet.games
    )
