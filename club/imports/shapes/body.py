"""What reading any shape needs: the rows below the header, each with its date."""

import re
from collections.abc import Iterator, Sequence

from club.imports.cells import Cell, Row, is_blank, is_error, is_figure, plain, text_of
from club.imports.dates import caption_date, date_in, date_in_title
from club.imports.headings import is_heading, is_name, labels_period, line_kind
from club.imports.shapes.layout import FIGURES, SHARED, TYPED, Layout
from club.imports.shapes.titles import is_stamped
from club.imports.sheet import Address
from club.imports.table import Cells

CARRIED = ("date", "year", "month")
_DITTO = ("〃", "同上", "同", "同日", '"', "↑", "ditto")
_SPELT_OUT = re.compile(r"(?:(?:令和)?\d+年)?\d\d?月\d\d?日")
_HEADS_TOTALS = re.compile(
    r"\W*(?:(?:本日|今日|今月)の?)?"
    r"(?:[合総累小]計|総合(?:成績|順位)?|通算|トータル|最終(?:結果|順位)|順位表|totals?|standings)"
    r"(?:の?推移|表|ポイント|pt)?\W*"
)


class Body:
    """Iterates over a table's lines, with the cells that the players of each share.

    A date may be written once, for the games that follow: in its column, or as a caption.
    """

    def __init__(self, rows: Sequence[Row], layout: Layout) -> None:
        self.rows, self.layout = rows, layout
        self.shared = {role: at for at, role in enumerate(layout.roles) if role in SHARED}
        self.carried: dict[str, tuple[Cell, Address]] = {}
        self.block = layout.header  # the line of the last header or caption

    def __iter__(self) -> Iterator[tuple[int, Row, Cells]]:
        layout, carried = self.layout, self.carried
        own = layout.columns(*FIGURES, "running")
        own += layout.columns("name") if not layout.columns("points", "result") else []
        for line, row in enumerate(self.rows):
            cells = Cells(row, line, self.shared)
            if line > layout.header and self._has_figures(row, own):
                for role in CARRIED:
                    if role in cells and is_date_like(cells[role], role):
                        carried[role] = cells[role], (line, self.shared[role])
                    elif role in cells and role in carried and plain(cells[role]) in _DITTO:
                        del cells[role]
            elif all(map(is_blank, row)):
                continue
            else:
                self._read_caption(line, row, cells)
            for role, (cell, address) in carried.items():
                if role not in cells:
                    cells.borrow(role, cell, address)
            if line > layout.header:
                yield line, row, cells

    def _has_figures(self, row: Row, own: Sequence[int]) -> bool:
        for at in own:
            if is_figure(row[at]):
                return True
        if not self.layout.columns("points", "result") and self.layout.columns("name"):
            return sum(is_name(row[at]) for at in own) >= 3
        return sum(is_error(row[at]) for at in own) > 1 or sum(map(is_figure, row)) > 3

    def _read_caption(self, line: int, row: Row, cells: Cells) -> None:
        """Takes a date, a month or a word for totals from a line that has no figures."""
        carried, filled = self.carried, [at for at, cell in enumerate(row) if not is_blank(cell)]
        is_below = line > self.layout.header
        for role in CARRIED:
            if role in cells and not (is_below and _is_value(cells[role])):
                del cells[role]
            elif role in cells:
                carried[role] = cells[role], (line, self.shared[role])
        if found := self._date_in(row, filled, is_below):
            carried["date"] = found[0], (line, found[1])
        elif is_below and len(filled) == 1 and _names_period(row[filled[0]]):
            for role in ("year", "month"):
                if getattr(date_in_title(text_of(row[filled[0]])), role):
                    carried[role] = row[filled[0]], (line, filled[0])
            carried.pop("date", None)
        if found or len(filled) == 1:
            self.block = line
            carried.pop("caption", None)
        word = row[filled[0]]
        is_label = _HEADS_TOTALS.fullmatch(plain(word)) or line_kind(word) in ("chips", "carry")
        if is_below and len(filled) == 1 and is_label and self._is_followed(line):
            carried["caption"] = word, (line, filled[0])

    def _is_followed(self, line: int) -> bool:
        """False for the label of a row that was left empty, below which the games go on."""
        following = self.rows[line + 1 : line + 2]
        return any(any(map(is_name, row[self.layout.first_player_column :])) for row in following)

    def _date_in(self, row: Row, filled: Sequence[int], is_below: bool) -> tuple[Cell, int] | None:
        for at in filled:
            if at == self.shared.get("note") and is_below and len(filled) > 1:
                continue
            if is_error(row[at]) and at == filled[0] and at <= self.layout.first_player_column:
                return row[at], at
            is_message = self.layout.shape == TYPED and row[1] != "" and not date_in(row[at])
            if (date := caption_date(row[at])) and not (is_stamped(row, at) or is_message):
                return date, at
        # Printed pads have a box for each part: 2026 | 年 | 10 | 月 | 24 | 日
        if "日" in row and (whole := _SPELT_OUT.search("".join(plain(row[at]) for at in filled))):
            return whole[0], row.index("日") - 1
        return None


def _names_period(cell: Cell) -> bool:
    written = date_in_title(text_of(cell))
    return labels_period(cell) or bool(written.month and (written.year or "月" in plain(cell)))


def _is_value(cell: Cell) -> bool:
    """True for what may be meant as a date, so that the games below don't take an earlier one."""
    is_like_one = bool(re.fullmatch(r"[\d\W年月日]*\d[\d\W年月日]*(?:\(.\))?", plain(cell)))
    return bool(date_in(cell)) or is_error(cell) or (is_like_one and not labels_period(cell))


def is_date_like(cell: Cell, role: str = "date") -> bool:
    """False for a label or a ditto mark, which leave the date above in force."""
    is_label = is_heading(cell) or (role == "date" and bool(line_kind(cell)))
    return bool(date_in(cell)) or not (is_label or plain(cell) in _DITTO)
