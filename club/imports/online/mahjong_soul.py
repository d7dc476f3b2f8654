"""Mahjong Soul's export of a contest's games, with Japanese or Chinese headings."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.imports.cells import Cell, Row, is_blank, number_of, plain, text_of
from club.imports.choices import Choices, ImportQuestion, Where, noting
from club.imports.dates import date_in_column, order_in
from club.imports.online.games import OnlineFile, OnlineGame, Seat
from club.imports.online.handles import SOUL, Handle
from scoring import Refusal
from scoring.shapes import is_one_line

Record = defaultdict[str, Cell]  # a row's cells by their roles
# The headings mislead: PT is the table points, and 最終点数 is the result.
_OF_A_PLACE = {
    "name": ("プレイヤー名", "玩家"),
    "points": ("pt", "分数"),
    "result": ("最終点数", "终局点数"),
}
_OF_A_GAME = {
    "began": ("開始時間", "开始时间"),
    "ended": ("終了時間", "结束时间"),
    "hidden": ("非表示状態",),
    "link": ("牌譜リンク", "牌谱链接"),
    "note": ("備考", "备注"),
}
_ROLES = {heading: role for role, headings in _OF_A_GAME.items() for heading in headings} | {
    f"{place}位{heading}": f"{role} {place}"
    for role, headings in _OF_A_PLACE.items()
    for heading in headings
    for place in "1234"
}
_ACCOUNT = re.compile(r"(?:\[[^\]]*\])?\[(\d{1,20})\](.*?)(?:\(\))?")
_LINK = re.compile(r"\d{6}-[\da-f-]{36}")
_TOP = 20  # rows in which the header is sought


def header_of(rows: Sequence[Row]) -> int | None:
    return next((at for at, row in enumerate(rows[:_TOP]) if _is_header(set(_roles(row)))), None)


def _is_header(roles: set[str]) -> bool:
    """A club's own sheet may have 1位PT too, and mean the result, but has neither of these."""
    return {"began", "points 2", "result 2"} <= roles and bool(roles & {"link", "hidden"})


def _roles(row: Row) -> list[str]:
    return [_ROLES.get(plain(cell).replace(" ", ""), "") for cell in row]


def read(rows: Sequence[Row], header: int, top: Where, choices: Choices, file: OnlineFile) -> None:
    """Adds one sheet's games to the file."""
    records = _records(rows, header, top, file)
    # The export has the year first, but a spreadsheet may have saved it otherwise.
    order, doubt = order_in((x["began"] for x in records.values()), choices.date_order, True)
    file.source.questions += [ImportQuestion("date_order", doubt)] if doubt else []
    hidden = []
    for where, record in reversed(records.items()):  # The newest game comes first.
        with noting(where, file.source.problems):
            if _is_hidden(record["hidden"]):
                hidden.append(where)
            else:
                file.games.append(_game(record, where, order))
    if hidden:
        sentence = _("Games that the contest has hidden, and are left out: %(count)s (%(where)s).")
        listed = ", ".join(map(str, sorted(hidden)[:10])) + "…" * (len(hidden) > 10)
        file.source.left_out.append(sentence % {"count": len(hidden), "where": listed})


def _records(rows: Sequence[Row], header: int, top: Where, file: OnlineFile) -> dict[Where, Record]:
    """The rows that may be games. Other rows and columns are left out, with a remark."""
    roles, records, remarks = _roles(rows[header]), {}, file.source.left_out
    for at, row in enumerate(rows):
        where, filled = top._replace(line=at), [cell for cell in row if not is_blank(cell)]
        if not filled or _roles(row) == roles:
            continue
        if len(filled) < 3:
            sentence = _("“%(label)s” is no game, and is left out: %(where)s.")
            remarks.append(sentence % {"label": text_of(filled[0])[:40], "where": where})
        else:
            records[where] = defaultdict(str, zip(roles, row, strict=True))
    for at, role in enumerate(roles):
        if not role and any(not is_blank(rows[each.line][at]) for each in records):
            sentence = _("“%(label)s” is not Mahjong Soul's own, and is left out: %(where)s.")
            where = top._replace(line=at, is_column=True)
            remarks.append(sentence % {"label": text_of(rows[header][at])[:40], "where": where})
    return records


def _is_hidden(cell: Cell) -> bool:
    if plain(cell) not in ("yes", "no", "true", "false", ""):
        sentence = gettext_noop("“%(text)s” doesn't say whether the game is hidden: yes or no.")
        raise Refusal("bad_input", sentence, text=text_of(cell)[:20])
    return plain(cell) in ("yes", "true")


def _game(record: Record, where: Where, order: str) -> OnlineGame:
    written = date_in_column(record["began"])
    if not written or written.seconds is None or not (day := written.ordered(order).as_date()):
        sentence = gettext_noop("“%(text)s” is not a date with a time.")
        raise Refusal("bad_input", sentence, text=text_of(record["began"])[:40])
    # The export is in the time of the PC that made it, and names no zone.
    began = datetime.combine(day, time()) + timedelta(seconds=written.seconds)
    cells = ([record[f"{role} {place}"] for role in _OF_A_PLACE] for place in "1234")
    seats = [
        Seat(_handle(text_of(name)), number_of(result), number_of(points))
        for name, points, result in cells
        if text_of(name)
        or not all(is_blank(each) or not number_of(each) for each in (points, result))
    ]
    link = _LINK.search(plain(record["link"]))
    note = "".join(filter(is_one_line, text_of(record["note"])))
    return OnlineGame(where, seats, began, link=link[0] if link else "", note=note)


def _handle(text: str) -> Handle:
    if not text:
        raise Refusal("bad_input", gettext_noop("A player's name is missing."))
    found = _ACCOUNT.fullmatch(text)
    account, nickname = found.groups() if found else ("", text)
    if nickname == "CPU" and not account.strip("0"):
        return Handle(nickname, SOUL, is_guest=True)
    return Handle(nickname.strip() or account, SOUL, account, written=text)
