"""What the user can say about a file. Whatever is left empty is worked out, or asked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from openpyxl.utils import get_column_letter, range_boundaries

from club.base.text import error_message
from club.imports.shapes.layout import ROLES
from scoring import Refusal

ALL = range(1 << 24)
# What cells can be said to be, besides a column's role.
MEANINGS = {
    "ignore": gettext_lazy("Leave out"),
    "games": gettext_lazy("Count as a game"),
    "adjustment": gettext_lazy("Take as adjustments"),
    "block": gettext_lazy("One table"),
}
# What to do with a row that looks like an edited form of a game in the ledger.
CHANGED_ANSWERS = {
    "replace": gettext_lazy("Replace"),
    "add": gettext_lazy("Add as well"),
    "keep": gettext_lazy("Leave out"),
}


class Area(NamedTuple):
    """A rectangle of cells, written as in a spreadsheet: 四月!B2:E9, 5:5, K:K, or 四月! for all."""

    sheet: str  # "" for every sheet
    rows: range = ALL
    columns: range = ALL

    @classmethod
    def of_cell(cls, sheet: str, row: int, column: int) -> Self:
        return cls(sheet, range(row, row + 1), range(column, column + 1))

    @classmethod
    def parse(cls, text: str) -> Self:
        sheet, _mark, cells = text.rpartition("!")
        try:
            left, top, right, bottom = range_boundaries(cells.strip()) if cells else [None] * 4
        except ValueError:
            sentence = gettext_noop("“%(text)s” is not a range of cells such as B2:E9, 5:5 or K:K.")
            raise Refusal("bad_input", sentence, text=text[:40]) from None
        rows, columns = (
            range(min(ends) - 1, max(ends)) if ends[0] and ends[1] else ALL  # type: ignore[type-var,operator,arg-type]
            for ends in ((top, bottom), (left, right))
        )
        return cls(sheet, rows, columns)

    @property
    def cells(self) -> str:
        first, last = (
            ("" if self.columns == ALL else column_name(self.columns[end]))
            + ("" if self.rows == ALL else str(self.rows[end] + 1))
            for end in (0, -1)
        )
        return (
            first
            if first == last and not (first.isalpha() or first.isdigit())
            else f"{first}:{last}"
        )

    @property
    def in_words(self) -> str:
        """As "row 5" or "column K", for those who don't know a spreadsheet's 5:5 and K:K."""
        is_column = self.rows == ALL
        line, across = (self.columns, self.rows) if is_column else (self.rows, self.columns)
        is_line = len(line) == 1 and across == ALL
        return str(Where(0, self.sheet, line.start, is_column) if is_line else self)

    def __str__(self) -> str:
        return f"{self.sheet}!{self.cells}" if self.sheet else self.cells


def column_name(column: int) -> str:
    return get_column_letter(min(column + 1, 18278))  # A text file can be wider than ZZZ.


class Correction(NamedTuple):
    """What the user said of some cells: a key of `MEANINGS` or of `ROLES`."""

    area: Area
    meaning: str

    @classmethod
    def parse(cls, area: str, meaning: str) -> Self:
        if meaning not in MEANINGS | ROLES:
            sentence = gettext_noop("Cells can't be read as “%(text)s”. Use one of: %(names)s.")
            raise Refusal(
                "bad_input", sentence, text=meaning[:40], names=", ".join(MEANINGS | ROLES)
            )
        return cls(Area.parse(area), meaning)

    @property
    def label(self) -> str:
        return str((MEANINGS | ROLES)[self.meaning])

    def __str__(self) -> str:
        return f"{self.meaning} {self.area}"


@dataclass(frozen=True, kw_only=True)
class Choices:
    encoding: str = ""
    unit: str = ""  # of table points
    values: str = ""  # "points", "results" or "running", for a sheet with one kind of figure
    date_order: str = ""
    crosses: str = ""  # "yes" or "no": what × means in an event's column that has no other mark
    day: date | None = None  # of games that have none
    year: int | None = None  # of the first game, where dates have none
    lobby: str = ""  # the only one to read of Tenhou's lobbies
    small_hours: bool = False
    accept_unbalanced: bool = False
    accept_totals: bool = False
    skip_bad_rows: bool = False
    changed: str = ""  # one of `CHANGED_ANSWERS`, for every row that has no answer of its own
    changed_rows: Mapping[str, str] = field(default_factory=dict)  # by `ChangedRow.key`
    used: Mapping[int, bool] = field(default_factory=dict)  # by the sheet's position
    corrections: Sequence[Correction] = ()
    same_as: Mapping[str, str] = field(default_factory=dict)  # a name in the file: whom it means


class ImportQuestion(NamedTuple):
    """Blocks the import until the `Choices` field named `choice` is set.

    A question about cells has `answers` instead, one of which joins `Choices.corrections`.
    """

    choice: str
    sentence: str
    answers: tuple[Correction, ...] = ()
    listed: str = ""  # what the field can be set to, for the command, which has no form
    may_be_totals: bool = False  # reading the file as past totals is an answer too

    @classmethod
    def about(cls, area: Area, sentence: str, *meanings: str) -> Self:
        answers = tuple(Correction(area, each) for each in meanings)
        return cls("corrections" if answers else "", sentence, answers)


class Where(NamedTuple):
    """A game's place in the file. It sorts in the file's order."""

    position: int  # of the sheet
    sheet: str
    line: int  # from 0
    is_column: bool = False
    is_file: bool = False  # `sheet` is the name of a file that has no sheets

    def __str__(self) -> str:
        if self.is_column:
            place = _("column %(column)s") % {"column": column_name(self.line)}
        else:
            place = _("row %(row)s") % {"row": self.line + 1}
        if self.is_file:
            return f"{self.sheet} {place}".strip()
        named = {"sheet": self.sheet, "place": place}
        return _("Sheet “%(sheet)s”, %(place)s") % named if self.sheet else place

    @property
    def area(self) -> Area:
        line = range(self.line, self.line + 1)
        return Area(self.sheet, ALL, line) if self.is_column else Area(self.sheet, line)


class ImportProblem(NamedTuple):
    """A bad row. It affects no other, so it can be skipped: anything else is a question."""

    where: Where
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


@contextmanager
def noting(where: Where, problems: list[ImportProblem]) -> Iterator[None]:
    """Makes a bad row of a refusal."""
    try:
        yield
    except Refusal as refusal:
        problems.append(ImportProblem(where, error_message(refusal)))
