"""Which of a table's lines are games, and which are totals, carry-overs and the like."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain

from django.utils.translation import gettext as _

from club.imports import balance
from club.imports.cells import (
    Cell,
    cached,
    figure_in,
    is_blank,
    is_error,
    is_figure,
    plain,
    text_of,
)
from club.imports.choices import ImportQuestion
from club.imports.dates import caption_date, date_in
from club.imports.hand_rows import whole_games
from club.imports.headings import (
    disowns_game,
    hints_at_extra,
    is_round,
    is_word,
    kind_of,
    labels_period,
    line_kind,
    names_table,
)
from club.imports.shapes.layout import (
    ACROSS,
    FIGURES,
    GAME_ROWS,
    PLAYER_ROWS,
    SCORES,
    TYPED,
    headings_at,
)
from club.imports.sheet import Use
from club.imports.table import OtherLine, RawGame, Table

_NAMES_A_GAME = re.compile(
    r"[\W\da-z]{0,4}\d[\W\da-z]{0,4}|.*\d[回節週日月]目?\W*"
    r"|.*(?:戦|半荘|東風|東南|卓|決勝|予選|例会|[三四]麻|サンマ|[一二三四五六七八九十]回).{0,3}|.{0,3}曜日?|\W*.?\W*"
    r"|同[上日]|今回|午[前後]|.*(?:game|round|final|semi|table|hanchan|ditto).*"
)
# Stricter, for a label that is unlike the others of its column.
_KIND_OF_GAME = re.compile(
    r"(?:.*(?:戦|半荘|東風|東南|卓|決勝|予選|例会|[三四]麻|サンマ)目?|(?:semi.?)?finals?|同[上日]?|ditto)"
    r"[\W\d]*|[\W\d]*[a-z]?[\W\d]*"
)
_MOST_RUNNING = 60  # members whose sums after each game are kept


def sort_lines(table: Table, lines: Iterable[RawGame]) -> list[ImportQuestion]:
    """Fills in the table's `games` and `others`. A line in doubt is a game, with a question."""
    entries = list(whole_games(table, lines))
    sorter = _Sorter(table, entries)
    games = [raw.line for raw in entries if len(raw.players) > 1]
    if table.layout.shape == PLAYER_ROWS and games == sorted(games):
        entries.sort(key=lambda raw: raw.line)  # Lines of totals go back among their games.
    for raw in entries:
        sorter.add(raw)
    return sorter.questions


def without_standings(tables: Sequence[Table]) -> list[Table]:
    """Drops tables that may be only standings, which add up to zero like a game.

    Their cells stay open, so they must then agree with the other tables' games, or be asked about.
    """
    sure = [table for table in tables if not _may_be_standings(table)]
    return sure if any(table.games for table in sure) else list(tables)


def _may_be_standings(table: Table) -> bool:
    layout = table.layout
    if layout.shape in (GAME_ROWS, TYPED) or "points" in layout.roles or table.sheet.said("block"):
        return False
    names = [each.name for raw in table.games for each in raw.players]
    if table.games and len(names) == len(set(names)) == len(table.games):
        return True  # A list of members.
    labels = (table.rows[raw.line][: layout.first_player_column] for raw in table.games)
    if layout.shape == PLAYER_ROWS:
        is_numbered = bool(layout.columns("game", "date", "table", "seat"))
    else:
        is_numbered = any(
            is_figure(each) or is_round(each) or date_in(each) for each in chain(*labels)
        )
    has_total = any(other.kind == "total" for other in table.others) and layout.shape == ACROSS
    return not (is_numbered or has_total) and len(names) == len(set(names))


