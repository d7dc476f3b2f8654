"""The workbook of a period or a season. docs/workbook.md lists its sheets and their columns."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from club.base.figures import whole_numbers
from club.exports.sheet import SheetContents
from club.exports.workbook.adjustments import adjustment_sheets
from club.exports.workbook.awards import award_sheets
from club.exports.workbook.contents import EVERYTHING, SHEETS, Contents
from club.exports.workbook.days import day_sheets
from club.exports.workbook.events import event_sheets
from club.exports.workbook.fees import fee_sheets
from club.exports.workbook.games import game_sheets
from club.exports.workbook.late_changes import late_change_sheets
from club.exports.workbook.record import WorkbookData, read_period, read_season
from club.exports.workbook.rules import rule_sheets
from club.exports.workbook.season import season_sheets
from club.exports.workbook.standings import standings_sheets
from club.exports.workbook.summary import summary_sheet
from club.exports.workbook.tournament import tournament_sheets
from club.exports.xlsx import WorkbookWriter
from club.league.periods import Period
from club.ledger.whole_numbers import house_has_whole_numbers
from club.members.models import Club
from club.seasons.models import Competition

# By their keys in `SHEETS`. Each yields nothing where it has nothing to show.
_MAKERS: dict[str, Callable[[WorkbookData], Iterator[SheetContents]]] = {
    "games": game_sheets,
    "days": day_sheets,
    "events": event_sheets,
    "fees": fee_sheets,
    "adjustments": adjustment_sheets,
    "rules": rule_sheets,
    "awards": award_sheets,
    "season": season_sheets,
}


def workbook_of(
    club: Club,
    subject: Period | Competition,
    contents: Contents = EVERYTHING,
    summary_last: bool = False,
) -> bytes:
    """Returns an .xlsx file in the active language. It opens on its first sheet."""
    with whole_numbers(house_has_whole_numbers):
        if isinstance(subject, Period):
            record = read_period(club, subject, contents)
        else:
            record = read_season(club, subject, contents)
        book = WorkbookWriter(record.handout.club, record.handout.title)
        for sheet in _sheets(record, summary_last):
            book.add(sheet)
    return book.to_bytes()


def _sheets(record: WorkbookData, summary_last: bool) -> list[SheetContents]:
    sheets = list(standings_sheets(record))
    for key in SHEETS:
        if key in _MAKERS and key in record.contents.sheets:
            sheets += _MAKERS[key](record)
    sheets += tournament_sheets(record)
    sheets += late_change_sheets(record)
    if record.handout.rankings:
        sheets.insert(len(sheets) if summary_last else 0, summary_sheet(record))
    else:
        remarks = [record.handout.club, _("No games in this period")]
        sheets.insert(0, SheetContents(_("Standings"), record.title(_("Standings")), remarks))
    return sheets
