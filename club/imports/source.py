"""A whole file as games, before any rule or ledger is consulted."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from django.utils.translation import gettext as _

from club.base.text import error_message
from club.imports import extras, pointing, triage
from club.imports.accounting.leftovers import questions_about
from club.imports.accounting.repeats import leave_out_repeats
from club.imports.accounting.standings import StatedTotals, standings_in, totals_in
from club.imports.accounting.sums import TotalCheck
from club.imports.accounting.totals import compare_totals
from club.imports.balance import UNITS
from club.imports.cells import Cell, has_digit, is_figure, name_key, number_in, plain, text_of
from club.imports.choices import Choices, ImportProblem, ImportQuestion, Where
from club.imports.dating import GameDater, read_title
from club.imports.doubts import doubts_about
from club.imports.events import read_crosses
from club.imports.figures import Scale, game_of
from club.imports.files import File
from club.imports.headings import is_word
from club.imports.online.occasions import Occasion
from club.imports.own_workbook import IS_COMPUTED, read_own
from club.imports.running_totals import (
    WIDEST_GAME,
    look_like_running_totals,
    take_steps,
    usual_spread,
)
from club.imports.seating import seated
from club.imports.shapes import by_member, game_rows, player_rows, typed
from club.imports.shapes.layout import (
    ACROSS,
    DOWN,
    GAME_ROWS,
    PLAYER_ROWS,
    SCORES,
    TYPED,
    UNSURE_UMA,
)
from club.imports.sheet import Sheet, Use
from club.imports.table import RawGame, Table
from club.ledger.models import MAX_TABLE
from club.members.models import Club
from scoring import Game, Refusal, Rules
from scoring.figures import POINTS_PER_PT
from scoring.shapes import is_one_line

_READERS = {
    GAME_ROWS: game_rows,
    PLAYER_ROWS: player_rows,
    ACROSS: by_member,
    DOWN: by_member,
    TYPED: typed,
}


@dataclass(slots=True)
class SheetGame:
    where: Where
    names: list[str]
    game: Game
    day: date | None  # None until a question is answered
    time: int | None = None
    written_day: date | None = None  # where a timestamp belongs to another business day
    table: int | None = None
    note: str = ""
    rule_name: str = ""
    is_computed: bool = False  # the rule, not a person, gave its results
    is_ours: bool = False  # from Jancho's own workbook
    raw: RawGame | None = None  # its cells, if it comes from a sheet
    online: Occasion | None = None  # if it comes from an online service
    file: int = 0  # which of the chosen files has it


@dataclass
class Source:
    """What was read. A reader whose files have no cells fills in only the first four lists."""

    games: list[SheetGame] = field(default_factory=list)  # oldest first
    adjustments: list[extras.SheetAdjustment] = field(default_factory=list)
    problems: list[ImportProblem] = field(default_factory=list)
    questions: list[ImportQuestion] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # what online results have besides games
    lobbies: Counter[str] = field(default_factory=Counter)  # to choose from, with their games
    encoding: str = ""
    date_order: str = ""
    sheets: list[Sheet] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)  # of the sheets that are used
    scales: dict[Table, Scale] = field(default_factory=dict)
    totals: list[StatedTotals] = field(default_factory=list)
    guests: set[str] = field(default_factory=set)  # names that the file marks as guests'
    staff: set[str] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)  # on what can't be carried over
    players: set[str] = field(default_factory=set)  # the keys of their names

    def tables_of(self, sheet: Sheet) -> list[Table]:
        return [table for table in self.tables if table.sheet is sheet]

    def account(
        self, identify: Callable[[str], Hashable]
    ) -> tuple[list[TotalCheck], list[ImportQuestion]]:
        """Compares the totals, and asks about every cell that is still unexplained.

        Call it once the games are settled. `identify` gives the same for two names of one person.
        """
        checks = [] if self.questions else compare_totals(self.totals, self.tables, identify)
        asked = (
            questions_about(each, self.tables_of(each), self.is_player) for each in self.sheets
        )
        return checks, [question for questions in asked for question in questions]

    def is_player(self, cell: Cell) -> bool:
        return isinstance(cell, str) and name_key(cell) in self.players


def read_source(file: File, choices: Choices, rules: Rules, club: Club) -> Source:
    """Reads a file's games. Of the rule, only the starting points and the own events matter."""
    source = Source(encoding=file.encoding)
    source.sheets = [Sheet(at, grid, choices) for at, grid in enumerate(file.grids, file.first)]
    if own := read_own(source.sheets, club):
        source.tables, others = own
        source.guests, source.staff = others.guests, others.staff
        source.adjustments = others.adjustments
        source.problems, source.remarks = others.problems(), list(others.remarks())
    else:
        source.tables = list(_tables(source, file, choices, rules))
    adds_uma = any("uma" in table.layout.roles for table in source.tables)
    asked = {table: _read_lines(table, choices, rules.players, adds_uma) for table in source.tables}
    source.tables = triage.without_standings(source.tables)
    source.questions += (question for table in source.tables for question in asked[table])
    _share_dates(source.tables)
    source.questions += leave_out_repeats(source.tables)
    played = [table for table in source.tables if table.games]
    dater = GameDater(played, choices, club)
    for table in played:
        source.scales[table] = Scale(table, choices.unit, rules.start)
        _add_games(table, source, dater)
    source.games = _in_order(source.games)
    source.date_order = dater.order
    source.questions += [*dater.questions.values(), *_doubts(source, file, choices)]
    areas = {answer.area for each in source.questions for answer in each.answers}
    doubts = (each for table in played for each in doubts_about(table, played, choices))
    source.questions += (each for each in doubts if each.answers[0].area not in areas)
    source.totals += (each for table in source.tables for each in totals_in(table))
    for sheet in source.sheets:
        if sheet.is_used:
            source.totals += standings_in(sheet, source.is_player)
    return source