class _Sorter:
    def __init__(self, table: Table, entries: Sequence[RawGame]) -> None:
        self.table, layout = table, table.layout
        self.questions: list[ImportQuestion] = []
        self.sums = _SumsSoFar(keeps_each=any("caption" in raw.shared for raw in entries))
        self.checks_sums = layout.shape != GAME_ROWS
        headings = headings_at(table.rows, layout.header)
        left = range(layout.first_player_column)
        self.labels = [at for at in left if layout.roles[at] not in ("rule", "hand", "seat")]
        last = max(layout.columns("name", *FIGURES), default=0)
        self.remarks = [at for at in layout.columns("") if last < at <= last + 3]
        sample = [table.rows[raw.line] for raw in entries[:200]]
        # A column of notes or venues has words on games too.
        self.wordy = {
            at
            for at in self.labels
            if layout.shape == TYPED
            or layout.roles[at] in ("date", "note")
            or kind_of(headings[at]) in ("other", "name")
            or 2 * sum(_is_remark(row[at]) for row in sample) > len(sample)
        }
        numbering = [at for at in self.labels if layout.roles[at] in ("game", "")]
        counts = Counter(at for row in sample for at in numbering if not is_blank(row[at]))
        self.numbers = [
            at for at, count in counts.items() if at not in self.wordy and layout.is_by_member
        ]
        self.is_numbered = any(counts[at] >= 0.7 * len(sample) for at in self.numbers)
        self.forms = {
            at: form
            for at in numbering
            if not ("points" in layout.roles or layout.shape == TYPED)
            and kind_of(headings[at]) not in ("other", "name")
            and (form := _usual_form([row[at] for row in sample]))
        }

    def add(self, raw: RawGame) -> None:
        table = self.table
        said = table.said_of(raw, "games", "chips", "adjustment", "uma")
        kind, label = ("game", "") if said == "games" else self._kind(raw)
        if (said or kind) == "uma" and self._add_uma(raw, is_said=bool(said)):
            return
        if said in ("chips", "adjustment"):
            table.others.append(OtherLine("bonus", label or str(table.where(raw.line)), raw, said))
        elif kind == "unused":
            table.mark(raw, Use.DERIVED)
        elif kind in ("game", "doubtful"):
            table.games.append(raw)
            for at in self.labels if said or label else ():
                table.sheet.mark(table.origins(raw.line, at), Use.TEXT)
            self.sums.add(raw if self.checks_sums else None)
        else:
            table.others.append(OtherLine(kind, label, raw))
            self.sums.note(kind, raw)
        if kind in ("doubtful", "uma") and said in ("", "uma"):
            self._ask(raw, kind, label)

    def _kind(self, raw: RawGame) -> tuple[str, str]:
        """What the line is, and the label that says so."""
        row, layout = self.table.rows[raw.line], self.table.layout
        if raw.line <= layout.header:
            label = next((text_of(row[at]) for at in self.labels if is_word(row[at])), "")
            return line_kind(label), label
        words = [(at, row[at]) for at in self.labels if row[at] != "" and _is_label(row[at])]
        if words and raw.players:  # Max may be a player, or a chat's sender.
            names = [each.name for each in raw.players]
            is_listed = len(names) > 2 and raw.players[0].is_own("name")
            words = [
                (at, word)
                for at, word in words
                if word not in names and not (is_listed and line_kind(word) == "statistic")
            ]
        words += [(-1, raw.shared["caption"])] if "caption" in raw.shared else []
        if len(raw.players) < 3 or "name" not in raw.players[0]:
            words += [(-1, each["name"]) for each in raw.players if line_kind(each.name)]
        if "caption" in raw.shared and self.sums.were(raw):
            return "unused", ""
        for at, word in words:
            is_period = labels_period(word) and "month" not in layout.roles
            is_total = at < 0 or (is_period and not any(map(date_in, row)))
            if kind := line_kind(word) or ("total" if is_total else ""):
                # Beside a game's own number, 役満 may only be a remark on that game.
                is_numbered = any(is_figure(row[other]) for other in self.numbers if other != at)
                is_remark = at >= 0 and (is_numbered or layout.roles[at] == "note")
                if is_remark and kind in ("bonus", "statistic") and len(raw.players) in (3, 4):
                    kind = "doubtful"
                return kind, text_of(word)
        kind, label = self._unlabelled(raw, [word for at, word in words if at not in self.wordy])
        if kind == "game" and (doubt := self._doubt(raw, [word for _at, word in words])):
            return "doubtful", doubt
        return kind, label

    def _doubt(self, raw: RawGame, labels: Sequence[Cell]) -> str:
        """A label or a remark by which the line may be no game, or one that doesn't count."""
        row, layout = self.table.rows[raw.line], self.table.layout
        note, names = raw.shared.get("note", ""), [each.name for each in raw.players]
        number = raw.shared.get("game", "")
        for word in (*labels, note, *(row[at] for at in self.remarks)):
            if word == "" or word in names:
                continue
            is_numbered = is_figure(number) or is_round(number)
            # Table points that add up are a game's, whatever was paid besides.
            may_be_extra = "points" not in layout.roles and not is_numbered
            if disowns_game(word) or (may_be_extra and hints_at_extra(word)):
                return text_of(word)
        if number != "" and figure_in(number) == 0 and "points" not in layout.roles:
            return text_of(number)  # Before game 1, it may be what was carried over.
        odd = (row[at] for at, form in self.forms.items() if _is_unlike(row[at], form))
        return text_of(next(odd, ""))

    def _unlabelled(self, raw: RawGame, words: Sequence[Cell]) -> tuple[str, str]:
        players, row = raw.players, self.table.rows[raw.line]
        is_nameless = not any("name" in each for each in players)
        if _is_unused(raw, is_nameless):
            return "unused", ""
        has_no_number = bool(self.numbers) and all(is_blank(row[at]) for at in self.numbers)
        if is_nameless and self.table.layout.shape == GAME_ROWS and not raw.shared.is_own("date"):
            return "", ""
        if self.checks_sums and self.sums.are(raw, least=1 if has_no_number else 2):
            return "total", ""
        if self.table.layout.shape == TYPED and len(players) > 4:
            return "", ""
        for word in words:
            if not (is_round(word) or _NAMES_A_GAME.fullmatch(plain(word))):
                return "doubtful", text_of(word)
        if self.table.layout.is_by_member:
            note = raw.shared.get("note", "")
            if line_kind(note) in ("carry", "chips", "total") or plain(note).startswith("ハンデ"):
                return "doubtful", text_of(note)
            if (has_no_number and self.is_numbered) or self._may_be_names(raw):
                return "doubtful", ""
        return "game", ""

    def _may_be_names(self, raw: RawGame) -> bool:
        """True for errors that stand where a header would, on which the games below depend."""
        if any(each.score for each in raw.players) or raw.shared.is_own("game"):
            return False
        is_apart = bool(self.table.games) and self.table.games[-1].line < raw.line - 1
        is_faulty = any(is_error(each.get(role, "")) for each in raw.players for role in SCORES)
        return is_faulty and is_apart and "date" not in self.table.layout.roles

    def _add_uma(self, raw: RawGame, *, is_said: bool) -> bool:
        """Adds a line of uma to the game just above it, if it is plainly that game's."""
        games = self.table.games
        if not games or (games[-1].line != raw.line - 1 and not is_said):
            return False
        own = {each.name: each for each in games[-1].players}
        if not all(each.name in own and "result" in each for each in raw.players):
            return False
        scores = [own[each.name].get("result", "") for each in raw.players]
        if not (is_said or balance.in_same_order(scores, [each["result"] for each in raw.players])):
            return False
        for each in raw.players:
            role = "bonus" if "uma" in own[each.name] else "uma"
            own[each.name].borrow(role, each["result"], (raw.line, each.columns["result"]))
        return True

    def _ask(self, raw: RawGame, kind: str, label: str) -> None:
        where = self.table.where(raw.line)
        answers = ["games", "ignore", *["adjustment"] * bool(label)]
        if kind == "uma":
            sentence = _("%(where)s, “%(label)s”, belongs to no one game.")
            answers = ["adjustment", "ignore"]
        elif label:
            sentence = _("%(where)s is labelled “%(label)s”. Is it a game?")
        else:
            sentence = _("%(where)s has no number, unlike the games around it. Is it one?")
        sentence %= {"where": where, "label": label[:40]}
        self.questions.append(ImportQuestion.about(where.area, sentence, *answers))


