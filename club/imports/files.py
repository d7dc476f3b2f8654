"""From a file's bytes to grids of cells."""

import csv
import gzip
import io
import pickle
import re
import subprocess
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

import chardet
from django.utils.translation import gettext_noop

from club.imports import workbook_reader
from club.imports.cells import Cell, Row
from scoring import Refusal

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 30 * MEGABYTE
MAX_FILES = 500
MAX_TEXT_BYTES = 100 * MEGABYTE  # of all the gzipped files together, unpacked
MAX_UNPACKED_BYTES = 400 * MEGABYTE
MAX_CELLS = 10_000_000
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp932": "Shift-JIS", "cp1252": "Windows-1252"}
_LEAST_CONFIDENCE = 0.01
_ZIP, _OLD_EXCEL, _GZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"
_READING_SECONDS = 120


class Upload(NamedTuple):
    name: str  # empty for what was pasted
    data: bytes


@dataclass(frozen=True)
class CellGrid:
    name: str  # empty for a text file
    rows: Sequence[Row]  # all of one length
    is_hidden: bool = False
    struck: frozenset[tuple[int, int]] = frozenset()  # rows and columns of crossed-out cells
    hides_errors: bool = False  # as .xls and .ods do, where they read as blanks
    file: str = ""  # among several files, the label of this one, with which `name` begins

    @property
    def tab(self) -> str:
        """The sheet's own name."""
        return self.name.removeprefix(self.file).strip()


@dataclass(frozen=True)
class File:
    grids: list[CellGrid]
    encoding: str = ""  # empty for a workbook
    is_doubtful: bool = False  # the encoding is only a guess
    text: str = ""  # of a text file, before it was split into cells
    is_spaced: bool = False  # nothing but spaces parts its cells
    name: str = ""
    label: str = ""  # what tells it from the other chosen files, if there are any
    first: int = 0  # the position of its first sheet among theirs


def labelled(uploads: Sequence[Upload]) -> Iterator[tuple[str, Upload]]:
    """Each file, unpacked if it is gzipped, and with a label of its own if there are several."""
    if len(uploads) > MAX_FILES or sum(len(each.data) for each in uploads) > MAX_FILE_BYTES:
        sentence = gettext_noop("Choose at most %(count)s files, of %(size)s MB in all.")
        size = MAX_FILE_BYTES // MEGABYTE
        raise (
            _too_big()
            if len(uploads) == 1
            else Refusal("too_big", sentence, count=MAX_FILES, size=size)
        )
    labels, room = set(), MAX_TEXT_BYTES
    for name, data in uploads:
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        labels.add(label := next(each for each in numbered if each not in labels))
        if data.startswith(_GZIP):
            data = _gunzipped(name, data, room)
            room -= len(data)
        yield label if len(uploads) > 1 else "", Upload(name, data)


