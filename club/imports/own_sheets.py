"""What the other sheets of Jancho's own workbook add to its games. Call it in their language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from club.base.text import error_message
from club.imports.cells import Cell, is_blank, number_in, text_of
from club.imports.choices import ImportProblem, Where
from club.imports.dates import date_in_column
from club.imports.extras import SheetAdjustment
from club.imports.sheet import Sheet
from club.league.columns import measure_column, ranking_notes
from club.members.house_rules import ranking_labels
from club.members.models import Club
from club.rulebook.terms import players_label
from scoring import Refusal
from scoring.figures import POINTS_PER_PT, TENTHS_PER_MARK
from scoring.standings.measures import MEASURES

Record = dict[str, Cell]  # by heading
_TOP = 12  # rows within which a table's headings stand, under its title and remarks


@dataclass
class OtherSheets:
    guests: set[str] = field(default_factory=set)
    staff: set[str] = field(default_factory=set)
    adjustments: list[SheetAdjustment] = field(default_factory=list)
    faults: list[tuple[Where, Refusal]] = field(default_factory=list)
    always_free: set[str] = field(default_factory=set)  # those who paid no fee in any game
    sometimes_free: list[str] = field(default_factory=list)
    other_terms: list[str] = field(default_factory=list)  # of ranking, unlike the club's
    has_past_totals: bool = False

    def problems(self) -> list[ImportProblem]:
        return [ImportProblem(where, error_message(refusal)) for where, refusal in self.faults]

    def remarks(self) -> Iterator[str]:
        """What can't be carried over, in the reader's language."""
        if self.sometimes_free:
            sentence = _(
                "The workbook doesn't say in which of their games a fee was waived, so these "
                "players pay as the rule says: %(names)s."
            )
            yield sentence % {"names": ", ".join(self.sometimes_free)}
        if self.other_terms:
            sentence = _(
                "The workbook is ranked otherwise than this club (%(terms)s). "
                "For the same winner, choose that in the settings."
            )
            yield sentence % {"terms": " · ".join(self.other_terms)}
        if self.has_past_totals:
            yield _("The workbook's standings include past totals, which it can't bring along.")


def read_other_sheets(sheets: Sequence[Sheet], club: Club) -> OtherSheets:
    found = OtherSheets()
    for sheet in sheets:
        if standings := _rows_under(sheet, _("Rank"), _("Name")):
            for word, names in ((_("Guest"), found.guests), (_("Staff"), found.staff)):
                names.update(
                    text_of(x[_("Name")]) for x in standings.values() if x[_("Rank")] == word
                )
            _read_notes(sheet, club, found)
        for each in _rows_under(sheet, _("Name"), _("Games"), _("Games with no fee")).values():
            if (free := each[_("Games with no fee")]) and free == each[_("Games")]:
                found.always_free.add(text_of(each[_("Name")]))
            elif free:
                found.sometimes_free.append(text_of(each[_("Name")]))
        for line, record in adjustment_rows(sheet).items() if sheet.is_used else ():
            where = Where(sheet.position, sheet.name, line)
            try:
                found.adjustments.append(_adjustment(where, record))
            except Refusal as refusal:
                found.faults.append((where, refusal))
    return found


def adjustment_rows(sheet: Sheet) -> dict[int, Record]:
    rows = _rows_under(sheet, _("Date"), _("Name"), _("Kind of game"), _("Rule"))
    return {
        line: each
        for line, each in rows.items()
        if each[_("Date")] != _("Total") and not all(map(is_blank, each.values()))
    }


def _rows_under(sheet: Sheet, *first_headings: str) -> dict[int, Record]:
    """By line, the rows below a header that begins so."""
    for top, header in enumerate(sheet.rows[:_TOP]):
        if tuple(header[: len(first_headings)]) == first_headings:
            rows = enumerate(sheet.rows[top + 1 :], top + 1)
            return {at: dict(zip(map(text_of, header), row, strict=True)) for at, row in rows}
    return {}


def _adjustment(where: Where, record: Record) -> SheetAdjustment:
    written = date_in_column(record[_("Date")])
    result = record.get(_("Result"), record.get(pgettext("the figure beside marks", "pts"), ""))
    total, marks = (
        Decimal(0) if is_blank(cell) else number_in(cell, marks=True)
        for cell in (result, record.get(_("Marks"), ""))
    )
    day, reason = written and written.as_date(), text_of(record.get(_("Reason"), ""))
    if not day or total is None or marks is None or not ((total or marks) and reason):
        sentence = gettext_noop("An adjustment needs a date, an amount and a reason.")
        raise Refusal("bad_input", sentence)
    return SheetAdjustment(
        where,
        text_of(record[_("Name")]),
        day,
        round(total * POINTS_PER_PT),
        reason,
        round(marks * TENTHS_PER_MARK),
        text_of(record[_("Rule")]),
        3 if record[_("Kind of game")] == players_label(3) else 4,
    )


def _read_notes(sheet: Sheet, club: Club, found: OtherSheets) -> None:
    """The line under the title of the standings says how they are ranked."""
    notes = "".join(map(text_of, sheet.rows[1])).split(" · ")
    found.has_past_totals |= any(each.startswith(_("Includes past totals")) for each in notes)
    measure = MEASURES.get(club.rank_by, MEASURES["total"])
    columns = [measure_column(measure, apart) for apart in (True, False)]
    if club.rank_by not in MEASURES:  # One of the house's own events.
        columns = [columns[0]._replace(label=ranking_labels().get(club.rank_by, ""))]
    ours = {ranking_notes(column, 0)[0] for column in columns}
    ranked_by = _("Ranked by: %(measure)s") % {"measure": ""}
    for note in notes[1:]:
        least = int(digits[0]) if (digits := re.search(r"[0-9]{1,4}", note)) else 0
        minimums = ranking_notes(measure_column(measure, False), least)[1:]
        minimums.append(_("Minimum games: %(count)s") % {"count": least})  # the first release's
        is_other = note.startswith(ranked_by) and note not in ours
        is_other |= note in minimums and least != club.min_games
        if is_other and note not in found.other_terms:
            found.other_terms.append(note)