def _tables(source: Source, file: File, choices: Choices, rules: Rules) -> Iterator[Table]:
    events = {
        each.name: f"event:{each.key}" if each.is_marked else "check" for each in rules.events
    }
    for at, sheet in enumerate(source.sheets):
        if not sheet.is_used:
            sheet.mark_rest(Use.LEFT_OUT)
            continue
        tables = pointing.tables_of(sheet, events)
        if text := _as_typed(sheet, file, tables, choices):
            source.sheets[at], tables = text.sheet, [text]
        yield from tables


def _as_typed(sheet: Sheet, file: File, tables: Sequence[Table], choices: Choices) -> Table | None:
    """The sheet read as typed text, if it has no plain columns and that finds as many games."""
    is_lines = not tables and _mixes_words_and_figures(sheet)
    has_dates = any("date" in each.layout.roles and each.layout.header >= 0 for each in tables)
    if not (is_lines or (file.is_spaced and not has_dates)):
        return None
    text = file.text or "\n".join(" ".join(map(str, row)).strip() for row in sheet.rows)
    grid = replace(file.grids[sheet.position - file.first], rows=typed.as_cells(text))
    table = pointing.corrected(Sheet(sheet.position, grid, choices))
    score, layout = typed.recognise(table.rows)
    found = sum(each.score for each in tables)
    has_header = any(each.layout.header >= 0 and each.layout.shape != DOWN for each in tables)
    is_better = score > found or (score == found and not has_header)
    return replace(table, layout=layout, score=score) if score and is_better else None


def _mixes_words_and_figures(sheet: Sheet) -> bool:
    cells = [cell for row in sheet.rows[:200] for cell in row if has_digit(cell)]
    return sum(map(is_word, cells)) > sum(map(is_figure, cells)) / 2


def _read_lines(
    table: Table, choices: Choices, players: int, adds_uma: bool
) -> list[ImportQuestion]:
    """Fills in the table's games. Where its uma is unclear, the file's other tables decide."""
    meant = {UNSURE_UMA: "uma" if adds_uma else ""}
    if choices.values and not set(SCORES) <= set(table.layout.roles):
        meant |= dict.fromkeys(SCORES, "points" if choices.values == "points" else "result")
    roles = tuple(meant.get(role, role) for role in table.layout.roles)
    table.layout = layout = replace(table.layout, roles=roles)
    read_title(table)
    lines = _READERS[layout.shape].read(table.rows, layout)
    questions = [] if table.is_ours else triage.sort_lines(table, lines)
    if choices.values == "running":
        take_steps(table.games)
    if layout.is_by_member:
        members = max(len(layout.columns(role)) for role in (*SCORES, "place"))
        table.games = list(seated(table.games, members, players))
    return questions