def _gunzipped(name: str, data: bytes, room: int) -> bytes:
    most = min(room, MAX_FILE_BYTES)
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        sentence = gettext_noop("“%(name)s” is cut short or damaged, and can't be unpacked.")
        raise Refusal("unreadable", sentence, field="file", name=name) from None
    if len(unpacked) > most:
        sentence = gettext_noop(
            "Unpacked, a file can be at most %(size)s MB, and all together %(total)s MB."
        )
        sizes = {"size": MAX_FILE_BYTES // MEGABYTE, "total": MAX_TEXT_BYTES // MEGABYTE}
        raise Refusal("too_big", sentence, field="file", **sizes)
    return unpacked


def _too_big() -> Refusal:
    sentence = gettext_noop("A file can be at most %(size)s MB. Split it by year.")
    return Refusal("too_big", sentence, field="file", size=MAX_FILE_BYTES // MEGABYTE)


def read_file(
    data: bytes, chosen: str = "", has_no_cells: Callable[[str], bool] | None = None
) -> File:
    if len(data) > MAX_FILE_BYTES:
        raise _too_big()
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return File(_workbook(data))
    encoding, confidence = (chosen, 1.0) if chosen else _detected(data)
    if (text := _decoded(data, encoding)) is None:
        sentence = gettext_noop("This is neither a workbook nor text in %(encodings)s.")
        names = ENCODINGS[chosen] if chosen else ", ".join(ENCODINGS.values())
        raise Refusal("unreadable", sentence, field="file", encodings=names)
    is_doubtful = confidence < _LEAST_CONFIDENCE and bool(_decoded(data, "cp1252"))
    text = text.lstrip("\ufeff")
    if has_no_cells and has_no_cells(text):
        return File([], encoding, is_doubtful, text)
    delimiter = max("\t;, ", key=lambda delimiter: _regularity(text, delimiter))
    grids = [CellGrid("", _delimited(text, delimiter))]
    return File(grids, encoding, is_doubtful, text, is_spaced=delimiter == " ")


def _detected(data: bytes) -> tuple[str, float]:
    known = [*ENCODINGS, "ascii", "utf-8-sig"]
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=known,
        no_match_encoding="cp932",  # A few kanji among many figures are too little to go by.
        compat_names=False,
    )
    name = str(found["encoding"]).replace("-", "_")
    return name if name in ENCODINGS else "utf_8", found["confidence"]


def _decoded(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return None if "\0" in (text := data.decode(encoding)) else text
    return None


def _workbook(data: bytes) -> list[CellGrid]:
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        sentence = gettext_noop(
            "Unpacked, a workbook can be at most %(size)s MB. Split it by year."
        )
        raise Refusal("too_big", sentence, field="file", size=MAX_UNPACKED_BYTES // MEGABYTE)
    command = [sys.executable, "-P", workbook_reader.__file__, str(MAX_CELLS)]
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=_READING_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_many_cells() from None
    if reader.returncode == workbook_reader.LOCKED:
        sentence = gettext_noop("The workbook has a password. Save a copy without one.")
        raise Refusal("unreadable", sentence, field="file")
    ran_out = re.search(rb"Cell limit exceeded|memory allocation|MemoryError", reader.stderr)
    if reader.returncode == workbook_reader.TOO_MANY_CELLS or ran_out:
        raise _too_many_cells()
    if reader.returncode:
        raise _damaged()
    return [CellGrid(*sheet) for sheet in pickle.loads(reader.stdout)]


def _unpacked_size(data: bytes) -> int:
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _damaged() from None


def _damaged() -> Refusal:
    sentence = gettext_noop(
        "The file is cut short, damaged, or not an .xlsx, .xls or .ods workbook."
    )
    return Refusal("unreadable", sentence, field="file")


def _too_many_cells() -> Refusal:
    sentence = gettext_noop(
        "A file can span at most %(cells)s cells. "
        "Delete stray cells far from the table, or split it."
    )
    return Refusal("too_big", sentence, field="file", cells=f"{MAX_CELLS:,}")


def _delimited(text: str, delimiter: str) -> list[Row]:
    rows: list[list[Cell]] = []
    width = 0
    try:
        for row in _split(text, delimiter):
            rows.append([*row])
            width = max(width, len(row))
            if len(rows) * max(width, 1) > MAX_CELLS:
                raise _too_many_cells()
    except csv.Error as error:
        sentence = gettext_noop("Row %(row)s can't be split into cells: %(detail)s.")
        raise Refusal(
            "unreadable", sentence, field="file", row=len(rows) + 1, detail=error
        ) from None
    return [(*row, *[""] * (width - len(row))) for row in rows]


def _split(text: str, delimiter: str) -> Iterable[list[str]]:
    if delimiter == " ":  # 佐藤：+46 +8 -12
        text = re.sub(r"(?<=[^\W\d])[:：](?=[-+▲△]?\d)", " ", text)
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _regularity(text: str, delimiter: str) -> float:
    """Scores a delimiter. Commas and spaces score less, as they also occur inside cells."""
    if delimiter == "," and "," not in re.sub(r"(?<=\d),(?=\d00\b)", "", text[:100_000]):
        return 0  # They only part thousands, as in 佐藤 42,300.
    lengths = Counter(len(row) for row in islice(_split(text[:100_000], delimiter), 200))
    rows = sum(count for length, count in lengths.items() if length > 1)
    return rows * {",": 0.6, " ": 0.2}.get(delimiter, 1)
