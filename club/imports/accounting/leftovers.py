"""The one place where every cell is accounted for.

Once games and totals have taken their cells, each that is still open must be explained here, by
what it holds or by its heading. Any that is not becomes a question, whatever the layout.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise, starmap

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.imports import balance
from club.imports.cells import (
    ZERO,
    Cell,
    figure_in,
    has_digit,
    is_blank,
    is_error,
    is_figure,
    plain,
    text_of,
)
from club.imports.choices import ALL, Area, ImportQuestion
from club.imports.dates import caption_date, date_in, is_stamp
from club.imports.headings import is_name, is_word, kind_of, line_kind, names_setting
from club.imports.shapes.layout import SCORES, SHARED, TYPED, WORKING, headings_at, members_at
from club.imports.shapes.titles import is_stamped, is_title
from club.imports.sheet import Address, Sheet, Use
from club.imports.table import RawGame, Table

# Headings under which whatever stands changes no game.
_HARMLESS = {"other", "timestamp", "detail", "bust", "seat", "place", *SHARED} - {"date", "sticks"}
_UNITS = ("年", "月", "日", "回", "期", "節", "人", "名", "円", "位", "年度")
_NO_RESULTS = re.compile(
    r"名簿|会員|メンバー|設定|ルール|規[約則]|会計|連絡|出[欠席]|members|roster|settings|rules|contacts"
)
UNREAD_COLUMN = gettext_lazy(
    "The column %(cells)s, “%(heading)s”, is not part of any game, and is no total."
)
_MOST_QUESTIONS = 30  # for a sheet; the rest of it is asked about at once


def questions_about(
    sheet: Sheet, tables: Sequence[Table], is_player: Callable[[Cell], bool]
) -> list[ImportQuestion]:
    for table in tables:
        _explain_columns(table, is_player)
    judge = _Judge(sheet, tables, is_player)
    unexplained = []
    for row, column, cell in list(sheet.open_cells()):
        if use := judge.use_of(row, column, cell):
            sheet.uses[row][column] = use
        else:
            unexplained.append((row, column))
    return [_question(sheet, *each) for each in _areas(sheet, unexplained)[:_MOST_QUESTIONS]]


def _explain_columns(table: Table, is_player: Callable[[Cell], bool]) -> None:
    """Explains a table's unused columns, each as a whole."""
    layout, sheet, rows = table.layout, table.sheet, table.rows
    headings = headings_at(rows, layout.header)
    if layout.is_by_member:
        headings = [held for _name, held in members_at(rows, layout.header)]
    games = {each.line: raw for raw in table.games for each in raw.players}
    taken = games.keys() | {other.raw.line for other in table.others}
    for column, role in enumerate(layout.roles):
        if role in ("name", *SCORES) or (role and layout.shape == TYPED):
            continue
        filled = (at for at in range(layout.header + 1, len(rows)) if rows[at][column] != "")
        lines = [at for at in filled if any(starmap(sheet.is_open, table.origins(at, column)))]
        cells = [(rows[line][column], games.get(line)) for line in lines]
        is_known = role in (WORKING, "running", *SHARED) or "hand" in layout.roles
        is_known |= layout.shape == TYPED and column < layout.first_player_column  # a sender's name
        if is_known or (not role and (_is_harmless(headings[column]) or _says_nothing_new(cells))):
            for line, (cell, raw) in zip(lines, cells, strict=True):
                # Figures in a line that nothing took may be a game that was passed over.
                is_lost = line not in taken and sum(map(is_figure, rows[line])) > 2
                is_lost &= "hand" not in layout.roles and role in ("", "running") and column > 0
                is_remark = is_word(cell) and not (raw and is_player(cell))
                is_remark |= not raw and role in ("", "game") and bool(caption_date(cell))
                # Outside the games, a column of numbers or dates explains no score.
                figure = figure_in(cell) or 0
                is_score = line not in taken and role in SHARED and (figure < 0 or figure % 1)
                if not (is_remark or is_score or is_lost):
                    sheet.mark(table.origins(line, column), Use.DERIVED)


def _is_harmless(heading: Cell) -> bool:
    return kind_of(heading) in _HARMLESS or line_kind(heading) in ("statistic", "count")


