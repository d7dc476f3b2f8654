"""What changed since a month was first closed, or a season was finished."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.ledger.late_changes import LateChange
from club.members.actors import actor
from club.sheets import looks
from club.sheets.looks import Cell
from club.sheets.sheet import Row, Sheet, headings
from club.sheets.workbook.games import result_heading
from club.sheets.workbook.record import Record


def late_change_sheets(record: Record, name: str, remark: str) -> Iterator[Sheet]:
    if not record.late_changes:
        return
    result = result_heading(record.marks_apart)
    header = headings(
        _("Changed on"), _("Change"), _("Made by"), _("Reason"), _("Name"), result, _("Marks")
    )
    rows = [row for late in record.late_changes for row in _rows(record, late)]
    yield Sheet(name, record.title(name), [remark], [header], rows, narrowest=8)


def _rows(record: Record, late: LateChange) -> Iterator[Row]:
    change = late.change
    day, _time = record.club.day_and_time(change.at)
    when = Cell(day, looks.DATE)  # With its year, which need not be the month's.
    about = [when, *map(looks.text, (late.what, actor(change), change.reason))]
    if not late.moves:
        names = " / ".join(member.label for member in late.members)
        yield [*about, looks.text(names), looks.BLANK, looks.BLANK]
    for move in late.moves:
        yield [
            *about,
            looks.text(move.member.label),
            looks.pt(move.points),
            looks.marks(move.marks),
        ]
        about = [looks.BLANK] * len(about)
