"""Which sheets of a workbook hold no further games, though they look as if they did."""

import re
from collections.abc import Sequence

from club.sheets.importing.cells import Cell, plain
from club.sheets.importing.sheet import Sheet

_SUMMARY = re.compile(
    r"集計|合計|通算|累計|順位|年間|summary|total|rank|standings|stat(?:s|istics)"
)


def leave_out_repeats(sheets: Sequence[Sheet]) -> None:
    found = [sheet for sheet in sheets if sheet.games]
    _leave_out_summaries(found)
    kept: dict[object, Sheet] = {}
    # Where one sheet's results are worked out from another's points, the results stand.
    for sheet in sorted(found, key=lambda sheet: [not has for has in _figures(sheet)]):
        if sheet.is_used:
            first = kept.setdefault(_outline(sheet), sheet)
            # With no dates, the same people in the same order may well be another evening.
            sheet.is_used = first is sheet or not (
                _dates(sheet) or _figures(sheet) != _figures(first)
            )


def _leave_out_summaries(sheets: Sequence[Sheet]) -> None:
    """Four people's totals by day add up like games, so the sheet's name has to tell."""
    others = [sheet for sheet in sheets if not _SUMMARY.search(plain(sheet.grid.name))]
    covered = {date for sheet in others for date in _dates(sheet)}
    for sheet in sheets:
        if others and all(sheet is not other for other in others):
            sheet.is_used = not _dates(sheet) <= covered


def _dates(sheet: Sheet) -> set[Cell]:
    return {game.shared["date"] for game in sheet.games if "date" in game.shared}


def _figures(sheet: Sheet) -> list[bool]:
    return [bool(sheet.layout and role in sheet.layout.roles) for role in ("result", "points")]


def _outline(sheet: Sheet) -> object:
    return sheet.title[1:3], *(
        (game.shared.get("date"), frozenset(player.get("name") for player in game.players))
        for game in sheet.games
    )