@cached
def _form(cell: Cell) -> str:
    return re.sub(r"[\d.]+", "#", plain(cell))


def _usual_form(cells: Sequence[Cell]) -> str:
    """What most of a column's labels have in common, such as "#", "#回戦" or "半荘", or ""."""
    form, count = Counter(map(_form, cells or [""])).most_common(1)[0]
    return form if count >= max(2, 0.7 * len(cells)) else ""


def _is_unlike(cell: Cell, form: str) -> bool:
    return is_word(cell) and _form(cell) != form and not names_kind_of_game(cell)


def names_kind_of_game(cell: Cell) -> bool:
    """True for 2回戦, 決勝 or a bare number, but not for 0509 or 5.9, which may be days."""
    is_like_a_day = re.search(r"\d\.\d|\d{3}", plain(cell))
    is_kind = _KIND_OF_GAME.fullmatch(plain(cell)) and not is_like_a_day
    return bool(is_kind) or is_round(cell) or names_table(cell)


def _is_remark(cell: Cell) -> bool:
    return is_word(cell) and not (line_kind(cell) or is_round(cell))


@cached
def _is_label(cell: Cell) -> bool:
    return bool(line_kind(cell)) or (is_word(cell) and not caption_date(cell))


def _is_unused(raw: RawGame, is_nameless: bool) -> bool:
    """True for a row that formulas have filled in before its game is played."""
    if not is_nameless and raw.players[0].score:
        return False
    scores = [each.get("points", each.get("result", "")) for each in raw.players]
    if is_nameless:
        has_points = any("points" in each.columns and "points" not in each for each in raw.players)
        return has_points or len(set(scores)) <= 1
    is_listed = all(each.is_own("name") for each in raw.players)
    return not is_listed and all(figure_in(cell) == 0 for cell in scores)


