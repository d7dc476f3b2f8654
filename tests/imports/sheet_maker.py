"""Writes a known ledger as a club might: in any layout, with the things that people add."""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import combinations, groupby, zip_longest
from typing import NamedTuple

from scoring import Game, Rules, preset, settle
from tests.imports.made_up import as_csv, as_xlsx

JAPANESE = (
    "佐藤 鈴木 髙橋 田中 伊藤 林 小林 東 西 森 卓 さんま まーくん ジョー ﾀﾅｶ 山本さん 中村 太 "
)
JAPANESE += "金子 大西 計良 南田"
ENGLISH = "Amir Jürgen O'Neill May Zoë Mark Priya Ingrid Mateus Max West Lena Sven Ron"
PLACE_POINTS = Rules.parse(
    {
        "name": "Places",
        "start": 25000,
        "return_points": 25000,
        "count_points": False,
        "uma": [4, 2, 1, 0],
    }
)
NOTES = [
    "※同点は起家優先",
    "次回は{next}の予定です",
    "メモ: 2卓目は時間切れ",
    "会場: 公民館",
    "休憩",
    "お疲れさまでした",
]
FAULTS = ("total", "error", "date", "label", "missing", "stray", "twice", "yen", "honorific")
FAULTS += ("standings",)


class Played(NamedTuple):
    day: date
    round: int
    names: list
    points: list
    results: list
    places: tuple
    uma: list


@dataclass
class MadeSheet:
    data: bytes
    rules: Rules
    games: list
    layout: str
    choices: dict = field(default_factory=dict)  # what its owner knows that the file lacks
    fault: str = ""  # if any, it may be refused, and with a wrong total it must be


def make(seed):
    return _Maker(seed).sheet()


