"""Tables whose every cell fits, and that may still not be what they seem."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.imports.cells import Row, figure_in, is_blank, plain, text_of
from club.imports.choices import ALL, Area, Choices, ImportQuestion
from club.imports.dates import caption_date, date_in
from club.imports.events import are_ticks, unclear_mark
from club.imports.headings import (
    disowns_game,
    is_label,
    is_name,
    is_round,
    is_word,
    kind_of,
    line_kind,
)
from club.imports.running_totals import WIDEST_GAME, look_like_sums, usual_spread
from club.imports.shapes.layout import FIGURES, TYPED, headings_at
from club.imports.table import Cells, RawGame, Table
from club.imports.triage import names_kind_of_game

_EARLIER = re.compile(
    r"(?:昨[日夜晩]|きのう|おととい|先[日週]|[月火水木金土日]曜日?|\d[/月]\d\d?日?)の"
    r"|\b(?:yesterday|last (?:night|week))"
)
_TALK = re.compile(r"[ぁ-ん!?。]$")  # how a sentence ends, and a caption doesn't
_FEW_CHIPS = 12  # In pt, a usual game's first and last lie further apart.
_WITH_UMA = 55


def doubts_about(
    table: Table, tables: Sequence[Table], choices: Choices
) -> Iterator[ImportQuestion]:
    """Call it once the games are dated."""
    if table.is_ours:
        return
    for doubts in (_doubtful_games, _below_other_names, _dates_in_notes, _unclear_events, _ticks):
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
    if len(days) < max(len(games), 2) or any(is_round(x.shared.get("game", "")) for x in games):
        return False
    headings = enumerate(headings_at(table.rows, layout.header))
    counts = [at for at, heading in headings if line_kind(heading) == "count"]
    figures = [figure_in(table.rows[raw.line][at]) or 0 for raw in games for at in counts[:1]]
    is_counted = any(b - a != 1 for a, b in pairwise(figures)) and max(figures) > 1
    is_sideways = table.is_turned and "game" not in layout.roles
    return is_counted or is_sideways or look_like_sums(games[:200])


def _leans_on_blanks(table: Table) -> bool:
    """True if a game has no date in the column of dates, or a line with no figures may be one."""
    dates, lines = table.layout.columns("date"), [raw.line for raw in table.games]
    figures = table.layout.columns(*FIGURES)
    return any(table.rows[line][at] == "" for line in lines for at in dates) or any(
        min(lines) < line < max(lines) or any(date_in(row[at]) for at in dates)
        for line, row in enumerate(table.rows)
        if all(row[at] == "" for at in figures)
    )


def _is_much_smaller(table: Table, tables: Sequence[Table]) -> bool:
    """True for figures such as counts of chips, beside a table of results in pt."""
    if (
        "points" in table.layout.roles
        or not 0 < (own := usual_spread(table.games[:50])) < _FEW_CHIPS
    ):
        return False
    return any(5 * own < usual_spread(each.games[:50]) < 300 for each in tables)


def _doubtful_games(table: Table) -> Iterator[ImportQuestion]:
    for raw, find in {raw: each for each in _OF_GAMES for raw in each(table)}.items():
        if raw.players and not table.said_of(raw, "games"):
            where, last = table.where(raw.line), table.where(max(x.line for x in raw.players))
            area = where.area._replace(rows=range(where.area.rows.start, last.area.rows.stop))
            answers = ["games"] if find is _undated else ["games", "ignore"]
            yield ImportQuestion.about(area, _OF_GAMES[find] % {"where": where}, *answers)


def _struck(table: Table) -> Iterator[RawGame]:
    struck = table.sheet.struck
    return (raw for raw in table.games if struck and not struck.isdisjoint(table.cells_of(raw)))


def _twins(table: Table) -> list[RawGame]:
    """Games that were sent again, as they were or mended. Marks and places recur by chance."""
    scores = {raw: frozenset((x.name, x.score) for x in raw.players) for raw in table.games}
    lasts = {(raw.day, scores[raw]): raw for raw in table.games}
    twins = [raw for raw in table.games if lasts[raw.day, scores[raw]] is not raw]
    if table.layout.shape == TYPED or "points" in table.layout.roles:
        twins += (a for a, b in pairwise(table.games) if len(scores[a] & scores[b]) == 2)
    patterns = {frozenset(x.score for x in raw.players) for raw in table.games[:50]}
    is_varied = 2 * len(patterns) > len(table.games[:50]) and usual_spread(twins) >= _FEW_CHIPS
    return [raw for raw in twins if raw.day and is_varied]


def _odd_sized(table: Table) -> Iterator[RawGame]:
    """Chips, yen, a carry-over and an example add up too, but their figures are unlike games'."""
    if "points" in table.layout.roles:
        even = [raw for raw in table.games if not any(x.score % 5000 for x in raw.players)]
        yield from (raw for raw in even if 2 * len(even) <= len(table.games) and not raw.fault)
        return
    spreads = [usual_spread([raw]) for raw in table.games]
    usual = sorted(spreads)[2 * len(spreads) // 3]
    for at, spread in enumerate(spreads if usual else ()):
        is_small = _WITH_UMA < usual < WIDEST_GAME and 0 < 4 * spread < usual
        if is_small or spread > max((8 if at else 2) * usual, WIDEST_GAME):
            yield table.games[at]


def _under_a_caption(table: Table) -> Iterator[RawGame]:
    """Words such as 翌日, 忘年会 or 前回まで between two games that share a date."""
    for above, raw in pairwise(table.games):
        if raw.block > above.line and raw.shared.address("date") == above.shared.address("date"):
            row, first = table.rows[raw.block], table.layout.first_player_column
            words = [cell for cell in row if not is_blank(cell)]
            is_caption = len(words) == 1 and words[0] in row[: first + 1]
            if is_caption and not (names_kind_of_game(words[0]) or _TALK.search(plain(words[0]))):
                yield raw


def _below_other_names(table: Table) -> Iterator[ImportQuestion]:
    """Of two rows of names, one may hold given names, readings or departments."""
    header, columns = table.layout.header, table.layout.columns(*FIGURES)
    above = {table.rows[header - 1][at] for at in columns if header > 0}
    names = sum(is_name(cell) and not is_label(cell) for cell in above)
    if table.layout.is_by_member and names > 3 and not table.sheet.said("name"):
        where = table.where(header)
        sentence = _("%(where)s is taken for the names, but so could the one before. Is it right?")
        yield ImportQuestion.about(where.area, sentence % {"where": where}, "name", "ignore")


def _out_of_order(table: Table) -> list[RawGame]:
    """A few games that jump months against the table's order, as when a year is mistyped."""
    today = localdate()  # A later day makes a bad row.
    dated = [(raw.day, raw) for raw in table.games if raw.day and raw.day <= today]
    steps = [((b - a).days, raw) for (a, _above), (b, raw) in pairwise(dated)]
    forward = 1 if sum((days > 0) - (days < 0) for days, _raw in steps) >= 0 else -1
    jumps = [raw for days, raw in steps if days * forward < -200]
    return jumps if len(jumps) < 4 else []


def _unclear_events(table: Table) -> Iterator[ImportQuestion]:
    for role in ("yakitori", "yakuman", "chombo"):
        is_open = role in table.layout.roles and not table.sheet.said(role)
        if is_open and (player := unclear_mark(table, role)):
            sentence = _("Does “%(text)s” in %(cells)s mean that it happened to that player?")
            yield _about_column(table, player, role, sentence, role, "ignore")


def _ticks(table: Table) -> Iterator[ImportQuestion]:
    """A column of yes and no under an unknown heading may say which games count."""
    layout = table.layout
    lines = {each.line for raw in table.games for each in raw.players}
    for at, heading in enumerate(headings_at(table.rows, layout.header)):
        is_unknown = not layout.roles[at] and is_word(heading) and not kind_of(heading)
        if is_unknown and not line_kind(heading) and are_ticks(table.rows[n][at] for n in lines):
            for origin in table.origins(min(lines), at)[:1]:
                area = _column_of(table, table.sheet.address(*origin))
                sentence = _(
                    "The column %(cells)s, “%(heading)s”, is not part of any game, and is no total."
                )
                sentence %= {"cells": area, "heading": text_of(heading)[:30]}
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


def _undated(table: Table) -> Iterator[RawGame]:
    """Games that take their date from above, although they may be another day's."""
    yield from (*_below_a_late_date(table), *_told_later(table))
    if len({raw.shared.get("date") for raw in table.games}) > 1:
        yield from (raw for above, raw in pairwise(table.games) if _begins_again(table, above, raw))


def _below_a_late_date(table: Table) -> list[RawGame]:
    """If the first evening's date stands below its first game, the others' may as well."""
    first, dated = table.games[0], [raw for raw in table.games if "date" in raw.shared]
    is_late = dated and first is not dated[0] and first.day and first.day == dated[0].day
    if not (is_late and "date" in table.layout.roles):
        return []
    return [raw for raw in dated if not raw.shared.is_own("date") and raw.day != dated[-1].day][:1]


def _told_later(table: Table) -> Iterator[RawGame]:
    """In a chat, the first game after words such as 昨日の結果."""
    start = 0
    for raw in table.games if table.layout.shape == TYPED else ():
        if source := raw.shared.borrowed.get("date"):
            words = chain(*table.rows[max(start, source[0]) : raw.line + 1])
            if any(_EARLIER.search(plain(x)) for x in words if x and not caption_date(x)):
                yield raw
        start = raw.line + 1


def _begins_again(table: Table, above: RawGame, raw: RawGame) -> bool:
    """Where each evening has its date, one that begins again at game 1 needs one."""
    date = raw.shared.address("date")
    if not date or date != above.shared.address("date"):
        return False
    if "date" in table.layout.roles and raw.shared.get("table") == above.shared.get("table"):
        cells: list[Row] = [[each.shared.get("game", "")] for each in (above, raw)]
    elif "date" not in table.layout.roles and raw.block != above.block:
        cells = [table.rows[each.line][: table.layout.first_player_column] for each in (above, raw)]
    else:
        return False
    last, first = ("".join(filter(str.isdigit, "".join(map(plain, each)))) for each in cells)
    plays_on = {each.name for each in raw.players} & {each.name for each in above.players}
    return first == "1" and last not in ("", "1") and bool(plays_on)


_OF_GAMES = {
    _under_a_caption: gettext_lazy(
        "The caption above %(where)s is no date. Is this a game, on the day of those above?"
    ),
    _undated: gettext_lazy(
        "The games from %(where)s on have no date of their own. Count them on the day of "
        "those above, or write their date in the file."
    ),
    _out_of_order: gettext_lazy("The date jumps by many months at %(where)s. Is its year right?"),
    _odd_sized: gettext_lazy("The figures in %(where)s are unlike the other games'. Is it a game?"),
    _twins: gettext_lazy("%(where)s is repeated below, exactly or nearly. Does it count too?"),
    _struck: gettext_lazy("The figures in %(where)s are crossed out. Does that game count?"),
}
