"""The rule versions that settled the games, in plain words."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from django.utils.translation import gettext as _

from club.base.templatetags.jancho import parlor_words
from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.record import WorkbookData
from club.ledger.models import RuleVersion
from club.rulebook.wording import describe

_ROWS_ON_A_PAGE = 37


def rule_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    if not record.games:
        return
    days: defaultdict[RuleVersion, list[date]] = defaultdict(list)
    for game in record.games:
        days[game.revision.rule_version].append(game.revision.day)
    versions = sorted(days, key=lambda version: (version.rule_set_id, version.number))
    rows: list[Row] = []
    starts = [0]
    for version in versions:
        more = list(_rows(record, version, days[version]))
        if rows and len(rows) + len(more) - starts[-1] > _ROWS_ON_A_PAGE:
            starts.append(len(rows))
        rows += more
    name, header = _("Rules"), headings(_("Item"), _("Setting"))
    yield SheetContents(
        name,
        record.title(name),
        (),
        [header],
        rows,
        page_starts=starts[1:],
        narrowest=30,
        widest=56,
    )


def _rows(record: WorkbookData, version: RuleVersion, days: list[date]) -> Iterator[Row]:
    names = {"name": version.rule_set.name, "number": version.number}
    yield styles.foot([SheetCell(_("%(name)s, version %(number)s") % names, styles.TEXT, span=2)])
    for label, cell in (
        (_("Games"), SheetCell(len(days), styles.COUNT)),
        (_("First game"), record.day(days[0])),
        (_("Last game"), record.day(days[-1])),
    ):
        yield [styles.text(label), cell.but(align="left")]
    for label, value in describe(version.rules):
        yield [styles.text(parlor_words(label, record.club.has_floor)), styles.text(value)]
