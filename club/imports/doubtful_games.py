"""Games that add up, and may still be no games, or not that day's."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy

from club.imports.cells import Row, is_blank, plain
from club.imports.choices import ImportQuestion
from club.imports.dates import caption_date
from club.imports.running_totals import WIDEST_GAME, usual_spread
from club.imports.shapes.layout import TYPED
from club.imports.table import RawGame, Table
from club.imports.triage import names_kind_of_game

_EARLIER = re.compile(
    r"(?:昨[日夜晩]|きのう|おととい|先[日週]|[月火水木金土日]曜日?|\d[/月]\d\d?日?)の"
    r"|\b(?:yesterday|last (?:night|week))"
)
_SO_FAR = re.compile(r"今[月期年]|現[在時]|時点|暫定|ところ|こ[これ]まで|\b(?:so far|standings)")
_SENTENCE = re.compile(r"[ぁ-ん]{3}|[はがで]$|[a-z] [a-z]+ [a-z]")
_TALK = re.compile(r"[ぁ-ん!?。]$")  # how a sentence ends, and a caption doesn't
FEW_CHIPS = 12  # In pt, a usual game's first and last lie further apart.
_WITH_UMA = 55


def doubtful_games(table: Table) -> Iterator[ImportQuestion]:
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
    is_varied = 2 * len(patterns) > len(table.games[:50]) and usual_spread(twins) >= FEW_CHIPS
    return [raw for raw in twins if raw.day and is_varied]


def _odd_sized(table: Table) -> Iterator[RawGame]:
    """Chips, yen, a carry-over and an example add up too, but their figures are unlike games'."""
    if "points" in table.layout.roles:
        top = table.games[:20]  # where examples stand. Further down, round figures are chance.
        even = [raw for raw in top if not any(x.score % 5000 for x in raw.players)]
        yield from (raw for raw in even if 2 * len(even) <= len(top) and not raw.fault)
        return
    spreads = [usual_spread([raw]) for raw in table.games]
    usual = sorted(spreads)[2 * len(spreads) // 3]
    for at, spread in enumerate(spreads if usual else ()):
        is_small = _WITH_UMA < usual < WIDEST_GAME and 0 < 4 * spread < usual
        if is_small or (spread > WIDEST_GAME and spread > (8 if at else 2) * usual):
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


def _out_of_order(table: Table) -> list[RawGame]:
    """A few games that jump months against the table's order, as when a year is mistyped."""
    today = localdate()  # A later day makes a bad row.
    dated = [(raw.day, raw) for raw in table.games if raw.day and raw.day <= today]
    steps = [((b - a).days, raw) for (a, _above), (b, raw) in pairwise(dated)]
    forward = 1 if sum((days > 0) - (days < 0) for days, _raw in steps) >= 0 else -1
    jumps = [raw for days, raw in steps if days * forward < -200]
    return jumps if len(jumps) < 4 else []


def _undated(table: Table) -> Iterator[RawGame]:
    """Games that take their date from above, although they may be another day's."""
    yield from _below_a_late_date(table)
    yield from (raw for raw in _after_words(table, _EARLIER) if "date" in raw.shared.borrowed)
    if len({raw.shared.get("date") for raw in table.games}) > 1:
        yield from (raw for above, raw in pairwise(table.games) if _begins_again(table, above, raw))


def _below_a_late_date(table: Table) -> list[RawGame]:
    """If the first evening's date stands below its first game, the others' may as well."""
    first, dated = table.games[0], [raw for raw in table.games if "date" in raw.shared]
    is_late = dated and first is not dated[0] and first.day and first.day == dated[0].day
    if not (is_late and "date" in table.layout.roles):
        return []
    return [raw for raw in dated if not raw.shared.is_own("date") and raw.day != dated[-1].day][:1]


def _after_words(table: Table, pattern: re.Pattern[str]) -> Iterator[RawGame]:
    """In a chat, the first game after words such as 昨日の結果, since the last game or date."""
    start = 0
    for raw in table.games if table.layout.shape == TYPED else ():
        source = raw.shared.address("date") or (0, 0)
        words = chain(*table.rows[max(start, source[0]) : raw.line + 1])
        if any(pattern.search(plain(x)) for x in words if x and not caption_date(x)):
            yield raw
        start = raw.line + 1


def _told_as_standings(table: Table) -> list[RawGame]:
    """Results within a sentence, where the other games have none, or after words such as 現在."""
    if table.layout.shape != TYPED or "points" in table.layout.roles:
        return []
    leads = ((raw, plain(table.rows[raw.line][2]).split()) for raw in table.games)
    told = [x for x, lead in leads if _SENTENCE.search(" ".join(lead[x.shared.is_own("time") :]))]
    return [*told * (2 * len(told) <= len(table.games)), *_after_words(table, _SO_FAR)]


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
    _told_as_standings: gettext_lazy("%(where)s may be standings. Is it one game?"),
    _twins: gettext_lazy("%(where)s is repeated below, exactly or nearly. Does it count too?"),
    _struck: gettext_lazy("The figures in %(where)s are crossed out. Does that game count?"),
}
