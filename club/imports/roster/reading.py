"""From a file or pasted cells to a row of values for each person. It needs no database."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.text import error_message
from club.imports import cells
from club.imports.files import read_file
from club.imports.roster.headings import IN_PARTS, LABELS, meaning_of
from club.league.text_output import unescape_formula
from scoring import Refusal

MAX_ROWS = 30_000
TICKS = ("staff", "guest", "retired")
NO_HEADINGS = gettext_noop(
    "No column is headed “name” or “氏名”. Put a row of headings above the people."
)
_ROWS_ABOVE_HEADINGS = 20
_YES = re.compile(r"[○◯〇◎●✓✔☑レ]\ufe0f?|1(\.0+)?|y(es)?|true|はい|あり|有")
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+")
_WHOLE = re.compile(r"(\d+)[.,]0+")


class Row(NamedTuple):
    line: int  # from 1
    values: dict[str, Any]  # by the keys of `LABELS`: text, or True and False. None is empty
    was_figure: bool = False  # the number was no text, so Excel may have dropped its zeros


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # of the columns that were read
    unknown: list[str] = field(default_factory=list)  # the headings of those left out
    problems: list[str] = field(default_factory=list)
    other_sheets: list[str] = field(default_factory=list)
    is_bare_list: bool = False  # of names, the first of which may be an unknown heading


def at_line(line: int, text: str) -> str:
    return _("Row %(row)s: %(problem)s") % {"row": line, "problem": text}


def read_roster(data: bytes, meanings: Mapping[str, str] = {}) -> Reading:
    """Reads the first sheet in sight that has a roster's headings. See `read_rows`."""
    file = read_file(data)
    if file.is_doubtful:
        sentence = gettext_noop("The file's encoding is unclear. Save it as UTF-8 or as .xlsx.")
        raise Refusal("unreadable", sentence, field="file")
    grids = [grid for grid in file.grids if not grid.is_hidden and any(map(any, grid.rows))]
    if not grids:
        raise Refusal("unreadable", gettext_noop("There is nothing to read."), field="file")
    headed = [grid for grid in grids if _headings_at(grid.rows, meanings) is not None]
    grid = (headed or grids)[0]
    rows = grid.rows
    if file.is_spaced and sum(bool(meaning_of(cell)) for cell in rows[0]) < 2:
        rows = list(csv.reader(io.StringIO(file.text, newline="")))  # The spaces are in names.
    reading = read_rows(rows, meanings, is_text=bool(file.encoding))
    reading.other_sheets = [each.name for each in grids if each is not grid]
    return reading


def read_rows(
    rows: Sequence[cells.Row], meanings: Mapping[str, str] = {}, is_text: bool = False
) -> Reading:
    """Reads a table under its headings, or a bare list of names. `meanings` are by heading."""
    filled = [(at + 1, row) for at, row in enumerate(rows) if any(map(cells.text_of, row))]
    if len(filled) > MAX_ROWS + _ROWS_ABOVE_HEADINGS:
        sentence = gettext_noop("A roster can have at most %(count)s rows.")
        raise Refusal("too_big", sentence, field="file", count=f"{MAX_ROWS:,}")
    top = _headings_at(rows, meanings)
    if top is None:
        return _without_headings(filled)
    reading, headings = Reading(), [*map(cells.text_of, rows[top])]
    columns = _columns(headings, meanings, reading)
    width = max(at for at, text in enumerate(headings) if text) + 1
    for line, row in filled:
        if line <= top + 1 or [*map(cells.text_of, row)] == headings:
            continue
        if is_text and any(map(cells.text_of, row[width:])):  # A stray comma shifts the rest.
            reading.problems.append(at_line(line, _("It has more cells than there are headings.")))
        else:
            _add(reading, line, {key: row[at] for key, at in columns.items() if at < len(row)})
    return reading


def _meaning(heading: cells.Cell, meanings: Mapping[str, str]) -> str:
    return meanings.get(cells.text_of(heading)) or meaning_of(heading)


