"""A season's workbook. docs/seasons.md lists its sheets."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from club.members.models import Club
from club.seasons.models import Competition
from club.seasons.workbook import balance, notes, tables
from club.seasons.workbook.record import SeasonRecord, read_record
from club.sheets.sheet import Sheet
from club.sheets.workbook.adjustments import adjustment_sheets
from club.sheets.workbook.events import events_sheet
from club.sheets.workbook.games import games_sheet
from club.sheets.workbook.late_changes import late_change_sheets
from club.sheets.workbook.rules import rules_sheet
from club.sheets.xlsx import Book


def season_workbook(club: Club, season: Competition) -> bytes:
    """An .xlsx file in the active language."""
    record = read_record(club, season)
    book = Book(record.club_name, season.name)
    for sheet in _sheets(record):
        book.add(sheet)
    return book.to_bytes()


def _sheets(record: SeasonRecord) -> Iterator[Sheet]:
    yield from tables.table_sheets(record)
    yield from notes.award_sheets(record)
    yield balance.balance_sheet(record)
    for sheet in late_change_sheets(record):
        remark = (
            _("Those made since it was last finished are not in its table.")
            if record.season.is_finished
            else ""
        )
        yield replace(
            sheet, name=_("Later changes"), title=record.title(_("Later changes")), remarks=[remark]
        )
    yield from notes.roster_sheets(record)
    yield from notes.substitute_sheets(record)
    for sheet in adjustment_sheets(record):
        yield replace(sheet, remarks=())
    if record.games:
        yield from (games_sheet(record), events_sheet(record), rules_sheet(record))
    yield notes.settings_sheet(record)
