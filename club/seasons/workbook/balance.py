"""The sheet that accounts for the gap between the season's totals and zero."""

from django.utils.translation import gettext as _

from club.seasons.workbook.record import SeasonRecord
from club.sheets import looks
from club.sheets.sheet import Row, Sheet, headings
from club.sheets.workbook.games import result_heading
from scoring.standings import Score
from scoring.standings.balance import CAUSES, causes, sum_of, unexplained


def balance_sheet(record: SeasonRecord) -> Sheet:
    games = ((each.revision.played, each.rules, each.revision.settlement) for each in record.games)
    found = causes(record.now.book, games, record.now.table, record.posted)
    total = sum_of(record.posted.rows)
    has_marks = any(score.marks for score in (total, *found.values()))

    def row(label: str, score: Score) -> Row:
        return [looks.text(label), looks.pt(score.total), looks.marks(score.marks)][: 2 + has_marks]

    rows = [row(_(CAUSES[cause]), score) for cause, score in found.items()]
    rows.append(row(_("Not accounted for"), unexplained(total, found)))
    rows.append(looks.foot(row(_("The sum of all players’ totals"), total)))
    labels = (_("Cause"), result_heading(record.columns.marks_apart), _("Marks"))
    name = _("Balance")
    remark = _("A game’s results add up to zero. These are why the season’s totals may not.")
    header = headings(*labels[: 2 + has_marks])
    return Sheet(name, record.title(name), [remark], [header], rows, narrowest=12, widest=60)
