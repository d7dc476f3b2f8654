"""A program of its own: a workbook on standard input, its cells pickled on standard output.

The reader is native code that allocates a sheet's whole rectangle. A damaged file, or one stray
cell in the far corner, can abort it, and that must not take the server down.
"""

import io
import pickle
import posixpath
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import fromstring

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

LOCKED, TOO_MANY_CELLS = 3, 4
NO_VALUE = "#="  # stands for a formula that was saved without its value
_MEMORY = 3 << 30
_BOOK, _RELATIONS, _STYLES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"
_At = tuple[int, int]  # row and column, from 0
_SPECIAL_CELL = re.compile(rb'<c( [^>]*t="e"[^>]*| [^>]*(?=>\s*<f))(?<!/)>(.*?)</c>', re.DOTALL)


def main(most_cells: int) -> int:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS doesn't allow it.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return LOCKED
    sheets, cells, marked = [], 0, dict(_marked_by_sheet(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            faulty, struck = marked.get(about.name, ({}, frozenset()))
            height, width = (
                max(each) + 1 for each in zip(sheet.end or (-1, -1), *faulty, strict=True)
            )
            cells += height * width
            if cells > most_cells:
                return TOO_MANY_CELLS
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
            if faulty:
                rows = [
                    row + [""] * (width - len(row)) for row in rows + [[]] * (height - len(rows))
                ]
            for (row, column), text in faulty.items():
                rows[row][column] = text
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append((about.name, rows, is_hidden, struck, about.name not in marked))
    pickle.dump(sheets, sys.stdout.buffer)
    return 0


def _marked_by_sheet(data: bytes) -> Iterator[tuple[str, tuple[dict[_At, str], frozenset[_At]]]]:
    """What calamine doesn't tell of an .xlsx: errors, formulas with no value, crossed-out cells."""
    if (
        not data.startswith(b"PK")
        or _BOOK not in (parts := zipfile.ZipFile(io.BytesIO(data))).namelist()
    ):
        return
    paths = {each.get("Id"): each.get("Target", "") for each in fromstring(parts.read(_RELATIONS))}
    styles = _striking_styles(parts.read(_STYLES)) if _STYLES in parts.namelist() else set()
    for sheet in fromstring(parts.read(_BOOK)).iterfind(".//{*}sheet"):
        for path in (paths[held] for key, held in sheet.items() if key.endswith("}id") and held):
            xml = parts.read(posixpath.join("xl", path).lstrip("/"))
            yield sheet.get("name", ""), (dict(_errors(xml)), frozenset(_struck(xml, styles)))


def _striking_styles(xml: bytes) -> set[bytes]:
    styles = fromstring(xml)
    fonts = {
        str(at)
        for at, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(each.get("val") not in ("0", "false") for each in font.iterfind("{*}strike"))
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % at for at, each in formats if each.get("fontId") in fonts}


def _struck(xml: bytes, styles: set[bytes]) -> Iterator[_At]:
    for cell in re.finditer(rb'<c( [^>]*?\bs="(\d+)"[^>]*)(?<!/)>', xml) if styles else ():
        if cell[2] in styles and (at := _address(cell[1])):
            yield at


def _errors(xml: bytes) -> Iterator[tuple[_At, str]]:
    for about, content in _SPECIAL_CELL.findall(xml):
        value = re.search(rb"<v>([^<]+)", content)
        is_error, is_text = b't="e"' in about, re.search(rb't="(?:str|inlineStr)"', about)
        if (is_error or not (value or is_text)) and (at := _address(about)):
            yield at, value[1].decode() if value else NO_VALUE


def _address(attributes: bytes) -> _At | None:
    if not (at := re.search(rb' r="([A-Z]+)(\d+)"', attributes)):
        return None
    column = sum(26**power * (letter - 64) for power, letter in enumerate(at[1][::-1]))
    return int(at[2]) - 1, column - 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