def _headings_at(rows: Sequence[cells.Row], meanings: Mapping[str, str]) -> int | None:
    """Of the top rows that head names or numbers, the first with the most headings."""
    top = [{_meaning(cell, meanings) for cell in row} - {""} for row in rows[:_ROWS_ABOVE_HEADINGS]]
    found = [at for at, keys in enumerate(top) if keys & {"name", "surname", "number"}]
    return max(found, key=lambda at: len(top[at]), default=None)


def _columns(headings: list[str], meanings: Mapping[str, str], reading: Reading) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, heading in enumerate(headings):
        key = _meaning(heading, meanings)
        if key in columns:
            sentence = _("The columns “%(one)s” and “%(other)s” mean the same. Remove one.")
            reading.problems.append(sentence % {"one": headings[columns[key]], "other": heading})
        elif key:
            columns[key] = at
        elif heading:
            reading.unknown.append(heading)
    if "surname" in columns and "given" not in columns and "name" in columns:
        columns["given"] = columns.pop("name")  # as in 名字, 名前
    joined = [key for key, parts in IN_PARTS.items() if columns.keys() & parts]
    reading.keys = [key for key in LABELS if key in columns or key in joined]
    return columns


def _without_headings(filled: list[tuple[int, cells.Row]]) -> Reading:
    lines = [(line, [cell for cell in row if cells.text_of(cell)]) for line, row in filled]
    if all(len(row) == 1 and not cells.is_figure(row[0]) for _line, row in lines):
        reading = Reading(keys=["name"], is_bare_list=True)
        for line, [name] in lines:
            _add(reading, line, {"name": name})
        return reading
    widest = max((row for _line, row in lines[:_ROWS_ABOVE_HEADINGS]), key=len)
    unknown = [cells.text_of(cell) for cell in widest if not meaning_of(cell)]
    return Reading(unknown=unknown, problems=[_(NO_HEADINGS)])


def _add(reading: Reading, line: int, held: Mapping[str, cells.Cell]) -> None:
    try:
        values: dict[str, Any] = {key: _value(key, cell) for key, cell in held.items()}
    except Refusal as refusal:
        reading.problems.append(at_line(line, error_message(refusal)))
        return
    for key, parts in IN_PARTS.items():
        joined = " ".join(filter(None, (values.pop(part, None) for part in parts)))
        values[key] = values.get(key) or joined or None
    number = held.get("number", "")
    was_figure = not isinstance(number, str) or bool(_WHOLE.fullmatch(cells.plain(number)))
    if any(values.values()):
        reading.rows.append(Row(line, {key: values.get(key) for key in reading.keys}, was_figure))


def _value(key: str, cell: cells.Cell) -> str | bool | None:
    text = cells.text_of(cell)
    if cells.is_error(cell):
        raise Refusal("bad_input", gettext_noop("A cell holds the error %(text)s."), text=text)
    if key in TICKS:
        return _tick(key, cell) if text else None
    if cells.is_blank(cell) and (key in ("number", "group") or not any(map(str.isalpha, text))):
        return None
    if key == "number":
        text = _number(cell)
    elif key == "note" and isinstance(cell, str):
        text = "\n".join(cell.strip().splitlines())
    return unescape_formula(text)


def _tick(key: str, cell: cells.Cell) -> bool:
    if _YES.fullmatch(cells.plain(cell)) or meaning_of(cell) == key:
        return True
    if cells.is_ticked(cell):
        sentence = gettext_noop("“%(text)s” under “%(heading)s” is neither ○ nor ×.")
        raise Refusal("bad_input", sentence, text=cells.text_of(cell)[:20], heading=LABELS[key])
    return False


def _number(cell: cells.Cell) -> str:
    """Excel keeps 15 digits of a figure, and takes 1-2 for a date."""
    is_long = isinstance(cell, int | float) and abs(cell) >= 1e15
    if is_long or not isinstance(cell, str | int | float) or _ROUNDED.fullmatch(cells.plain(cell)):
        sentence = gettext_noop(
            "Excel has turned a number into “%(text)s”. Format the column as text, "
            "and type it again."
        )
        raise Refusal("bad_input", sentence, text=cells.text_of(cell)[:30])
    whole = _WHOLE.fullmatch(cells.plain(cell))
    return whole[1] if whole else cells.text_of(cell)