def _says_nothing_new(cells: Sequence[tuple[Cell, RawGame | None]]) -> bool:
    """True for a running number, one value throughout, a check sum, or the top's name or score."""
    played = [(cell, raw) for cell, raw in cells if raw and not is_blank(cell)]
    figures = [figure for cell, _raw in played if (figure := figure_in(cell)) is not None]
    if (
        figures
        and len(played) - len(figures) == sum(is_word(cell) for cell, _raw in played)  # 決勝
        and 2 * len(figures) > len(played)
        and all(each % 1 == 0 and each > 0 for each in figures)
    ):
        steps = [b - a in (0, 1, -1) or b == 1 for a, b in pairwise(figures)]
        if sum(steps) >= 0.8 * len(steps) and (len(steps) > 1 or figures[0] == 1):
            return True
    return bool(played) and all(_repeats(cell, raw) for cell, raw in played)


def _repeats(cell: Cell, raw: RawGame) -> bool:
    if (figure := figure_in(cell)) is None:
        return cell in (raw.shared.get("date"), *(each.name for each in raw.players))
    scores = [[figure_in(each.get(role, "")) or ZERO for each in raw.players] for role in SCORES]
    return any(figure in (*each, sum(each)) for each in scores)


def _month_and_day(cell: Cell) -> tuple[int | None, int | None] | None:
    written = date_in(caption_date(cell) or "")
    return (written.month, written.day) if written else None