class _Maker:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.is_english = self.odds(0.2)
        self.layout = self.pick(*LAYOUTS, "across", "across", "pairs", "blocks")
        self.tables = (
            2
            if self.layout in ("side_by_side", "two_in_a_row")
            or (self.layout in ("pairs", "typed", "player_rows") and self.odds(0.25))
            else 1
        )
        name = self.pick("tenhou", "tenhou-rounded", "m-league", "tenhou", "tenhou-3p")
        self.rules = PLACE_POINTS if self.layout == "places" else preset(name)
        self.is_workbook = self.layout not in ("typed", "chat") and self.odds(0.4)
        self.minus, self.plus = self.pick("-", "-", "-", "▲", "△", "−"), self.pick("", "", "+")
        self.unit = self.pick(1, 1, 1, 100)
        self.has_commas = self.odds(0.15)
        self.fault = self.pick(*FAULTS) if self.odds(0.15) else ""
        self.made_fault = ""
        self.games = self._ledger()
        self.choices, self.running = {}, Counter()

    def odds(self, share):
        return self.chance.random() < share

    def pick(self, *options):
        return self.chance.choice(options)

    def word(self, japanese, english):
        return self.pick(*(english if self.is_english else japanese).split("|"))

    def _ledger(self):
        size, chance = self.rules.players, self.chance
        pool = [
            *(ENGLISH if self.is_english else JAPANESE).split(),
            self.word("鈴木 一郎", "Tom B"),
        ]
        self.people = chance.sample(pool, size * self.tables + self.pick(0, 0, 1, 2, 4))
        day, games = date(2023, 1, 5) + timedelta(days=chance.randrange(900)), []
        for _evening in range(self.pick(1, 2, 2, 3, 4, 6, 9)):
            day += timedelta(days=self.pick(3, 7, 7, 14, 28))
            present = chance.sample(
                self.people, chance.randint(size * self.tables, len(self.people))
            )
            for number in range(1, self.pick(2, 3, 3, 4, 5, 6) + self.odds(0.9)):
                if number == 1 or self.layout != "side_by_side":
                    seated = chance.sample(present, size * self.tables)
                for table in range(self.tables):
                    games.append(
                        self._game(day, number, chance.sample(seated[table * size :][:size], size))
                    )
        return games

    def _game(self, day, number, names):
        while True:
            points = [self.rules.start + 100 * round(self.chance.gauss(0, 130)) for _ in names[1:]]
            points.append(self.rules.table_total - sum(points))
            if len(set(points)) == len(points):
                settled = settle(Game(points=points), self.rules)
                results, uma = (
                    [each / 1000 for each in row]
                    for row in (settled.results, settled.points_moved["uma"])
                )
                return Played(day, number, names, points, results, settled.places, uma)

    def pt(self, figure):
        figure = round(figure, 1) + 0
        figure = int(figure) if figure == int(figure) else figure
        if self.is_workbook and self.minus == "-":
            return figure
        return f"{self.minus if figure < 0 else self.plus if figure else ''}{abs(figure)}"

    def held(self, points):
        points //= self.unit
        if self.is_workbook:
            return points
        return f"{points:,}" if self.has_commas else str(points).replace("-", self.minus)

    def figures(self, game, kind):
        if kind in ("points", "place"):
            return list(map(self.held, game.points) if kind == "points" else game.places)
        if kind == "running":
            self.running.update(dict(zip(game.names, game.results, strict=True)))
            return [self.pt(self.running[name]) for name in game.names]
        scores = [result - uma for result, uma in zip(game.results, game.uma, strict=True)]
        held = {"uma": game.uma, "score": scores}.get(kind, game.results)
        if kind in ("+", "-"):
            return [abs(each) if (each < 0) == (kind == "-") else "" for each in held]
        return list(map(self.pt, held))

    def heading(self, kind):
        words = {
            "points": ("点数|素点|持ち点|得点", "Score|Points|Raw score"),
            "result": ("pt|ポイント|収支|成績|スコア", "Result|Pt|Net|+/-"),
            "total": ("合計|計|トータル", "Total"),
            "running": ("トータル|累計|通算", "Total|Running total"),
            "score": ("スコア|点|得点", "Score"),
            "uma": ("ウマ|順位点", "Uma"),
            "place": ("着順|順位", "Place|Rank"),
            "+": ("＋", "+"),
            "-": ("－", "-"),
        }
        return self.word(*words[kind])

    def kinds(self, *more):
        usual = [
            "points",
            "points",
            "result",
            "result",
            "points result",
            "points place result",
            "score uma",
            "score uma total",
        ]
        return self.pick(*usual, *more).split()

    def sheet(self):
        if self.layout in ("typed", "chat"):
            data = "\n".join(_typed(self)).encode(self._encoding())
        else:
            tabs = _Frame(self).tabs()
            if self.is_workbook:
                data = as_xlsx(**tabs)
            else:
                [rows] = tabs.values()
                rows = [[*row, *[""] * (max(map(len, rows)) - len(row))] for row in rows]
                data = as_csv(rows, self._encoding(), self.pick(",", ",", "\t"))
        return MadeSheet(data, self.rules, self.games, self.layout, self.choices, self.made_fault)

    def _encoding(self):
        return self.pick(
            "utf-8", "utf-8-sig", *["cp932"] * (not self.is_english and self.minus != "−")
        )

    def spoils(self, fault):
        """True once, if this is the sheet's fault."""
        if self.fault == fault and not self.made_fault and self.odds(0.5):
            self.made_fault = fault
            return True
        return False


def totals_of(games):
    totals = Counter()
    for game in games:
        totals.update(dict(zip(game.names, game.results, strict=True)))
    return totals


def _mixed(*lists):
    return [cell for cells in zip(*lists, strict=True) for cell in cells]


class _Pairs:
    """A row for each game, by seat, by place or numbered."""

    def __init__(self, maker):
        self.maker, self.kinds = maker, maker.kinds()
        size = maker.rules.players
        style = maker.pick("seat", "seat", "place", "number")
        self.seats = {
            "seat": maker.word(
                "東家 南家 西家 北家|東 南 西 北|起家 南家 西家 北家", "East South West North"
            ),
            "place": maker.word("1位 2位 3位 4位|1着 2着 3着 4着", "1st 2nd 3rd 4th"),
            "number": maker.word(
                "名前1 名前2 名前3 名前4", "P1 P2 P3 P4|Player1 Player2 Player3 Player4"
            ),
        }[style].split()[:size]
        self.is_by_place, self.style = (
            style == "place",
            maker.pick("pairs", "pairs", "groups", "two rows"),
        )
        self.words = list(map(maker.heading, self.kinds))

    def header(self, people):
        seats, words = self.seats, self.words
        if self.style == "groups":
            return [[*seats, *(f"{seat} {word}" for word in words for seat in seats)]]
        if self.style == "pairs":
            return [[cell for seat in seats for cell in (seat, *words)]]
        name = "Name" if self.maker.is_english else "名前"
        return [
            [cell for seat in seats for cell in (seat, *[""] * len(words))],
            [name, *words] * len(seats),
        ]

    def rows(self, games, people):
        for game in games:
            lists = [game.names, *(self.maker.figures(game, kind) for kind in self.kinds)]
            if self.is_by_place:
                lists = [
                    [cell for _place, cell in sorted(zip(game.places, each, strict=True))]
                    for each in lists
                ]
            yield [
                [cell for each in lists for cell in each]
                if self.style == "groups"
                else _mixed(*lists)
            ]


