"""Table fees, by day and table and by member."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from django.utils.translation import gettext as _

from club.base.templatetags.jancho import parlor_words
from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.daily_reports import daily_report_sheets
from club.exports.workbook.record import WorkbookData
from club.ledger.fees.owed import DayFees, Subtotal
from club.members.models import Member
from club.members.roster import in_reading_order

_SHOWS_TITLE = 14  # a column's least width, without which the title would wrap


def fee_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    days = {each.day: each.fees for each in record.daily_reports if each.fees.tables}
    if any(fees.bill or any(game.has_fees for game, _fee in fees.games) for fees in days.values()):
        titles = _("Date"), _("Table"), _("Games"), _("Table fees"), _("Total for the day")
        yield _sheet(record, _("Fees by day"), titles, _by_day(record, days))
        named = _("Name"), _("Games"), _("Games with no fee"), _("Table fees")
        yield _sheet(record, _("Fees by member"), named, _by_member(days.values()))
    yield from daily_report_sheets(record)


def _sheet(
    record: WorkbookData, name: str, titles: Iterable[str], rows: Iterator[Row]
) -> SheetContents:
    """Programs find a sheet by its name, so only what is printed takes a parlor's word."""
    title, *header = (parlor_words(text, record.club.has_floor) for text in (name, *titles))
    return SheetContents(
        name, record.title(title), (), [headings(*header)], list(rows), narrowest=_SHOWS_TITLE
    )


def _by_day(record: WorkbookData, days: Mapping[date, DayFees]) -> Iterator[Row]:
    for day, fees in days.items():
        tables = [Subtotal(None, len(fees.games), fees.total)] if fees.bill else fees.tables
        for table in tables:
            of_day = SheetCell(fees.total if table is tables[-1] else None, styles.COUNT)
            row = [
                record.day(day),
                SheetCell(table.key, styles.ORDINAL),
                *_counts(table.games, table.amount),
                of_day.but(bold=True),
            ]
            yield [cell.but(line_above=True) for cell in row] if table is tables[0] else row
    games = sum(len(fees.games) for fees in days.values())
    total = sum(fees.total for fees in days.values())
    yield styles.foot([styles.text(_("Total")), styles.BLANK, *_counts(games, total, total)])


def _by_member(days: Iterable[DayFees]) -> Iterator[Row]:
    owed: defaultdict[Member, list[list[int]]] = defaultdict(list)
    for fees in days:
        for person in (each for each in fees.people if each.games or each.amount):
            owed[person.member].append([person.games, person.free_games, person.amount])
    for member in in_reading_order(owed):
        yield [styles.text(member.label), *_counts(*map(sum, zip(*owed[member], strict=True)))]
    total = sum(amount for each in owed.values() for *_games, amount in each)
    yield styles.foot([styles.text(_("Total")), styles.BLANK, styles.BLANK, *_counts(total)])


def _counts(*numbers: int) -> Row:
    return [SheetCell(number, styles.COUNT) for number in numbers]
