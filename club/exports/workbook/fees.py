"""Table fees, by day and table and by member."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.record import MonthData
from club.ledger.games import SettledGame, SettledSeat
from club.members.models import Member
from club.members.roster import in_reading_order

_SHOWS_TITLE = 14  # a column's least width, without which the title would wrap


def fee_sheets(record: MonthData) -> Iterator[SheetContents]:
    if not any(game.rules.charges_fees for game in record.games):
        yield record.notice(_("Table fees"), _("This month's rules have no table fee."))
        return
    header = headings(_("Date"), _("Table"), _("Games"), _("Table fees"), _("Total for the day"))
    yield _sheet(record, _("Fees by day"), header, _by_day(record.games))
    header = headings(_("Name"), _("Games"), _("Games with no fee"), _("Table fees"))
    yield _sheet(record, _("Fees by member"), header, _by_member(record.games))


def _sheet(record: MonthData, name: str, header: Row, rows: Iterator[Row]) -> SheetContents:
    return SheetContents(name, record.title(name), (), [header], list(rows), narrowest=_SHOWS_TITLE)


def _by_day(games: Sequence[SettledGame]) -> Iterator[Row]:
    for day, group in groupby(games, lambda game: game.revision.day):
        of_day = sorted(group, key=lambda game: (game.revision.table is None, game.revision.table))
        tables = [list(each) for _key, each in groupby(of_day, lambda game: game.revision.table)]
        for at_table in tables:
            row = [
                styles.weekday(day),
                SheetCell(at_table[0].revision.table, styles.ORDINAL),
                *_counts(len(at_table), _fees(at_table)),
                SheetCell(_fees(of_day) if at_table is tables[-1] else None, styles.COUNT).but(
                    bold=True
                ),
            ]
            yield [cell.but(line_above=True) for cell in row] if at_table is tables[0] else row
    total = _fees(games)
    yield styles.foot([styles.text(_("Total")), styles.BLANK, *_counts(len(games), total, total)])


def _by_member(games: Sequence[SettledGame]) -> Iterator[Row]:
    seats: defaultdict[Member, list[SettledSeat]] = defaultdict(list)
    for game in games:
        for seat in game.seats:
            seats[seat.member].append(seat)
    for member in in_reading_order(seats):
        fees = [seat.fee for seat in seats[member]]
        yield [styles.text(member.label), *_counts(len(fees), fees.count(0), sum(fees))]
    yield styles.foot([styles.text(_("Total")), styles.BLANK, styles.BLANK, *_counts(_fees(games))])


def _fees(games: Sequence[SettledGame]) -> int:
    return sum(seat.fee for game in games for seat in game.seats)


def _counts(*numbers: int) -> Row:
    return [SheetCell(number, styles.COUNT) for number in numbers]