class _Hands(_Pairs):
    """A row for each hand, with the points after it, or the final points in every row."""

    def __init__(self, maker):
        super().__init__(maker)
        self.kinds, self.words, self.style = ["points"], [maker.heading("points")], "pairs"
        self.seats = maker.word("東家 南家 西家 北家", "East South West North").split()[
            : maker.rules.players
        ]
        self.is_by_place, self.is_final = False, maker.odds(0.4)

    def header(self, people):
        return [
            [
                self.maker.word("局", "Hand"),
                self.maker.word("本場", "Honba"),
                *super().header(people)[0],
            ]
        ]

    def rows(self, games, people):
        maker = self.maker
        for game in games:
            hands = [
                f"{wind}{n}"
                for wind in maker.word("東南", "ES")
                for n in range(1, len(game.names) + 1)
            ]
            hands = sorted(hands + maker.chance.sample(hands, 2), key=hands.index)[
                : maker.pick(5, 10, 10)
            ]
            states = [
                game if self.is_final else maker._game(game.day, 0, game.names) for _ in hands[1:]
            ]
            rows = [row for [row] in super().rows([*states, game], people)]
            yield [[hand, int(hands[at - 1] == hand), *rows[at]] for at, hand in enumerate(hands)]


class _PlayerRows:
    def __init__(self, maker):
        self.maker, self.kinds = maker, maker.kinds("result running")
        self.has_seats, self.is_spaced = maker.odds(0.3), maker.odds(0.2)
        self.words = [
            maker.word("名前|氏名|プレイヤー", "Name|Player"),
            *map(maker.heading, self.kinds),
        ]

    def header(self, people):
        return [[*[self.maker.word("席", "Seat")] * self.has_seats, *self.words]]

    def rows(self, games, people):
        for game in games:
            seats = [self.maker.word("東南西北", "ESWN")[: len(game.names)]] * self.has_seats
            lists = [*seats, game.names, *(self.maker.figures(game, kind) for kind in self.kinds)]
            yield [*map(list, zip(*lists, strict=True)), *[[]] * self.is_spaced]


class _Stacked:
    """A row of names for each game, with its figures below."""

    def __init__(self, maker):
        self.maker, self.kinds = maker, maker.pick("points", "result", "points result").split()
        self.words = [maker.word("名前", "Name"), *map(maker.heading, self.kinds)]

    def header(self, people):
        return [
            [
                "",
                *self.maker.word("東 南 西 北", "East South West North").split()[
                    : self.maker.rules.players
                ],
            ]
        ]

    def rows(self, games, people):
        for game in games:
            lists = [game.names, *(self.maker.figures(game, kind) for kind in self.kinds)]
            yield [[word, *cells] for word, cells in zip(self.words, lists, strict=True)]


def _splits_twice(games, kind):
    figures = [
        round(10 * each)
        for game in games
        for each in (game.points if kind == "points" else game.results)
    ]
    tables = combinations(figures, len(games[0].names))
    return sum(2 * sum(table) == sum(figures) for table in tables) > 2


