"""What the user can say about a file. Whatever is left empty is worked out, or asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from club.imports.layout import DOWN, Layout
from club.imports.sheet import ImportedSheet


@dataclass(frozen=True, kw_only=True)
class Choices:
    encoding: str = ""
    unit: str = ""  # of table points
    values: str = ""  # "points" or "results", for a sheet with one kind of figure
    date_order: str = ""
    day: date | None = None  # of games that have none
    year: int | None = None  # of the first game, where dates have none
    small_hours: bool = False
    accept_unbalanced: bool = False
    skip_bad_rows: bool = False
    used: Mapping[int, bool] = field(default_factory=dict)  # by the sheet's position
    layouts: Mapping[int, Layout] = field(default_factory=dict)
    same_as: Mapping[str, str] = field(default_factory=dict)  # a name in the file: whom it means


class ImportQuestion(NamedTuple):
    """A question that blocks the import until the `Choices` field named `choice` is set."""

    choice: str
    sentence: str


class Where(NamedTuple):
    sheet: ImportedSheet
    line: int

    def __str__(self) -> str:
        if self.sheet.layout and self.sheet.layout.shape == DOWN:
            place = _("column %(column)s") % {"column": get_column_letter(self.line + 1)}
        else:
            place = _("row %(row)s") % {"row": self.line + 1}
        name = self.sheet.grid.name
        return (
            _("Sheet “%(sheet)s”, %(place)s") % {"sheet": name, "place": place} if name else place
        )


class ImportProblem(NamedTuple):
    where: Where
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"
