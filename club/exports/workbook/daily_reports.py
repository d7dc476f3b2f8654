"""The daily reports of a period: a line for each day, and all of its days by hour."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from club.base.dates import HOUR
from club.base.templatetags.jancho import parlor_words
from club.exports import styles
from club.exports.daily_report import DailyReport
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.record import WorkbookData
from club.ledger.fees.owed import added_up
from scoring.figures import show_points


def daily_report_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    """For a house with a floor, or a period in which fees were ticked."""
    reports, has_floor = record.daily_reports, record.club.has_floor
    if not ((reports and has_floor) or any(each.fees.has_payments for each in reports)):
        return
    fees = parlor_words(_("Table fees"), has_floor)
    people = _("Visitors"), _("New customers"), _("Walk-ins with no name")
    money = fees, _("Received"), _("Unpaid"), _("To give back")
    header = headings(_("Date"), _("Games"), *people, *money, _("Who has not paid"))
    name = _("Daily report")
    yield SheetContents(name, record.title(name), (), [header], list(_by_day(record)), narrowest=9)
    name, header = _("By hour"), headings(_("Hour"), _("Games"), fees)
    rows = list(_by_hour(reports))
    yield SheetContents(name, record.title(name), (), [header], rows, narrowest=18)


def _by_day(record: WorkbookData) -> Iterator[Row]:
    figures = [_figures(report) for report in record.daily_reports]
    for report, own in zip(record.daily_reports, figures, strict=True):
        unpaid = (x for x in report.fees.people if x.unpaid and report.is_ticked)
        who = " / ".join(f"{x.member.label} {show_points(x.unpaid)}" for x in unpaid)
        yield [record.day(report.day), *_counts(own), styles.text(who)]
    sums = [sum(filter(None, column)) for column in zip(*figures, strict=True)]
    yield styles.foot([styles.text(_("Total")), *_counts(sums), styles.BLANK])


def _figures(report: DailyReport) -> list[int | None]:
    fees, people = report.fees, (len(report.visitors), len(report.new_customers), report.walk_ins)
    ticks = (fees.received, fees.unpaid, fees.overpaid) if report.is_ticked else (None,) * 3
    return [report.games, *people, fees.total, *ticks]


def _by_hour(reports: Sequence[DailyReport]) -> Iterator[Row]:
    hours = added_up(hour for report in reports for hour in report.hours)
    for hour, *figures in hours:
        when = styles.text(_("No time")) if hour is None else styles.clock(hour * HOUR)
        yield [when.but(align="left"), *_counts(figures)]
    total = sum(report.fees.total for report in reports)
    if bills := total - sum(hour.amount for hour in hours):
        yield [styles.text(_("Room bill")), *_counts([None, bills])]
    yield styles.foot([styles.text(_("Total")), *_counts([sum(x.games for x in hours), total])])


def _counts(numbers: Sequence[int | None]) -> Row:
    return [SheetCell(number, styles.COUNT) for number in numbers]