class _Judge:
    """Explains single cells, wherever they stand."""

    def __init__(
        self, sheet: Sheet, tables: Sequence[Table], is_player: Callable[[Cell], bool]
    ) -> None:
        self.sheet, self.is_player = sheet, is_player
        self.tables = [table for table in tables if table.games]
        self.has_no_results = not self.tables and bool(_NO_RESULTS.search(plain(sheet.tab)))

    def use_of(self, row: int, column: int, cell: Cell) -> Use:
        """`Use.OPEN` if nothing explains the cell."""
        if is_blank(cell) or figure_in(cell) == 0 or self.has_no_results:
            return Use.TEXT
        if is_figure(cell):
            is_year = any(figure_in(cell) == each.title.year for each in self.tables)
            is_explained = is_year or self._is_labelled(row, column) or self._is_apart(row, column)
            return Use.DERIVED if is_explained else Use.OPEN
        if caption_date(cell):
            return Use.OPEN if self._may_date_a_game(row, column) else Use.TEXT
        if is_error(cell):
            is_lost_game = self.tables and sum(map(is_error, self.sheet.rows[row])) >= 3
            return Use.OPEN if is_lost_game and self._is_among_scores(row, column) else Use.DERIVED
        is_label = line_kind(cell) in ("total", "carry", "chips", "bonus")
        if is_label and self._labels_a_game(row, column):
            return Use.OPEN
        if self.is_player(cell):
            return Use.TEXT if self._is_listed(row, column) else Use.OPEN
        is_new_name = is_name(cell) and self._may_be_a_name(row, column)
        return Use.OPEN if is_new_name or self._holds_results(cell) else Use.TEXT

    def _labels_a_game(self, row: int, column: int) -> bool:
        """True for a word that stands before a game's figures, and heads no totals of its own."""
        uses = self.sheet.uses
        below = [each[column] for each in uses[row + 1 : row + 6]]
        if any(table.is_turned for table in self.tables):
            return Use.FIGURE in below
        beside = [*below[:1], *uses[row][column + 1 : column + 2]]
        is_heading = not {Use.TOTAL, Use.AGREES, Use.DIFFERS}.isdisjoint(beside)
        return not is_heading and uses[row].find(Use.FIGURE) > column

    def _holds_results(self, cell: Cell) -> bool:
        """True for scores that were typed into one cell, with or without the players' names."""
        text = plain(cell) if has_digit(cell) else ""
        words = re.findall(r"([^\W\d]+)\W{0,3}\d", text)
        signed = re.findall(r"(?<![\d./:-])[-+−▲△]\d", text)
        is_rule = names_setting(text) or re.search("ウマ|uma", text)
        return sum(map(self.is_player, words)) >= 3 or (len(signed) >= 2 and not is_rule)

    def _left(self, row: int, column: int) -> Cell:
        return next(filter(is_word, self.sheet.rows[row][max(column - 5, 0) : column][::-1]), "")

    def _above(self, row: int, column: int) -> Cell:
        """The nearest word above. Past a blank row it heads only the rows of games."""
        words, blanks = self._words[column], self._blank_rows
        if not (at := bisect_left(words, row)):
            return ""
        is_parted = bisect_left(blanks, words[at - 1]) < bisect_left(blanks, row)
        word = self.sheet.rows[words[at - 1]][column]
        return "" if is_parted and not self._is_game_row(row) else word

    @cached_property
    def _words(self) -> list[list[int]]:
        columns = zip(*self.sheet.rows, strict=True)
        return [[at for at, cell in enumerate(column) if is_word(cell)] for column in columns]

    @cached_property
    def _blank_rows(self) -> list[int]:
        return [at for at, row in enumerate(self.sheet.rows) if all(map(is_blank, row))]

    def _is_labelled(self, row: int, column: int) -> bool:
        """True for a setting such as 返し 30000, a fee, a rank, or a part of a date in a title."""
        cells, left, above = self.sheet.rows[row], self._left(row, column), self._above(row, column)
        if _is_harmless(above) and not self.is_player(above):
            return not (is_name(left) and kind_of(above) in SHARED and not self._is_game_row(row))
        if any(plain(cell) in _UNITS for cell in cells[column + 1 : column + 2]):
            return True
        if self.is_player(left):
            return False
        is_alone = not self._is_game_row(row) and sum(map(is_figure, cells)) < 3
        is_aside = is_alone or is_title(cells) or not self._is_among_scores(row, column)
        is_check_sum = line_kind(left) == "total" and not self.is_player(above)
        is_setting = names_setting(left) or kind_of(left) in _HARMLESS
        return line_kind(left) in ("statistic", "count") or (
            is_aside and bool(is_check_sum or is_setting)
        )

    def _is_apart(self, row: int, column: int) -> bool:
        """On a sheet with no games, true if the figure is no player's and adds up with none."""
        if self.tables or any(self.is_player(x(row, column)) for x in (self._left, self._above)):
            return False
        down = [each[column] for each in self.sheet.rows[max(row - 3, 0) : row + 4]]
        across = self.sheet.rows[row][max(column - 12, 0) : column + 12]
        return not (_has_a_game(across) or _has_a_game(down))

    def _is_game_row(self, row: int) -> bool:
        return Use.FIGURE in self.sheet.uses[row] or Use.NAME in self.sheet.uses[row]

    def _is_among_scores(self, row: int, column: int) -> bool:
        return row > self._headers.get(column, row)

    @cached_property
    def _headers(self) -> dict[int, int]:
        """For each column of members' scores, the row of its first header."""
        return {
            column: table.top + table.layout.header
            for table in sorted(self.tables, key=lambda each: -each.top)
            for column, role in zip(table.columns, table.layout.roles, strict=False)
            if role in SCORES and table.layout.is_by_member and not table.is_turned
        }

    def _may_be_a_name(self, row: int, column: int) -> bool:
        """True for a short word in a member's column just above games: someone may take over."""
        rows, cell = self.sheet.rows, self.sheet.rows[row][column]
        is_above_games = row + 1 < len(rows) and self.sheet.uses[row + 1][column] == Use.FIGURE
        is_short = len(plain(cell)) <= 8 and not (
            is_stamp(cell) or has_digit(cell) or kind_of(cell) or line_kind(cell)
        )
        is_among = column > 0 and self._is_among_scores(row, column)
        return is_above_games and is_short and is_among and not self._is_game_row(row)

    def _is_listed(self, row: int, column: int) -> bool:
        """True for a player's name that is in a list, or under a heading that explains it."""
        if _is_harmless(self._above(row, column)) or _is_harmless(self._left(row, column)):
            return True
        if Use.NAME in self.sheet.uses[row] and Use.FIGURE not in self.sheet.uses[row]:
            return True  # A member of the header who played no game below it.
        if self._may_be_a_name(row, column):
            return False
        beside = self.sheet.uses[row][max(column - 1, 0) : column + 2]
        return not any(Use(use).is_of_a_game for use in beside)

    def _may_date_a_game(self, row: int, column: int) -> bool:
        """True if the next game takes its date from higher up than this one, or from nowhere."""
        cells, uses = self.sheet.rows[row], self.sheet.uses[row]
        is_headed = self._is_game_row(row) and _is_harmless(self._above(row, column))
        if is_headed or is_stamped(cells, column) or line_kind(cells[column]):
            return False
        if Use.FIGURE not in uses and {Use.AGREES, Use.DIFFERS, Use.DERIVED} & {
            *uses[column + 1 :]
        }:
            return False  # It says which day a line of totals is for.
        following = self._dated[bisect_left(self._dated, (row,)) :][:1]
        if self._dated and not following:  # Each date may stand below its games.
            return self._dated[0][1] < 0 <= self._dated[-1][1] < row
        return any(
            source <= row or self._is_rival(row, column, source) for _row, source in following
        )

    def _is_rival(self, row: int, column: int, source: int) -> bool:
        """True if two different dates stand above every game, so either may be the games'."""
        if source >= self._dated[0][0] or self._is_game_row(source):
            return False
        lower = [_month_and_day(cell) for cell in self.sheet.rows[source]]
        return _month_and_day(self.sheet.rows[row][column]) not in lower

    @cached_property
    def _dated(self) -> list[tuple[int, int]]:
        """Each game's row, and the row that its date stands in, or -1."""
        found = []
        for table in self.tables:
            for raw in table.games:
                row = max(at[0] for at in table.origins_of(raw.players[0]))
                source = next(table.origins_of(raw.shared, "date"), (-1, 0))[0]
                found.append(
                    (row, len(self.sheet.rows) if table.is_turned and source >= 0 else source)
                )
        return sorted(found)


