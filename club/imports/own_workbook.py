"""The games of Jancho's own workbook, in either language: see also `own_sheets`."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.imports.cells import Cell, number_in, text_of
from club.imports.own_sheets import OtherSheets, Record, adjustment_rows, read_other_sheets
from club.imports.shapes import game_rows
from club.imports.shapes.layout import GAME_ROWS, Layout
from club.imports.sheet import Sheet, Use
from club.imports.table import RawGame, Table
from club.ledger.games import SEAT_NAMES
from club.members.models import Club
from scoring.game import SEATS

IS_COMPUTED = "computed"  # among a game's shared cells: the rule, not a person, gave its results


def read_own(sheets: Sequence[Sheet], club: Club) -> tuple[list[Table], OtherSheets] | None:
    """Returns the games of Jancho's own workbook and what else it has, or None for another file."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            ours = list(filter(_lists_games, sheets))
            adjusting = [sheet for sheet in sheets if adjustment_rows(sheet)]
            if ours or adjusting:
                for sheet in sheets:
                    sheet.mark_rest(Use.DERIVED)
                    sheet.is_used = sheet.is_used and sheet in (*ours, *adjusting)
                others = read_other_sheets(sheets, club)
                named = (sheet for sheet in sheets if sheet.tab == _("Events"))
                events = [record for sheet in named for record in _records(sheet)]
                return [_games(sheet, events, others) for sheet in ours if sheet.is_used], others
    return None


def _lists_games(sheet: Sheet) -> bool:
    """A tournament's has a column of rounds among these."""
    start = [_("Game no."), _("Date"), _("Time"), _("Table"), _("Rule"), _("Version")]
    first = sheet.rows[0][: len(start) + 1] if sheet.rows else ()
    return [cell for cell in first if cell != _("Round")][: len(start)] == start


def _records(sheet: Sheet) -> list[Record]:
    return [dict(zip(map(text_of, sheet.rows[0]), row, strict=True)) for row in sheet.rows]


def _games(sheet: Sheet, events: Sequence[Record], others: OtherSheets) -> Table:
    roles = {_("Game no."): "game", _("Date"): "date", _("Time"): "time", _("Table"): "table"}
    roles |= {_("Rule"): "rule", _("Sticks left"): "sticks", _("Note"): "note"}
    by_seat = {
        _("Name"): "name",
        pgettext("a seat's column", "Points"): "points",
        pgettext("a seat's column", "Place"): "place",
        _("Result"): "result",
        pgettext("the figure beside marks", "pts"): "result",
        _("Marks"): "marks",
    }
    roles |= {f"{wind} {label}": role for wind in SEAT_NAMES for label, role in by_seat.items()}
    # A column that no game uses is left out, and every seat needs the same columns.
    own = {(text[0], role): text for text, role in roles.items() if role in by_seat.values()}
    present = {(text[:1], roles.get(text)) for text in map(text_of, sheet.rows[0])}
    missing = [text for key, text in own.items() if key not in present]
    rows = [[*sheet.rows[0], *missing], *([*row, *[""] * len(missing)] for row in sheet.rows[1:])]
    layout = Layout(GAME_ROWS, 0, tuple(roles.get(text_of(cell), "") for cell in rows[0]))
    table = Table(sheet, rows, 0, range(sheet.width), layout=layout, is_ours=True)
    table.games, records = list(game_rows.read(rows, layout)), _records(sheet)
    by_game: dict[Cell, list[Record]] = {}
    for event in events:
        by_game.setdefault(event.get(_("Game no."), ""), []).append(event)
    for game in table.games:
        _complete(game, records[game.line], by_game.get(game.shared.get("game", 0), []))
        if waived := _waived(game, records[game.line], others):
            game.keys["fee_waived"] = waived
    if _("No fee") in sheet.rows[0]:
        others.sometimes_free.clear()
    return table


def _waived(game: RawGame, record: Record, others: OtherSheets) -> list[str]:
    """The first release had no such column, but counted each member's games with no fee."""
    if _("No fee") in record:
        winds = text_of(record[_("No fee")]).split()
        return [seat for seat, wind in zip(SEATS, SEAT_NAMES, strict=True) if str(wind) in winds]
    seated = zip(SEATS, game.players, strict=False)
    return [seat for seat, player in seated if player.name in others.always_free]


def _complete(game: RawGame, record: Record, events: Sequence[Record]) -> None:
    if record.get(_("Seats")):
        for player in game.players:
            player.pop("seat", None)
    if not record.get(_("Written down")):
        game.shared[IS_COMPUTED] = True
    if record.get(_("Written down")) in (_("Places only"), _("Places and results")):
        game.keys["places"] = [float(player.place) for player in game.players]
        if record[_("Written down")] == _("Places only"):
            game.shared[IS_COMPUTED] = True
    if record.get(_("Wrong total")):
        game.keys["unbalanced"] = True
    seats = {player.get("name"): seat for player, seat in zip(game.players, SEATS, strict=False)}
    for event in events:
        if seat := seats.get(event.get(_("Name"))):
            _add_event(game.keys, event, seat, seats)


def _add_event(
    keys: dict[str, Any], event: Record, seat: str, seats: dict[Cell | None, str]
) -> None:
    kind, number = event.get(_("Event")), float(number_in(event.get(_("Number"), "")) or 1)
    if key := text_of(event.get(_("Key in the rule"), "")):
        if event.get(_("Note")) != _("Happens by itself"):
            payer = seats.get(event.get(_("Paid by")))
            marked = {"key": key, "seat": seat, "count": number, "from": payer}
            keys.setdefault("events", []).append(marked)
    elif kind == _("Yakitori"):
        keys.setdefault("yakitori", []).append(seat)
    elif kind == _("Bust") and (buster := seats.get(event.get(_("Busted by")))):
        if event.get(_("Note")) != _("Credited as the top"):
            keys.setdefault("busted_by", {})[seat] = buster
    elif kind == _("Yakuman"):
        hand = {"multiple": number, "name": text_of(event.get(_("Hand"), ""))}
        won = {"winner": seat, "from": seats.get(event.get(_("Discarder")))}
        keys.setdefault("yakuman", []).append(won | hand)
    elif kind in (_("Chips"), _("Chombo")):
        key = "chips" if kind == _("Chips") else "chombo"
        keys.setdefault(key, [0] * len(seats))[SEATS.index(seat)] = number