class _Across:
    """A column or several for each member."""

    def __init__(self, maker):
        self.maker = maker
        self.kinds = maker.kinds(
            "result", "result", "result", "result running", "+ -", "place result"
        )
        if maker.layout in ("down", "two_in_a_row", "places"):
            self.kinds = (
                ["place"]
                if maker.layout == "places"
                else [maker.pick("result", "result", "points")]
            )
        self.words = list(map(maker.heading, self.kinds))
        self.shows_places = maker.layout in ("across", "places") and maker.odds(0.15)
        self.blank = maker.pick("", "", "", "-", "休") if len(self.kinds) == 1 else ""

    def header(self, people):
        names = [cell for name in people for cell in (name, *[""] * (len(self.kinds) - 1))]
        return [names, *[self.words * len(people)] * (len(self.kinds) > 1)]

    def rows(self, games, people):
        is_joined = self.maker.layout == "two_in_a_row"
        if is_joined and _splits_twice(games, self.kinds[0]):
            self.maker.made_fault = self.maker.made_fault or "ambiguous"
        for tables in [games] if is_joined else ([game] for game in games):
            cells = {}
            for game in tables:
                lists = [self.maker.figures(game, kind) for kind in self.kinds]
                if self.shows_places and self.kinds == ["result"] and not is_joined:
                    lists = [list(map("{}({})".format, lists[0], game.places))]
                elif self.shows_places and self.kinds == ["place"]:
                    lists = [["◎○△×"[place - 1] for place in game.places]]
                cells |= zip(game.names, zip(*lists, strict=True), strict=True)
            yield [
                [
                    cell
                    for name in people
                    for cell in cells.get(name, [self.blank] * len(self.kinds))
                ]
            ]

    def line(self, figures, people):
        """A figure in pt for each member, under their result."""
        wanted = next(
            (kind for kind in ("total", "result", "score") if kind in self.kinds), self.kinds[0]
        )
        row = []
        for name in people:
            for kind in self.kinds:
                is_own = (
                    kind == ("-" if figures.get(name, 0) < 0 else "+")
                    if "+" in self.kinds
                    else kind == wanted
                )
                figure = figures.get(name, "") if is_own else ""
                row.append(
                    ""
                    if figure == ""
                    else round(abs(figure), 1)
                    if kind in "+-"
                    else self.maker.pt(figure)
                )
        return row


LAYOUTS = {
    "pairs": _Pairs,
    "player_rows": _PlayerRows,
    "stacked": _Stacked,
    "hands": _Hands,
    "side_by_side": None,
    "typed": None,
    "chat": None,
} | dict.fromkeys(("across", "down", "blocks", "two_in_a_row", "places"), _Across)


