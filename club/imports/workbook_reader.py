"""A program of its own: a workbook on standard input, its cells pickled on standard output.

The reader is native code that allocates a sheet's whole rectangle. A damaged file, or one stray
cell in the far corner, can abort it, and that must not take the server down.
"""

import io
import pickle
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

LOCKED, TOO_MANY_CELLS = 3, 4
_MEMORY = 3 << 30


def main(most_cells: int) -> int:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS doesn't allow it.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        return LOCKED
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (-1, -1)
            cells += (last_row + 1) * (last_column + 1)
            if cells > most_cells:
                return TOO_MANY_CELLS
            sheets.append((about.name, sheet.to_python(skip_empty_area=False)))
    pickle.dump(sheets, sys.stdout.buffer)
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
