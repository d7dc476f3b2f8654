"""Tables whose every cell fits, and that may still not be what they seem."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from django.utils.translation import gettext as _

from club.imports.accounting.leftovers import UNREAD_COLUMN
from club.imports.cells import figure_in, plain, text_of
from club.imports.choices import ALL, Area, Choices, ImportQuestion
from club.imports.dates import date_in
from club.imports.doubtful_games import FEW_CHIPS, doubtful_games
from club.imports.events import are_ticks, unclear_mark
from club.imports.headings import (
    disowns_game,
    is_guest,
    is_label,
    is_name,
    is_round,
    is_word,
    kind_of,
    line_kind,
)
from club.imports.running_totals import look_like_sums, usual_spread
from club.imports.shapes.layout import FIGURES, headings_at
from club.imports.table import Cells, Table

_SEVERAL_GAMES = re.compile(r"^第?\d*節$|(?<![第\d])(?:[2-9]|1\d)半荘(?!目)|日の(?:合計|トータル)")


def doubts_about(
    table: Table, tables: Sequence[Table], choices: Choices
) -> Iterator[ImportQuestion]:
    """Call it once the games are dated."""
    if table.is_ours:
        return
    for doubts in (doubtful_games, _other_names, _dates_in_notes, _unclear_events, _side_columns):
        yield from doubts(table)
    if table.is_called_games:
        return
    titles = [each for each in table.captions if _heads_no_games(text_of(each))]
    if not titles and _is_much_smaller(table, tables):
        titles = [table.captions[-1] or table.games[0].players[0].name]
    if title := next(iter(titles), ""):
        sentence = _("%(cells)s is headed “%(text)s”. Are its lines games?")
        answers = ["games", "ignore"]
    elif choices.values != "running" and _may_be_evenings(table):
        sentence = _("%(cells)s has one result a day. Is each one game, or that day's total?")
        answers = ["games"]
    elif table.sheet.hides_errors and _leans_on_blanks(table):
        sentence = _(
            "In this kind of workbook an error such as #N/A looks like a blank, and %(cells)s has "
            "blanks for dates or games. If none is an error, count the games as they are."
        )
        answers, title = ["games"], table.sheet.name
    else:
        return
    area = table.area
    question = ImportQuestion.about(area, sentence % {"cells": area, "text": title}, *answers)
    yield question._replace(may_be_totals=not title)


def _heads_no_games(caption: str) -> bool:
    is_extra = line_kind(caption) in ("chips", "bonus", "uma", "carry")
    return len(caption) <= 12 and (is_extra or disowns_game(caption))


def _may_be_evenings(table: Table) -> bool:
    """True for a line a day that may hold several games' results, which add up to zero too."""
    layout, games = table.layout, table.games
    days = {plain(raw.shared.get("date", "")) for raw in games}
    if layout.columns("points", "running", *("place", "time") * layout.is_by_member):
        return False
    if len(days) < len(games) or any(is_round(x.shared.get("game", "")) for x in games):
        return False
    if any(_SEVERAL_GAMES.search(plain(each)) for each in chain(*table.rows[: games[0].line])):
        return True
    headings = enumerate(headings_at(table.rows, layout.header))
    counts = [at for at, heading in headings if line_kind(heading) == "count"]
    figures = [figure_in(table.rows[raw.line][at]) or 0 for raw in games for at in counts[:1]]
    is_counted = any(b - a != 1 for a, b in pairwise(figures)) and max(figures) > 1
    is_sideways = table.is_turned and "game" not in layout.roles and len(games) > 1
    return is_counted or is_sideways or look_like_sums(games[:200])


def _leans_on_blanks(table: Table) -> bool:
    """True if a game has no date in the column of dates, or a line with no figures may be one."""
    dates, lines = table.layout.columns("date"), [raw.line for raw in table.games]
    figures, span = table.layout.columns(*FIGURES), range(min(lines), max(lines))
    return any(table.rows[line][at] == "" for line in lines for at in dates) or any(
        line in span or any(date_in(row[at]) for at in dates)
        for line, row in enumerate(table.rows)
        if all(row[at] == "" for at in figures)
    )