class _Frame:
    """What stands around a layout's cells: dates, numbers, captions, totals, notes and tabs."""

    def __init__(self, maker):
        self.maker = m = maker
        self.body = (LAYOUTS[m.layout] or m.pick(_Across, _Pairs))(m)
        self.is_by_member = isinstance(self.body, _Across)
        self.has_blocks = m.layout == "blocks" or (m.layout == "side_by_side" and self.is_by_member)
        self.dating = (
            m.pick("caption", "corner")
            if self.has_blocks
            else m.pick("each", "each", "once", "caption")
        )
        if m.layout == "down":
            self.dating = m.pick("each", "once")
        self.tabbing = m.pick("", "", "month", "day") if m.is_workbook else ""
        self.dating = "tab" if self.tabbing == "day" else self.dating
        self.numbering = m.pick("", "{}", "{}", m.word("{}回戦|第{}戦", "Game {}"))
        if (
            self.dating in ("corner", "tab")
            or m.layout in ("hands", "stacked")
            or (m.layout == "player_rows" and m.odds(0.5))
        ):
            self.numbering = self.numbering or "{}"
        self.lead = [m.word("日付|日にち|対局日", "Date")] * (self.dating in ("each", "once"))
        self.lead += [m.word("回戦|回|No.|対局", "Game|#|Round")] * bool(self.numbering) or [""] * (
            not self.lead
        )
        self.has_year = m.odds(0.7)
        self.date_style = m.chance.randrange(4)
        self.has_subtotals, self.repeats_header = m.odds(0.35), m.odds(0.15)
        self.has_notes, self.has_check = m.odds(0.25), m.odds(0.2)
        self.gap = m.pick(0, 1)

    def date(self, day):
        m = self.maker
        if m.spoils("date"):
            return "#REF!"
        if m.is_english:
            return (
                day
                if m.is_workbook
                else day.isoformat()
                if self.date_style
                else f"{day.day} {day:%b %Y}"
            )
        if not self.has_year:
            return f"{day.month}月{day.day}日" if self.date_style % 2 else f"{day.month}/{day.day}"
        written = f"{day.year}/{day.month}/{day.day}"
        weekday = f"{written}({'月火水木金土日'[day.weekday()]})"
        reiwa = f"R{day.year - 2018}.{day.month}.{day.day}"
        return (
            [
                datetime(*day.timetuple()[:3]) if m.is_workbook else written,
                weekday,
                reiwa,
                f"{day.year}年{day.month}月{day.day}日",
            ][self.date_style]
            if m.is_workbook or self.date_style
            else written
        )

    def tabs(self):
        m = self.maker
        style = m.chance.randrange(3)

        def name(game):
            day = game.day
            if self.tabbing == "day":
                return (
                    [f"{day.month}.{day.day}", f"{day:%m%d}", f"{day.month}月{day.day}日"][style]
                    if not m.is_english
                    else day.isoformat()
                )
            if self.tabbing == "month":
                return (
                    f"{day:%B %Y}"
                    if m.is_english
                    else [
                        f"R{day.year - 2018}.{day.month}",
                        f"{day.year}年{day.month}月",
                        f"{day.month}月",
                    ][style]
                )
            return self.only_name

        self.only_name, self.carries = (
            m.word("成績|Sheet1|順位戦|記録", "Games|Sheet1"),
            m.odds(0.4),
        )
        tabs, done = {}, []
        for tab, games in groupby(m.games, name):
            games = list(games)
            tabs[tab] = self._tab(games, done)
            done += games
        if m.is_workbook and m.odds(0.3):
            tabs[m.word("集計|順位表|まとめ", "Standings")] = self._standings(m.games)
        if m.is_workbook and m.odds(0.2):
            tabs[m.word("名簿", "Members")] = [
                [m.word("名前", "Name"), m.word("会費", "Fee")],
                *([name, 1000] for name in m.people),
            ]
        return tabs

    def _tab(self, games, earlier):
        m = self.maker
        rows = self._table(games, earlier)
        if m.layout == "down":
            rows = [list(row) for row in zip_longest(*filter(None, rows), fillvalue="")]
        where = m.pick("", "", "", "side", "below")
        if where == "side":
            width = max(map(len, rows)) + m.pick(1, 1, 2)
            beside = zip_longest(rows, self._standings(games), fillvalue=[])
            rows = [[*left, *[""] * (width - len(left)), *right] for left, right in beside]
        elif where == "below":
            rows += [[], *self._standings(games)]
        if m.spoils("stray"):
            rows += [
                [],
                *(
                    [name, m.pt(result)]
                    for name, result in zip("甲乙丙丁", (51.5, 8, -19.5, -40), strict=True)
                ),
            ]
        indent = [""] * m.pick(0, 0, 1)
        return [[*indent, *row] for row in (*self._title(games), *rows)]

    def _title(self, games):
        m, year = self.maker, games[0].day.year
        title = [m.word("成績表|月例会 成績表|第3期 リーグ戦", "Club results|Riichi league")]
        if not m.is_english and (not self.has_year or self.dating == "tab"):
            title = [m.pick(f"{year}年 {title[0]}", f"令和{year - 2018}年 {title[0]}")]
        elif m.odds(0.4):
            return []
        if m.odds(0.25):
            stamp = games[-1].day + timedelta(days=m.pick(2, 40, 400))
            title += ["", "", m.word("更新日|最終更新", "Updated"), stamp]
        rule = [
            m.word("持ち点", "Start"),
            m.rules.start,
            m.word("返し", "Return"),
            m.rules.return_points,
        ]
        return [title, *[rule] * m.odds(0.15), *[[]] * m.odds(0.5)]

    def _standings(self, games):
        m, counts = self.maker, Counter(name for game in games for name in game.names)
        columns = m.pick([1, 2], [0, 1, 2], [0, 1, 2, 3], [0, 1, 3, 2, 4])
        words = (
            ("順位", "Rank"),
            ("名前|氏名", "Name"),
            ("合計|トータル|ポイント", "Total|Points"),
            ("対局数|半荘数", "Games"),
            ("平均", "Average"),
        )
        rows = [[m.word(*pair) for pair in words]]
        for rank, (name, total) in enumerate(totals_of(games).most_common(), 1):
            rows.append(
                [
                    rank,
                    name,
                    m.pt(total + 10 * m.spoils("total")),
                    counts[name],
                    round(total / counts[name], 2),
                ]
            )
        return [[row[at] for at in columns] for row in rows]

    def _table(self, games, earlier):
        m, rows = self.maker, []
        people = [name for name in m.people if m.odds(0.8) or name in totals_of(games)]
        has_lines = (
            self.is_by_member
            and m.layout != "side_by_side"
            and self.body.kinds not in (["points"], ["place"])
        )
        carried = totals_of(earlier) if has_lines and self.carries and not self.has_blocks else {}
        people += [name for name in carried if name not in people]
        m.running = Counter(carried)
        for at, (day, evening) in enumerate(groupby(games, lambda game: game.day)):
            evening = list(evening)
            if self.has_blocks:
                people, m.running = list(totals_of(evening)), Counter()
            caption = [[self._caption(day, at)]] if self.dating == "caption" else []
            if at == 0 or self.has_blocks or (self.repeats_header and m.layout != "down"):
                rows += [*caption, *self._header(day, evening, people)]
            else:
                rows += caption
            if at == 0 and carried:
                rows.append(
                    self._line(m.word("前回まで|繰越|先月まで", "Carried over"), carried, people)
                )
            rows += self._evening(evening, people)
            rows += self._foot(evening, people) if has_lines else []
            if m.layout != "down":
                soon = day + timedelta(days=2)
                note = m.pick(*NOTES).format(next=f"{soon.month}/{soon.day}")
                rows += [[note]] * (m.odds(0.08) and not m.is_english) + [[]] * m.odds(
                    0.3 + 0.6 * self.has_blocks
                )
        if has_lines and not self.has_blocks and m.odds(0.6):
            totals = totals_of(games)
            totals.update(carried)
            totals[games[0].names[0]] += 10 * m.spoils("total")
            rows.append(self._line(m.word("合計|総合計|トータル|計", "Total"), totals, people))
            ranks = {name: rank for rank, (name, _total) in enumerate(totals.most_common(), 1)}
            rows += [self._line(m.word("順位", "Rank"), ranks, people)] * m.odds(0.3)
        return rows

    def _caption(self, day, at):
        written = self.date(day)
        is_worded = isinstance(written, str) and self.maker.odds(0.4) and written[0] != "#"
        return (
            self.maker.word(f"第{at + 1}回例会 {written}|{written} 例会|■{written}", f"{written}")
            if is_worded
            else written
        )

    def _header(self, day, evening, people):
        m = self.maker
        if m.layout == "side_by_side":
            sides = [self.body.header(game.names) for game in evening[:2]]
            rows = [[*left, *[""] * self.gap, *right] for left, right in zip(*sides, strict=True)]
            width = len(sides[0][0]) + self.gap - 1
            rows = [[m.word("A卓", "Table 1"), *[""] * width, m.word("B卓", "Table 2")], *rows]
        else:
            rows = self.body.header(people)
        more = [m.word("計|チェック", "Check")] * (self.has_check and self.is_by_member) + [
            m.word("備考|メモ", "Notes")
        ] * self.has_notes
        at = len(rows) - 1 if not self.is_by_member else int(m.layout == "side_by_side")
        lead = [self.date(day), *self.lead[1:]] if self.dating == "corner" else self.lead
        more *= m.layout != "down"
        return [
            [*lead, *row, *more] if n == at else [*[""] * len(lead), *row]
            for n, row in enumerate(rows)
        ]

    def _evening(self, evening, people):
        m, rows = self.maker, []
        for number, games in groupby(evening, lambda game: game.round):
            games = list(games)
            if m.layout == "side_by_side":
                [[left]], [[right]] = (
                    self.body.rows([game], evening[at].names) for at, game in enumerate(games)
                )
                parts = [[[*left, *[""] * self.gap, *right]]]
            else:
                parts = list(self.body.rows(games, people))
            for at, part in enumerate(parts):
                count = number if m.layout != "player_rows" else (number - 1) * m.tables + at + 1
                for n, row in enumerate(part):
                    rows.append(
                        row
                        and self._framed(
                            row, games[0].day, count, is_first=not rows, is_later=n > 0
                        )
                    )
        return rows

    def _framed(self, row, day, number, *, is_first, is_later):
        m = self.maker
        is_blank = is_later and (
            m.layout == "stacked" or (self.dating == "once" and m.layout != "hands")
        )
        lead = []
        if self.dating in ("each", "once"):
            lead.append(
                self.date(day) if is_first or (self.dating == "each" and not is_blank) else ""
            )
        lead += ["" if is_blank else self.numbering.format(number)] * (len(self.lead) > len(lead))
        figures = [at for at, cell in enumerate(row) if str(cell)[-1:].isdigit() and at > 1]
        if figures and m.layout != "hands" and m.odds(0.2):
            row[figures[0]] = (
                "#N/A" if m.spoils("error") else "" if m.spoils("missing") else row[figures[0]]
            )
        check = [0] * (self.has_check and self.is_by_member)
        note = [
            m.word("||||オーラス逆転|国士テンパイ|2本場で終了", "|||close finish")
        ] * self.has_notes
        return [*lead, *row, *(check + note) * (m.layout != "down")]

    def _line(self, label, figures, people):
        lead = [""] * len(self.lead)
        lead[self.maker.pick(0, -1)] = label
        return [*lead, *self.body.line(figures, people)]

    def _foot(self, evening, people):
        m, rows = self.maker, []
        if self.has_subtotals or (self.has_blocks and m.odds(0.7)):
            rows.append(
                self._line(m.word("小計|計|本日計|合計", "Subtotal"), totals_of(evening), people)
            )
        names = evening[-1].names
        extra = dict(zip(names, [7, -3, -4] if len(names) == 3 else [6, 3, -2, -7], strict=True))
        if len(evening) > 2 and m.spoils("yen"):
            rows.append(self._line("", {x: 50 * y for x, y in totals_of(evening).items()}, people))
        elif m.spoils("label"):
            rows.append(self._line(m.word("おまけ|ジュース|特別", "Side pot"), extra, people))
        elif m.odds(0.15):
            rows.append(
                self._line(m.word("チップ|祝儀|ハンデ|トビ賞", "Chips|Handicap"), extra, people)
            )
        return rows


