"""Results typed as text, as in a chat: a game on one line, or a block with a line for each player.

The text is first laid out as cells, so that it is accounted for and shown like any sheet.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from club.imports import balance
from club.imports.cells import Cell, Row, figure_in, is_figure, plain
from club.imports.dates import caption_date, time_in
from club.imports.headings import is_heading, is_word, labels_total, place_of
from club.imports.shapes.body import Body
from club.imports.shapes.layout import TYPED, Layout
from club.imports.table import Cells, RawGame

# A line's cells: these, and then for each player a place, a seat, a name, figures and chips.
_LEAD = ("date", "time", "")
_FIGURES = 3
_EACH = _FIGURES + 4
_WHEN = re.compile(
    r"[\[【\s]*\W*?(?P<date>\d\d?[/.]\d\d?[/.]\d{4}"
    r"|(?:(?:令和|R)?\d{1,4}[/年.／-])?\d\d?[/月／]\d\d?日?|\d{4}[.-]\d\d?[.-]\d\d?)?"
    r"\s*(?:[(（]\w{1,3}[)）]|\w曜日)?[\s\]】,]*"
    r"(?P<time>(?:午[前後])?\d\d?[:：]\d\d(?::\d\d)?(?: ?[AP]M\b)?)?(?![\d.])(?:\]| - )?"
)
_ROUND = re.compile(
    r"\W*(?:第?\d+\s?(?:回戦|戦目?|半荘目?|試合目?|回目?)|[A-ZＡ-Ｚ\d]卓"
    r"|(?i:game|round) ?\d+)[:：】\])）]*(?:は(?![ぁ-ん]))?"
)
_SIGN = r"(?:[+＋±\-−－‐–▲△○〇×]|(?<![ぁ-ヿ])ー)"  # After kana, ー is part of the name.
_FIGURE = rf"(?:{_SIGN}\s?)?\d+(?:[,，]\d{{3}}(?!\d))*(?:[.．]\d+)?(?:点|枚|(?i:pts?|p)\b)?"
_PLACE = r"[1-9１-９]\d?(?:[位着]|st\b|nd\b|rd\b|th\b|\.(?!\d))|(?<!.[(（])[1-4][)）]"
_RANK = rf"[<＜(（\[【]?(?:{_PLACE}|[①-⑳🥇🥈🥉])[>＞)）\]】]?"
_SEAT = r"[\[【(（]?[東南西北](?:家[\]】)）]?|[\]】)）:：])"
# A name may hold digits where spaces part the words, and can't where all is run together.
_APART = re.compile(
    rf"(?<![^\s,、，/／|])(?:(?P<rank>{_RANK})|(?P<seat>{_SEAT}))"
    rf"|(?P<figure>(?:(?<![^\s:：(（=/→])|(?=[^\d\s])){_FIGURE}(?![^\s,、，/／(（)）\"→で]))"
)
_TOGETHER = re.compile(rf"(?P<rank>(?<!\d){_RANK})|(?P<seat>{_SEAT})|(?P<figure>{_FIGURE})")
_AROUND = ' \t　,、，/／|:：=・"()（）'
_OPENING = re.compile(
    r"(?:終局|終了|結果|最終結果|半荘|東風戦?|お疲れ様?(?:です|でした)?|(?i:results?|final)\b)\W*"
)


@dataclass
class _Player:
    name: str
    rank: str = ""
    seat: str = ""
    figures: list[str] = field(default_factory=list)


@dataclass
class _Line:
    date: str
    time: str
    lead: str
    players: list[_Player]
    rest: str = ""


def as_cells(text: str) -> list[Row]:
    lines = [_split(line) for line in text.splitlines()]
    players = [each for line in lines for each in line.players]
    names = {each.name for each in players}
    if 2 * sum(name[-1] in "がはも" for name in names) > len(names):  # 佐藤が+46、鈴木は-8
        for each in players:
            each.name = re.sub("(?<=.)[がはも]$", "", each.name)
    _trim_first_names(lines)
    rows = [
        [
            line.date,
            line.time,
            line.lead,
            *(cell for each in line.players for cell in _cells(each)),
            line.rest,
        ]
        for line in lines
    ]
    width = max(map(len, rows), default=0)
    return [[*row[:-1], *[""] * (width - len(row)), row[-1]] for row in rows]


def _cells(player: _Player) -> list[Cell]:
    chips = [each for each in player.figures if each.endswith("枚")][:1]
    figures = [each for each in player.figures if each not in chips] + [""] * _FIGURES
    last = " ".join(figures[_FIGURES - 1 :]).strip()
    return [player.rank, player.seat, player.name, *figures[: _FIGURES - 1], last, "".join(chips)]


def _split(text: str) -> _Line:
    when = _WHEN.match(text)
    is_when = when and (caption_date(when["date"] or "") or time_in(when["time"] or "") is not None)
    date, time = (when["date"] or "", when["time"] or "") if when and is_when else ("", "")
    lead, rest = "", text[when.end() :] if when and is_when else text
    if time and rest.startswith("\t") and rest.count("\t") > 1:  # A chat's export names the sender.
        lead, rest = rest[1:].split("\t", 1)
    while numbered := _ROUND.match(rest):
        lead, rest = f"{lead} {numbered[0]}", rest[numbered.end() :]
    rest = rest.lstrip(' \t　"')
    players, left = _players(rest, _APART)
    together, none = _players(rest, _TOGETHER)
    if not none and len(together) > len(players) and len(together) != 2:
        players, left = together, none
    if (
        not players
        or re.search(r"\d[月/／]\d", rest)
        or all(is_heading(each.name) and len(each.name) > 1 for each in players)
    ):
        return _Line(date, time, f"{lead} {rest}".strip(), [])
    for each in players if time and lead else ():
        each.name = lead.split()[0] if each.name in ("俺", "僕", "私", "自分") else each.name
    return _Line(date, time, lead.strip(), players, left)


def _players(text: str, tokens: re.Pattern[str]) -> tuple[list[_Player], str]:
    """The names that have figures after them, and the words that follow the last."""
    players: list[_Player] = []
    marks, end = {"rank": "", "seat": ""}, 0
    for token in tokens.finditer(text[:2000]):
        between, end = text[end : token.start()], token.end()
        name = re.sub(r"^\W+|[^\w.]+$", "", between)
        name += ")" * (name.count("(") > name.count(")")) + "）" * (
            name.count("（") > name.count("）")
        )
        if token.lastgroup != "figure":
            marks[token.lastgroup or ""] = token[0]
        elif not name and marks["seat"]:  # 西: was no seat but a name.
            players.append(_Player(marks["seat"].strip(_AROUND), marks["rank"], figures=[token[0]]))
            marks = {"rank": "", "seat": ""}
        elif is_word(name):
            players.append(_Player(name, figures=[token[0].strip()], **marks))
            marks = {"rank": "", "seat": ""}
        elif players and not name:
            players[-1].figures.append(token[0].strip())
        elif plain(token[0]).strip() in "1234" and not name:
            marks["rank"] = token[0]
        else:
            return [], text
    return players, text[end:].strip(_AROUND)


def _trim_first_names(lines: Sequence[_Line]) -> None:
    """Parts a line's first player from words before it, such as 終局 or a sender's name."""
    opening = [line for line in lines if len(line.players) > 1 or (line.players and line.time)]
    firsts = {id(line.players[0]) for line in opening}
    inner = {each.name for line in lines for each in line.players if id(each) not in firsts}
    names = {line.players[0].name for line in opening} - inner
    every = inner | names
    cuts = {name: [name[:at] for at in range(1, len(name)) if name[at:] in every] for name in names}
    counts = Counter(prefix for prefixes in cuts.values() for prefix in prefixes)
    known = [each for each, count in counts.items() if count > 1 or not each[-1].isalnum()]
    for line in opening:
        first = line.players[0]
        prefixes = [each for each in known if first.name.startswith(each)]
        prefixes += [word[0]] if (word := _OPENING.match(first.name)) else []
        prefix = max((each for each in prefixes if each != first.name), key=len, default="")
        if prefix and first.name not in inner:
            line.lead, first.name = (
                f"{line.lead} {prefix}".strip(),
                first.name.removeprefix(prefix).strip(),
            )


def recognise(rows: Sequence[Row]) -> tuple[float, Layout]:
    """How many games add up, and what each player's figures are."""
    seats = (len(rows[0]) - len(_LEAD)) // _EACH if rows else 0
    slots = [f"figure {at}" for at in range(_FIGURES)]

    def layout(figures: Sequence[str]) -> Layout:
        return Layout(
            TYPED, -1, (*_LEAD, *("place", "seat", "name", *figures, "chips") * seats, "note")
        )

    games = [raw.players for raw in read(rows, layout(slots)) if len(raw.players) in (3, 4)][:200]
    cells = [[[player.get(slot, "") for player in game] for game in games] for slot in slots]
    chosen = balance.roles_of(
        [balance.Series((at,), "", held, balance.fit_of(held)) for at, held in enumerate(cells)],
        [[player.name for player in game] for game in games],
    )
    roles = [chosen.by_column.get(at, "") for at in range(_FIGURES)]
    return chosen.has_scores * chosen.quality * len(games), layout(roles)


