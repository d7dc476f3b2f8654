"""The standings as text: JSON and CSV for programs, and a table for the terminal."""

import csv
import io
import json
import unicodedata
from collections.abc import Container, Sequence
from typing import Any

from django.utils.translation import gettext as _
from wcwidth import ljust, rjust, width

from club.league.columns import NO_VALUE, StandingsColumn
from club.league.standings import NamedStandingsRow, StandingsTable
from scoring.standings.measures import AVERAGE, AVERAGE_PT, MEASURES, RATE

_CSV_FORMATS = {AVERAGE: ".2f", AVERAGE_PT: ".2f", RATE: ".3f"}
_NAME_COLUMN = 1


def row_as_dict(table: StandingsTable, line: NamedStandingsRow) -> dict[str, Any]:
    """Returns one row as a dict, for the command's JSON and the API."""
    found: dict[str, Any] = {"rank": line.rank, "name": line.name}
    for column in table.columns:
        if column.key.startswith("place_"):
            found.setdefault("places", []).append(column.number(line.row))
        else:
            found[column.key] = column.number(line.row)
    zone = {"zone": line.row.zone or None} if table.has_zones else {}
    return found | zone | {"guest": line.is_guest, "staff": line.is_staff}


def as_json(table: StandingsTable) -> str:
    """Returns a JSON array with one row per line of text."""
    lines = (json.dumps(row_as_dict(table, line), ensure_ascii=False) for line in table.lines)
    return "[" + ",\n ".join(lines) + "]"


def as_csv(table: StandingsTable) -> str:
    text, keys = io.StringIO(), [column.key for column in table.columns]
    writer = csv.writer(text, lineterminator="\n")
    has_staff = any(line.is_staff for line in table.lines)
    keys += [*["zone"] * table.has_zones, "guest", *["staff"] * has_staff]
    writer.writerow(["rank", "name", *keys])
    for line in table.lines:
        cells = [_plain(column, line) for column in table.columns]
        cells += [line.row.zone] * table.has_zones
        cells += map(json.dumps, [line.is_guest, *[line.is_staff] * has_staff])
        writer.writerow([line.rank, escape_formula(line.name), *cells])
    return text.getvalue()


def as_table(table: StandingsTable) -> str:
    """Returns aligned text. Empty columns are left out, unless they are measures."""
    has_zones = any(line.row.zone for line in table.lines)
    columns = [
        column
        for column in table.columns
        if column.key in MEASURES or any(_plain(column, line) for line in table.lines)
    ]
    rows = [[_("Rank"), _("Name"), *(each.label for each in columns), *[_("Zone")] * has_zones]]
    for line in table.lines:
        rank = line.status or str(line.rank or NO_VALUE)
        zone = [line.row.zone or NO_VALUE] * has_zones
        rows.append([rank, line.name, *(each.text(line.row) for each in columns), *zone])
    return aligned(rows, left=[_NAME_COLUMN])


def aligned(rows: Sequence[list[str]], left: Container[int]) -> str:
    """Lines the cells up for a terminal: to the right, except in the columns that are `left`."""
    columns = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        pad, widest = ljust if number in left else rjust, max(map(width, cells))
        columns.append([pad(cell, widest) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}


def _plain(column: StandingsColumn, line: NamedStandingsRow) -> str:
    number = column.number(line.row)
    return "" if number is None else format(number, _CSV_FORMATS.get(column.style, ""))


def escape_formula(text: str) -> str:
    """Escapes a text that Excel would run as a formula, even from a full-width sign."""
    return "'" + text if _is_formula(text) else text


def unescape_formula(text: str) -> str:
    return text.removeprefix("'") if _is_formula(text) else text


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip("'").startswith(("=", "+", "-", "@"))
