"""Table fees, by day and table and by member."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import groupby

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.record import WorkbookData
from club.ledger.fees import DayFees, TableFee, fees_of_day
from club.members.models import Member
from club.members.roster import in_reading_order

_SHOWS_TITLE = 14  # a column's least width, without which the title would wrap


def fee_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    if not any(
        game.rules.charges_fees or game.revision.day in record.bills for game in record.charged
    ):
        return
    days = {}
    for day, games in groupby(record.charged, lambda game: game.revision.day):
        of_day = list(games)
        days[day] = len(of_day), fees_of_day(of_day, record.bills.get(day))
    header = headings(_("Date"), _("Table"), _("Games"), _("Table fees"), _("Total for the day"))
    yield _sheet(record, _("Fees by day"), header, _by_day(record, days))
    header = headings(_("Name"), _("Games"), _("Games with no fee"), _("Table fees"))
    yield _sheet(record, _("Fees by member"), header, _by_member(f for _games, f in days.values()))


def _sheet(record: WorkbookData, name: str, header: Row, rows: Iterator[Row]) -> SheetContents:
    return SheetContents(name, record.title(name), (), [header], list(rows), narrowest=_SHOWS_TITLE)


def _by_day(record: WorkbookData, days: Mapping[date, tuple[int, DayFees]]) -> Iterator[Row]:
    for day, (games, fees) in days.items():
        tables = fees.tables or [TableFee(None, games, fees.total)]  # A room bill has no tables.
        for table in tables:
            of_day = SheetCell(fees.total if table is tables[-1] else None, styles.COUNT)
            row = [
                record.day(day),
                SheetCell(table.table, styles.ORDINAL),
                *_counts(table.games, table.amount),
                of_day.but(bold=True),
            ]
            yield [cell.but(line_above=True) for cell in row] if table is tables[0] else row
    games = sum(games for games, _fees in days.values())
    total = sum(fees.total for _games, fees in days.values())
    yield styles.foot([styles.text(_("Total")), styles.BLANK, *_counts(games, total, total)])


def _by_member(days: Iterable[DayFees]) -> Iterator[Row]:
    owed: defaultdict[Member, list[list[int]]] = defaultdict(list)
    for fees in days:
        for person in fees.people:
            owed[person.member].append([person.games, person.free_games, person.amount])
    for member in in_reading_order(owed):
        yield [styles.text(member.label), *_counts(*map(sum, zip(*owed[member], strict=True)))]
    total = sum(amount for each in owed.values() for *_games, amount in each)
    yield styles.foot([styles.text(_("Total")), styles.BLANK, styles.BLANK, *_counts(total)])


def _counts(*numbers: int) -> Row:
    return [SheetCell(number, styles.COUNT) for number in numbers]
