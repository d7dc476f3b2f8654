"""The sheet of penalties, bonuses and opening balances that have not been voided."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings
from club.exports.workbook.games import result_heading
from club.exports.workbook.record import WorkbookData
from club.ledger.models import Adjustment
from club.rulebook.terms import players_label


def adjustment_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    if not record.adjustments or record.is_tournament:
        return
    name = _("Adjustments")
    result = result_heading(record.marks_apart)
    header = headings(
        _("Date"), _("Name"), _("Kind of game"), _("Rule"), result, _("Marks"), _("Reason")
    )
    rows = [_row(record, adjustment) for adjustment in record.adjustments]
    kinds = ([x for x in record.adjustments if x.rule_set.players == seats] for seats in (4, 3))
    rows += [_total(adjustments) for adjustments in kinds if adjustments]
    remark = _("These count in the standings and in the totals by day.")
    remarks = [] if record.season else [remark]
    yield SheetContents(name, record.title(name), remarks, [header], rows, narrowest=8)


def _row(record: WorkbookData, adjustment: Adjustment) -> Row:
    return [
        record.day(adjustment.day),
        styles.text(adjustment.member.current.label),
        styles.text(players_label(adjustment.rule_set.players)),
        styles.text(adjustment.rule_set.name),
        styles.pt(adjustment.total),
        styles.marks(adjustment.marks),
        styles.text(adjustment.change.reason),
    ]


def _total(adjustments: list[Adjustment]) -> Row:
    kind = players_label(adjustments[0].rule_set.players)
    result = styles.pt(sum(each.total for each in adjustments))
    marks = styles.marks(sum(each.marks for each in adjustments))
    return styles.foot([*map(styles.text, (_("Total"), "", kind, "")), result, marks, styles.BLANK])