class _SumsSoFar:
    """Each member's figures so far, to know a line of totals that has no label."""

    def __init__(self, *, keeps_each: bool) -> None:
        self.keeps_each = keeps_each
        self.each: set[frozenset[tuple[str, Decimal]]] = set()  # the sums after each game
        self.all: dict[str, Decimal] = {}
        self.recent: dict[str, Decimal] = {}  # since the last subtotal or header
        self.games = self.recent_games = self.block = 0

    def add(self, raw: RawGame | None) -> None:
        if raw:
            if raw.block != self.block:
                self.recent, self.recent_games, self.block = {}, 0, raw.block
            self.games, self.recent_games = self.games + 1, self.recent_games + 1
            if self.keeps_each and len(self.all) <= _MOST_RUNNING:
                self.each.add(frozenset(pair for pair in self.all.items() if pair[1]))
            self._count(raw)

    def note(self, kind: str, raw: RawGame) -> None:
        if kind == "total":
            self.recent, self.recent_games = {}, 0
        elif kind == "carry" and not self.games:
            self._count(raw)
            self.recent = {}

    def _count(self, raw: RawGame) -> None:
        for player in raw.players:
            name, score = player.name, player.score
            self.all[name] = self.all.get(name, 0) + score
            self.recent[name] = self.recent.get(name, 0) + score

    def were(self, raw: RawGame) -> bool:
        """True if the line holds the sums after an earlier game, as running totals do."""
        scores = frozenset((each.name, each.score) for each in raw.players if each.score)
        return bool(scores) and scores in self.each

    def are(self, raw: RawGame, least: int) -> bool:
        """True if the line holds the sums of `least` games or more. Two equal games stay two."""
        for sums, games in ((self.all, self.games), (self.recent, self.recent_games)):
            if games >= least and all(sums.get(each.name, 0) == each.score for each in raw.players):
                names = {each.name for each in raw.players if each.score}
                if names and names == {name for name, total in sums.items() if total}:
                    return True
        return False