def _is_much_smaller(table: Table, tables: Sequence[Table]) -> bool:
    """True for figures such as counts of chips, beside a table of results in pt."""
    own = 0 if "points" in table.layout.roles else usual_spread(table.games[:50])
    return 0 < own < FEW_CHIPS and any(5 * own < usual_spread(x.games[:50]) < 300 for x in tables)


def _other_names(table: Table) -> Iterator[ImportQuestion]:
    """Of two rows of names, one may hold given names, readings or departments."""
    header, columns = table.layout.header, table.layout.columns(*FIGURES)
    above = {table.rows[header - 1][at] for at in columns if header > 0}
    names = sum(is_name(cell) and not is_label(cell) for cell in above)
    labels = table.rows[header][: table.layout.first_player_column]
    is_said = table.sheet.said("name") or "name" in map(kind_of, labels)
    if table.layout.is_by_member and names > 3 and not is_said:
        where = table.where(header)
        sentence = _("%(where)s is taken for the names, but so could the one before. Is it right?")
        yield ImportQuestion.about(where.area, sentence % {"where": where}, "name", "ignore")


def _unclear_events(table: Table) -> Iterator[ImportQuestion]:
    for role in ("yakitori", "yakuman", "chombo"):
        is_open = role in table.layout.roles and not table.sheet.said(role)
        if is_open and (player := unclear_mark(table, role)):
            sentence = _("Does “%(text)s” in %(cells)s mean that it happened to that player?")
            yield _about_column(table, player, role, sentence, role, "ignore")


def _side_columns(table: Table) -> Iterator[ImportQuestion]:
    """Ticks may say which games count, and remarks who played in a column that several share."""
    layout, played = table.layout, defaultdict[str, set[int]](set)
    for each in (each for raw in table.games for each in raw.players if len(raw.players) > 2):
        played[each.name].add(each.line)
    lines = set[int]().union(*played.values())
    for at, heading in enumerate(headings_at(table.rows, layout.header)):
        cells = {x: table.rows[x][at] for x in (lines if layout.roles[at] in ("", "note") else ())}
        words = {line: cell for line, cell in cells.items() if is_name(cell)}
        name = next((x for x, own in played.items() if own == words.keys() != lines), "")
        is_known = layout.roles[at] or kind_of(heading) or line_kind(heading)
        if is_word(heading) and not is_known and are_ticks(cells.values()):
            sentence = str(UNREAD_COLUMN)
        elif name and layout.is_by_member and (is_guest(name) or len({*words.values()}) > 1):
            sentence = _("%(cells)s may say who played as “%(name)s”. If so, give each a column.")
        else:
            continue
        for origin in table.origins(min(lines), at)[:1]:
            area = _column_of(table, table.sheet.address(*origin))
            sentence %= {"cells": area, "heading": text_of(heading)[:30], "name": name}
            yield ImportQuestion.about(area, sentence, "ignore")


def _dates_in_notes(table: Table) -> Iterator[ImportQuestion]:
    for raw in table.games if "note" in table.layout.roles else ():
        written = "date" not in raw.shared and date_in(raw.shared.get("note", ""))
        if written and not (raw.day and raw.day.day in (written.day, *written.unordered)):
            sentence = _("The date in %(cells)s, “%(text)s”, is not that of any game.")
            if not table.sheet.said("note"):
                yield _about_column(table, raw.shared, "note", sentence, "date", "note")
            return


def _about_column(
    table: Table, cells: Cells, role: str, sentence: str, *answers: str
) -> ImportQuestion:
    cell = table.sheet.address(*next(table.origins_of(cells, role)))
    sentence %= {"cells": cell, "text": text_of(cells[role])[:30]}
    return ImportQuestion.about(_column_of(table, cell), sentence, *answers)


def _column_of(table: Table, cell: Area) -> Area:
    return cell._replace(columns=ALL) if table.is_turned else cell._replace(rows=ALL)