def _share_dates(tables: Sequence[Table]) -> None:
    """A table with no dates takes those of the table beside or above it, and its title."""
    for before, table in pairwise(tables):
        if before.sheet is not table.sheet:
            continue
        if not table.title.year and table.title.month in (None, before.title.month):
            table.title = before.title._replace(year=None)
        dated = sorted(
            (raw for raw in before.games if "date" in raw.shared), key=lambda raw: raw.line
        )
        if dated and not any("date" in raw.shared for raw in table.games):
            rows = [before.top + raw.line for raw in dated]
            for raw in table.games:
                above = max(bisect_right(rows, table.top + raw.line) - 1, 0)
                raw.shared["date"] = dated[above].shared["date"]


def _add_games(table: Table, source: Source, dater: GameDater) -> None:
    scale, games = source.scales[table], []
    if not read_crosses(table, dater.choices.crosses):
        sentence = _(
            "An event's column has × and blanks, and no other mark. Does × mean that it happened?"
        )
        dater.questions.setdefault("crosses", ImportQuestion("crosses", sentence))
    source.problems += extras.add_chips(table)
    for raw in table.games:
        if table.is_taken(raw):
            raw.fault = _("Its figures were read as another game's too.")
        table.mark(raw)
        where = table.where(raw.line)
        try:
            when = dater.when(table, raw)
            raw.day = when.day
            if not raw.fault:
                names, game = game_of(raw, scale)
                games.append(_described(SheetGame(where, names, game, *when), raw, table))
        except Refusal as refusal:
            raw.fault = error_message(refusal)
        if raw.fault:
            source.problems.append(ImportProblem(where, raw.fault))
    source.players |= {name_key(x.name) for raw in table.games for x in raw.players} - {""}
    per_unit = UNITS[scale.unit] if scale.unit else POINTS_PER_PT // scale.per_pt
    source.adjustments += extras.adjustments_in(table, per_unit)
    # The ledger keeps a day's games as they come, so a table that runs newest first is reversed.
    steps = [(b.day > a.day) - (b.day < a.day) for a, b in pairwise(games) if a.day and b.day]
    source.games += games[::-1] if sum(steps) < 0 else games


def _described(found: SheetGame, raw: RawGame, table: Table) -> SheetGame:
    shared = raw.shared
    if "table" in shared:
        number = number_in(re.sub(r"\D+", "", plain(shared["table"])))
        found.table = int(number) if number and number <= MAX_TABLE else None
    if "note" in shared:
        found.note = "".join(filter(is_one_line, text_of(shared["note"])))
    found.rule_name = text_of(shared.get("rule", ""))
    found.is_computed, found.is_ours, found.raw = IS_COMPUTED in shared, table.is_ours, raw
    return found


def _in_order(games: list[SheetGame]) -> list[SheetGame]:
    """Puts games that were played at once, in tables side by side, next to each other."""
    firsts: dict[object, int] = {}
    keys = ((game.where, game.raw and game.raw.line, game.day) for game in games)
    places = [(firsts.setdefault(key, at), at) for at, key in enumerate(keys)]
    return [games[at] for _first, at in sorted(places)]


def encoding_doubts(file: File) -> Iterator[ImportQuestion]:
    if file.is_doubtful:
        sentence = _("The file's encoding is unclear. Choose the one that shows the names right.")
        yield ImportQuestion("encoding", sentence)


def _doubts(source: Source, file: File, choices: Choices) -> Iterator[ImportQuestion]:
    yield from encoding_doubts(file)
    if choices.values:
        return
    unsaid = [table for table in source.scales if not table.sheet.said(*SCORES)]
    results = (each for each in unsaid if "points" not in each.layout.roles)
    if any(look_like_running_totals(table) for table in unsaid):
        sentence = _("The figures may be running totals, and not each game's results.")
        yield ImportQuestion("values", sentence)
    elif any(WIDEST_GAME < usual_spread(x.games[:200]) < POINTS_PER_PT for x in results) or any(
        source.scales[each].offset and "result" not in each.layout.roles for each in unsaid
    ):
        sentence = _(
            "The figures are large and add up to zero. They may be table points counted from "
            "the start, or results written as points."
        )
        yield ImportQuestion("values", sentence)
