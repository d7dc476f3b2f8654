"""A whole file as games, before any rule or ledger is consulted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from django.utils.translation import gettext_noop

from club.base.text import say
from club.ledger.models import MAX_NOTE, MAX_TABLE
from club.sheets.importing.cells import number_in, plain, text_of
from club.sheets.importing.choices import Choices, Problem, Question, Where
from club.sheets.importing.dating import Calendar
from club.sheets.importing.figures import Scale, game_of
from club.sheets.importing.files import read_file
from club.sheets.importing.layout import Layout
from club.sheets.importing.own_workbook import IS_COMPUTED, read_own
from club.sheets.importing.shapes.body import RawGame
from club.sheets.importing.sheet import Sheet, read_sheet, recognise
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
    sheets: list[Sheet]
    date_order: str = ""
    games: list[SheetGame] = field(default_factory=list)  # oldest first
    problems: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    scales: dict[int, Scale] = field(default_factory=dict)  # by the sheet's position


def read_source(data: bytes, choices: Choices, start: int, day_ends_at: int) -> Source:
    """`start` is for sheets whose points are counted from it."""
    file = read_file(data, choices.encoding)
    sheets = read_own(file.grids) or [
        read_sheet(grid, _with_values(recognise(grid.rows), choices.values)) for grid in file.grids
    ]
    _leave_out_repeats(sheets)
    for at, layout in choices.layouts.items():
        if at < len(sheets):
            sheets[at] = read_sheet(sheets[at].grid, layout)
    for at, sheet in enumerate(sheets):
        sheet.is_used = bool(sheet.games) and choices.used.get(at, sheet.is_used)
    source = Source(file.encoding, sheets)
    calendar = Calendar([sheet for sheet in sheets if sheet.is_used], choices, day_ends_at)
    for at, sheet in enumerate(sheets):
        if sheet.is_used:
            source.scales[at] = Scale(sheet, choices.unit, start)
            source.games += _oldest_first(
                _games(sheet, source.scales[at], calendar, source.problems)
            )
    source.date_order, source.questions = calendar.order, list(calendar.questions.values())
    return source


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


def _leave_out_repeats(sheets: Sequence[Sheet]) -> None:
    """Summaries, and results worked out from a sheet of points, hold no further games."""
    found = [sheet for sheet in sheets if sheet.games]
    summaries = [sheet for sheet in found if _SUMMARY.search(plain(sheet.grid.name))]
    most_games = max((len(sheet.games) for sheet in found), default=0)
    for sheet in summaries:
        sheet.is_used = len(sheet.games) == most_games and (
            len(found) == len(summaries) or "date" in sheet.games[0].shared
        )
    seen = set()
    for sheet in sorted(
        found, key=lambda sheet: (not _has(sheet, "result"), not _has(sheet, "points"))
    ):
        outline = tuple(_outline(game) for game in sheet.games)
        if sheet.is_used and "date" in sheet.games[0].shared:
            sheet.is_used = (sheet.title.month, outline) not in seen
            seen.add((sheet.title.month, outline))


def _has(sheet: Sheet, role: str) -> bool:
    return bool(sheet.layout and role in sheet.layout.roles)


def _outline(game: RawGame) -> tuple[object, ...]:
    return game.shared.get("date"), frozenset(player.get("name") for player in game.players)


def _games(
    sheet: Sheet, scale: Scale, calendar: Calendar, problems: list[Problem]
) -> list[SheetGame]:
    games = []
    for raw in sheet.games:
        where = Where(sheet, raw.line)
        try:
            day, time = calendar.day_and_time(sheet, raw)
            names, game = game_of(raw, scale)
        except Refusal as refusal:
            problems.append(Problem(where, say(refusal)))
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
    """The ledger keeps a day's games in the order in which they come."""
    steps = [(b.day > a.day) - (b.day < a.day) for a, b in pairwise(games) if a.day and b.day]
    return games[::-1] if sum(steps) < 0 else games