def _has_a_game(cells: Sequence[Cell]) -> bool:
    """True if three or four figures add up as a game's do, and aren't round like an uma."""
    figures = [figure for cell in cells if (figure := figure_in(cell))]
    runs = (figures[at : at + size] for size in (4, 3) for at in range(len(figures) - size + 1))
    return any(
        (fit := balance.fit_of([list(map(float, run))])).quality == 1
        and fit.kind != "place"
        and any((each % 5000 and each % 5) or (abs(each) > 100 and each % 5000) for each in run)
        for run in runs
    )


def _areas(sheet: Sheet, cells: Sequence[Address]) -> list[tuple[Area, Address]]:
    """Gathers cells into areas that hold nothing of a game, each with its first cell."""
    beside_games = Counter(column for row, column in cells if Use.FIGURE in sheet.uses[row])
    whole = {column for column, count in beside_games.items() if count > 1}
    whole -= {at for at in whole if any(Use(uses[at]).is_of_a_game for uses in sheet.uses)}
    firsts = {column: (row, column) for row, column in reversed(cells) if column in whole}
    found = [
        (Area(sheet.name, ALL, range(column, column + 1)), at)
        for column, at in sorted(firsts.items())
    ]
    boxes: list[tuple[Area, Address]] = []
    for row, column in (at for at in cells if at[1] not in whole):
        for at, (box, first) in list(enumerate(boxes))[:-4:-1]:
            columns = range(min(box.columns.start, column), max(box.columns.stop, column + 1))
            rows = range(box.rows.start if columns != box.columns else box.rows.stop - 1, row + 1)
            uses = {use for each in rows for use in sheet.uses[each][columns.start : columns.stop]}
            is_free = not any(Use(use).is_of_a_game for use in uses)
            if row - box.rows.stop < 3 and is_free:
                boxes[at] = Area(sheet.name, range(box.rows.start, row + 1), columns), first
                break
        else:
            boxes.append((sheet.address(row, column), (row, column)))
    return found + boxes


def _question(sheet: Sheet, area: Area, first: Address) -> ImportQuestion:
    row, column = first
    cell = sheet.rows[row][column]
    above = next((each[column] for each in sheet.rows[row::-1][1:] if is_word(each[column])), "")
    words = {"cells": area, "text": text_of(cell)[:30], "heading": text_of(above)[:30]}
    if caption_date(cell):
        sentence = _("The date in %(cells)s, “%(text)s”, is not that of any game.")
        return ImportQuestion.about(
            area, sentence % words, "ignore", *["date"] * (area.rows == ALL)
        )
    if area.rows == ALL and above:
        sentence = str(UNREAD_COLUMN)
    else:
        sentence = _(
            "What stands in %(cells)s, such as “%(text)s”, is not part of any game, "
            "and is no total."
        )
    role = {"marks": "uma", "bonus": "bonus"}.get(kind_of(above)) if area.rows == ALL else None
    return ImportQuestion.about(area, sentence % words, "ignore", *filter(None, [role]))
