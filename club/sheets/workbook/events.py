"""What happened besides the points: a row for each event and player."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.ledger.games import Seat, SettledGame
from club.sheets import looks
from club.sheets.looks import Cell
from club.sheets.sheet import Row, Sheet, headings
from club.sheets.workbook.games import game_cells, game_headings
from club.sheets.workbook.record import Record
from scoring.game import SEATS

_ONCE = Cell(1, looks.COUNT)


def events_sheet(record: Record) -> Sheet:
    name = _("Events")
    rows = [game_cells(game) + event for game in record.games for event in _events(game)]
    if not rows:
        return record.notice(name, _("No yakitori, busts, yakuman, chips or chombo were recorded."))
    labels = headings(_("Event"), _("Name"), _("Number"), _("Busted by"), _("Discarder"), _("Hand"))
    return Sheet(name, header=[game_headings() + labels], rows=rows, is_landscape=False, widest=30)


def _events(game: SettledGame) -> Iterator[Row]:
    played = game.revision.played
    for won in played.yakuman:
        discarder = game.seat(won.discarder).member.label if won.discarder else _("None (tsumo)")
        multiple = Cell(won.multiple, looks.COUNT)
        yield _row(_("Yakuman"), game.seat(won.winner), multiple, "", discarder, won.name)
    for seat in game.seats:
        if seat.has_yakitori:
            yield _row(_("Yakitori"), seat)
        if seat.is_bust:
            buster = played.busted_by.get(SEATS[seat.index])
            yield _row(_("Bust"), seat, buster=game.seat(buster).member.label if buster else "")
        if seat.chombo:
            yield _row(_("Chombo"), seat, Cell(seat.chombo, looks.COUNT))
    for seat in game.seats:
        if seat.chips:
            yield _row(_("Chips"), seat, Cell(seat.chips, looks.NET_COUNT))


def _row(
    kind: str,
    seat: Seat,
    number: Cell = _ONCE,
    buster: str = "",
    discarder: str = "",
    hand: str = "",
) -> Row:
    who = [looks.text(kind), looks.text(seat.member.label)]
    return [*who, number.but(align="center"), *map(looks.text, (buster, discarder, hand))]
