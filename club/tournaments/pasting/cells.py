"""From pasted text to rows of cells."""

from django.utils.translation import gettext_noop

from club.imports.cells import text_of
from club.imports.files import read_file
from scoring import Refusal

_MOST_CELLS = 100_000


def pasted_rows(text: str) -> tuple[list[list[str]], bool]:
    """Returns a row for each line, and whether nothing but spaces parted the cells."""
    read = read_file(text.encode(), "utf_8")
    rows = read.grids[0].rows
    if sum(map(len, rows)) > _MOST_CELLS:
        sentence = gettext_noop("Paste at most %(most)s cells.")
        raise Refusal("too_big", sentence, field="text", most=f"{_MOST_CELLS:,}")
    return [[text_of(cell) for cell in row] for row in rows], read.is_spaced
