"""Every game: a plain table with one header row, so that a program can read it back."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings, without_empty
from club.exports.styles import SheetCell
from club.exports.workbook.record import WorkbookData
from club.ledger.games import SEAT_NAMES, SettledGame, SettledSeat
from scoring.checks import shortfall
from scoring.game import SEATS

_PLAYER = styles.TEXT._replace(line_left=True)
_MARKS = styles.MARKS._replace(align="center")  # clear of the next name
_ROUND = 3  # the column before the table's
_NO_SEAT = [SheetCell(None, _PLAYER), *[styles.BLANK] * 4]


def game_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    if not record.games:
        return
    marks_apart = record.marks_apart
    header = [*game_headings(), *headings(_("Rule"), _("Version"))]
    always = len(header)
    for wind in SEAT_NAMES:
        header += _seat_headings(str(wind), marks_apart)
    header += headings(_("Seats"), _("Written down"), _("Sticks left"), _("Wrong total"), _("Note"))
    rows = [_row(game) for game in record.games]
    if not record.contents.for_members:
        header += headings(_("No fee"))
        for row, game in zip(rows, record.games, strict=True):
            row.append(styles.text(_waived(game)))
    if record.season and (rounds := record.season.rounds):
        header.insert(_ROUND, *headings(_("Round")))
        for row, game in zip(rows, record.games, strict=True):
            row.insert(_ROUND, SheetCell(rounds[game.revision.game_id], styles.ORDINAL))
        always += 1
    header, rows = without_empty(header, rows, always)
    yield SheetContents(_("Every game"), header=[header], rows=rows, frozen_columns=3, widest=22)


def game_headings() -> Row:
    return headings(_("Game no."), _("Date"), _("Time"), _("Table"))


def game_cells(game: SettledGame) -> Row:
    revision = game.revision
    return [
        SheetCell(revision.game_id, styles.ORDINAL),
        SheetCell(revision.day, styles.DATE),
        styles.clock(revision.time),
        SheetCell(revision.table, styles.ORDINAL),
    ]


def result_heading(marks_apart: bool) -> str:
    return pgettext("the figure beside marks", "pts") if marks_apart else _("Result")


def _seat_headings(wind: str, marks_apart: bool) -> Row:
    labels = (
        _("Name"),
        pgettext("a seat's column", "Points"),
        pgettext("a seat's column", "Place"),
        result_heading(marks_apart),
        _("Marks"),
    )
    name, *others = headings(*(f"{wind} {label}" for label in labels))
    return [name.but(line_left=True), *others]


def _row(game: SettledGame) -> Row:
    version = game.revision.rule_version
    row = [*game_cells(game), styles.text(version.rule_set.name)]
    row.append(SheetCell(version.number, styles.ORDINAL))
    has_marks = game.rules.counts_marks or game.revision.played.stated_marks is not None
    for seat in game.seats:
        row += _seat_cells(seat, has_marks)
    return row + _NO_SEAT * (len(SEAT_NAMES) - len(game.seats)) + _particulars(game)


def _seat_cells(seat: SettledSeat, has_marks: bool) -> Row:
    return [
        SheetCell(seat.member.label, _PLAYER),
        SheetCell(seat.points, styles.POINTS),
        SheetCell(seat.place, styles.ORDINAL),
        styles.pt(seat.result),
        styles.marks(seat.marks, _MARKS) if has_marks else styles.BLANK,
    ]


def _particulars(game: SettledGame) -> Row:
    played, written = game.revision.played, ""
    if played.places is not None:
        written = _("Places only") if played.stated_results is None else _("Places and results")
    elif played.stated_results is not None:
        written = _("Results only") if played.points is None else _("Points and results")
    return [
        styles.text("" if played.seats_known else pgettext("seats", "Unknown")),
        styles.text(written),
        SheetCell(played.deposits or None, styles.COUNT),
        SheetCell(_accepted_gap(game), styles.NET_COUNT),
        styles.text(game.revision.note),
    ]


def _waived(game: SettledGame) -> str:
    winds = (x.wind for x in game.seats if SEATS[x.index] in game.revision.played.fee_waived)
    return " ".join(winds) or "–" * game.revision.has_fees


def _accepted_gap(game: SettledGame) -> int | None:
    """The points by which an unbalanced game is over its total; negative if it is short."""
    played = game.revision.played
    if not played.unbalanced:
        return None
    if played.points is None:
        return sum(seat.result for seat in game.seats) if played.results_only else None
    return -shortfall(played.points, played.deposits, game.rules) or None
