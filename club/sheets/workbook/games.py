"""Every game: a plain table with one header row, so that a program can read it back."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.ledger.games import SEAT_NAMES, Seat, SettledGame
from club.sheets import looks
from club.sheets.looks import Cell
from club.sheets.sheet import Row, Sheet, headings, without_empty
from club.sheets.workbook.record import Record
from scoring.checks import shortfall

_PLAYER = looks.TEXT._replace(line_left=True)
_MARKS = looks.MARKS._replace(align="center")  # clear of the next name
_NO_SEAT = [Cell(None, _PLAYER), *[looks.BLANK] * 4]


def games_sheet(record: Record) -> Sheet:
    name = _("Every game")
    if not record.games:
        return record.notice(name, _("No games were recorded in this month."))
    marks_apart = record.marks_apart
    header = [*game_headings(), *headings(_("Rule"), _("Version"))]
    always = len(header)
    for wind in SEAT_NAMES:
        header += _seat_headings(str(wind), marks_apart)
    header += headings(_("Seats"), _("Written down"), _("Sticks left"), _("Wrong total"), _("Note"))
    header, rows = without_empty(header, [_row(game) for game in record.games], always)
    return Sheet(name, header=[header], rows=rows, frozen_columns=3, widest=22)


def game_headings() -> Row:
    return headings(_("Game no."), _("Date"), _("Time"), _("Table"))


def game_cells(game: SettledGame) -> Row:
    revision = game.revision
    return [
        Cell(revision.game_id, looks.ORDINAL),
        Cell(revision.day, looks.DATE),
        looks.clock(revision.time),
        Cell(revision.table, looks.ORDINAL),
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
    row = [*game_cells(game), looks.text(version.rule_set.name)]
    row.append(Cell(version.number, looks.ORDINAL))
    has_marks = game.rules.counts_marks or game.revision.played.stated_marks is not None
    for seat in game.seats:
        row += _seat_cells(seat, has_marks)
    return row + _NO_SEAT * (len(SEAT_NAMES) - len(game.seats)) + _particulars(game)


def _seat_cells(seat: Seat, has_marks: bool) -> Row:
    return [
        Cell(seat.member.label, _PLAYER),
        Cell(seat.points, looks.POINTS),
        Cell(seat.place, looks.ORDINAL),
        looks.pt(seat.result),
        looks.marks(seat.marks, _MARKS) if has_marks else looks.BLANK,
    ]


def _particulars(game: SettledGame) -> Row:
    played, written = game.revision.played, ""
    if played.stated_results is not None:
        written = _("Results only") if played.points is None else _("Points and results")
    return [
        looks.text("" if played.seats_known else pgettext("seats", "Unknown")),
        looks.text(written),
        Cell(played.deposits or None, looks.COUNT),
        Cell(_accepted_gap(game), looks.NET_COUNT),
        looks.text(game.revision.note),
    ]


def _accepted_gap(game: SettledGame) -> int | None:
    """In points, and negative where the total is short."""
    played = game.revision.played
    if not played.unbalanced:
        return None
    if played.points is None:
        return sum(seat.result for seat in game.seats)
    return -shortfall(played.points, played.deposits, game.rules) or None