def _typed(m):
    """Lines of a chat or a memo."""
    kind = m.pick("points", "result", "result", "both")
    m.has_commas &= m.unit == 1
    is_together = m.layout == "chat" and kind != "both" and not m.is_english and m.odds(0.4)
    rank = m.pick("", "", m.word("{}位 |<{}位> |{}着 ", "{}. "))
    between, opening = (
        m.pick(" ", " ", m.word("　", " "), ": "),
        m.word("||終局|結果 ", "|Result: "),
    )
    between = m.word("が", " ") + " " if m.odds(0.1) else between
    parting, has_times = m.pick(" ", m.word("、", ", "), " / "), m.odds(0.3)

    def written(game):
        figures = m.figures(game, "result" if kind == "result" else "points")
        if kind == "both":
            figures = [
                f"{a} ({b})" for a, b in zip(figures, m.figures(game, "result"), strict=True)
            ]
        players = sorted(
            zip(game.places, game.names, figures, strict=True),
            key=lambda each: each[0] * bool(rank),
        )
        if any(players[0][1] in x.names for x in m.games if x != game) and m.spoils("honorific"):
            players[0] = (
                players[0][0],
                players[0][1] + m.word("さん|君|ちゃん", "-san"),
                players[0][2],
            )
        if is_together:
            return [f"{name}{figure}" for _place, name, figure in players]
        return [f"{rank.format(place)}{name}{between}{figure}" for place, name, figure in players]

    for day, evening in groupby(m.games, lambda game: game.day):
        if day != m.games[0].day or day != m.games[-1].day or m.odds(0.5):
            yield m.word(
                f"{day.year}/{day.month}/{day.day}|{day.year}年{day.month}月{day.day}日 例会",
                str(day),
            )
        else:
            m.choices["day"] = day
        for game in (x for each in evening for x in [each] * (1 + m.spoils("twice"))):
            if m.layout == "chat":
                sender = f"{18 + game.round % 6}:05\t{m.people[0]}\t" if has_times else ""
                yield sender + opening + ("" if is_together else parting).join(written(game))
                yield from [sender + m.word("お疲れさま|次は19時からです", "good game")] * m.odds(
                    0.1
                )
            else:
                yield from [
                    m.word(f"【{game.round}回戦】|{game.round}回戦", f"Game {game.round}")
                ] * bool(opening)
                yield from [*written(game), ""]
    if m.layout == "chat" and kind == "result" and m.spoils("standings"):
        standings = zip(m.games[-1].names, m._game(day, 0, m.games[-1].names).results, strict=True)
        said = m.word("今月はいまのところ|みなさんの成績は", "So far this month")
        yield " ".join([said, *(f"{name} {m.pt(total)}" for name, total in standings)])
    if m.layout == "typed" and kind != "points" and m.odds(0.4):
        yield m.word("【合計】|トータル", "Total")
        for place, (name, total) in enumerate(totals_of(m.games).most_common(), 1):
            yield f"{rank.format(place)}{name}{between}{m.pt(total + 10 * m.spoils('total'))}"
