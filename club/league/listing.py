"""The standings as text: JSON and CSV for programs, and a table for the terminal."""

import csv
import io
import json
import unicodedata
from typing import Any

from django.utils.translation import gettext as _

from club.league.columns import NO_VALUE, has_value, heading_of, keeps_marks_apart, text_of
from club.league.standings import Standing
from club.ledger.sums import Scope
from scoring.measures import AVERAGE, AVERAGE_PT, RATE, Measure, measures_for
from scoring.tally import Tally

_CSV_FORMATS = {AVERAGE.name: ".2f", AVERAGE_PT.name: ".2f", RATE.name: ".3f"}
_NAME_COLUMN = 1


def as_json(rows: list[Standing], scope: Scope) -> str:
    """One member to a line."""
    lines = [json.dumps(_entry(row, scope.players), ensure_ascii=False) for row in rows]
    return "[" + ",\n ".join(lines) + "]"


def as_csv(rows: list[Standing], scope: Scope) -> str:
    measures, text = measures_for(scope.players), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["rank", "name", *(measure.key for measure in measures), "guest"])
    for rank, member, tally in rows:
        figures = [_csv_figure(measure, tally) for measure in measures]
        writer.writerow([rank, _as_text(member.label), *figures, json.dumps(member.is_guest)])
    return text.getvalue()


def as_table(rows: list[Standing], scope: Scope) -> str:
    measures, apart = measures_for(scope.players), keeps_marks_apart(scope)
    lines = [[_("Rank"), _("Name"), *(heading_of(measure, apart) for measure in measures)]]
    for rank, member, tally in rows:
        standing = _("Guest") if member.is_guest else str(rank or NO_VALUE)
        lines.append([standing, member.label, *(text_of(measure, tally) for measure in measures)])
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    return "\n".join(_aligned(line, widths) for line in lines)


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}


def width_of(text: str) -> int:
    """In a terminal's cells. Accents and joiners take none."""
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in ("W", "F") else 1 for c in spacing)


def _aligned(cells: list[str], widths: list[int]) -> str:
    gaps = [" " * (width - width_of(cell)) for cell, width in zip(cells, widths, strict=True)]
    return "  ".join(
        cell + gap if index == _NAME_COLUMN else gap + cell
        for index, (cell, gap) in enumerate(zip(cells, gaps, strict=True))
    )


def _entry(row: Standing, players: int) -> dict[str, Any]:
    entry: dict[str, Any] = {"rank": row.rank, "name": row.member.label}
    for measure in measures_for(players):
        if measure.key.startswith("place_"):
            entry.setdefault("places", []).append(measure.number(row.tally))
        else:
            entry[measure.key] = _number(measure, row.tally)
    return entry | {"guest": row.member.is_guest}


def _number(measure: Measure, tally: Tally) -> int | float | None:
    return measure.number(tally) if has_value(measure, tally) else None


def _csv_figure(measure: Measure, tally: Tally) -> str:
    number = _number(measure, tally)
    return "" if number is None else format(number, _CSV_FORMATS.get(measure.style.name, ""))


def _as_text(name: str) -> str:
    """Japanese Excel also starts a formula at a full-width sign."""
    starts_formula = unicodedata.normalize("NFKC", name).startswith(("=", "+", "-", "@"))
    return "'" + name if starts_formula else name