def read(rows: Sequence[Row], layout: Layout) -> Iterator[RawGame]:
    starts = range(len(_LEAD), len(layout.roles) - _EACH, _EACH)
    seats = [
        {layout.roles[at]: at for at in range(start, start + _EACH) if layout.roles[at]}
        for start in starts
    ]
    body = Body(rows, layout)
    block: list[RawGame] = []
    for line, row, shared in body:
        players = [each for seat in seats if "name" in (each := Cells(row, line, seat))]
        is_apart = block and line > block[-1].line + 1 and len(block) > 2
        if block and (is_apart or len(players) not in (1, 2) or shared.is_own("time") or row[2]):
            yield from _games_in(block)
            block = []
        if len(players) > 2:
            yield RawGame(line, shared, players, body.block)
        elif players and not labels_total(players[0].name):
            block.append(RawGame(line, shared, players, body.block))
    yield from _games_in(block)


def _games_in(block: Sequence[RawGame]) -> Iterator[RawGame]:
    """Lines that follow one another are one game, unless they part into games that add up alike."""
    players = [(raw, player) for raw in block for player in raw.players]
    firsts = [next(filter(is_figure, list(each.values())[::-1]), 0) for _raw, each in players]
    figures, size = [figure_in(cell) or 0 for cell in firsts], len(players)
    is_listing = any(
        (place_of(each.get("place", "")) is None) and "place" in each for _raw, each in players[4:]
    )
    for each in (3, 4) if size > 4 and not is_listing else ():
        sums = Counter(sum(figures[at : at + each]) for at in range(0, len(players), each))
        has_repeats = len({player.name for _raw, player in players}) < len(players)
        if len(players) % each == 0 and (len(sums) == 1 or (has_repeats and size == len(players))):
            size = each
    for at in range(0, len(players), size) if len(players) > 2 else ():
        first = players[at][0]
        yield RawGame(
            first.line, first.shared, [each for _raw, each in players[at : at + size]], first.block
        )
