"""The standings as text: JSON and CSV for programs, and a table for the terminal."""

import csv
import io
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from club.league.columns import NO_VALUE, has_value, heading_of, text_of
from scoring.standings import Row
from scoring.standings.measures import AVERAGE, AVERAGE_PT, RATE, Measure, measures_for

_CSV_FORMATS = {AVERAGE.name: ".2f", AVERAGE_PT.name: ".2f", RATE.name: ".3f"}
_NAME_COLUMN = 1


class Line(NamedTuple):
    """A member or a team."""

    rank: int | None
    name: str
    row: Row
    is_guest: bool = False


class Extra(NamedTuple):
    """A column after the measures."""

    key: str
    heading: str
    values: Sequence[int | float | str | None]  # one for each line
    number_format: str = ""  # for CSV and the table, such as ".2f"

    def text(self, index: int) -> str:
        value = self.values[index]
        return "" if value is None else format(value, self.number_format)


@dataclass(frozen=True)
class Listing:
    lines: Sequence[Line]
    players: int
    marks_apart: bool = False
    extras: Sequence[Extra] = ()


def entries(listing: Listing) -> list[dict[str, Any]]:
    return [_entry(listing, index) for index in range(len(listing.lines))]


def as_json(listing: Listing) -> str:
    """One member to a line."""
    lines = (json.dumps(entry, ensure_ascii=False) for entry in entries(listing))
    return "[" + ",\n ".join(lines) + "]"


def as_csv(listing: Listing) -> str:
    measures, text = measures_for(listing.players), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    keys = [measure.key for measure in measures] + [extra.key for extra in listing.extras]
    writer.writerow(["rank", "name", *keys, "guest"])
    for index, (rank, name, row, is_guest) in enumerate(listing.lines):
        figures = [_csv_figure(measure, row) for measure in measures]
        figures += [_csv_extra(extra, index) for extra in listing.extras]
        writer.writerow([rank, _as_text(name), *figures, json.dumps(is_guest)])
    return text.getvalue()


def as_table(listing: Listing) -> str:
    measures = measures_for(listing.players)
    extras = [extra for extra in listing.extras if any(each is not None for each in extra.values)]
    headings = [heading_of(measure, listing.marks_apart) for measure in measures]
    lines = [[_("Rank"), _("Name"), *headings, *(extra.heading for extra in extras)]]
    for index, (rank, name, row, is_guest) in enumerate(listing.lines):
        figures = [text_of(measure, row.tally_for(measure)) for measure in measures]
        figures += [extra.text(index) or NO_VALUE for extra in extras]
        lines.append([_("Guest") if is_guest else str(rank or NO_VALUE), name, *figures])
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


def _entry(listing: Listing, index: int) -> dict[str, Any]:
    line = listing.lines[index]
    entry: dict[str, Any] = {"rank": line.rank, "name": line.name}
    for measure in measures_for(listing.players):
        if measure.key.startswith("place_"):
            entry.setdefault("places", []).append(_number(measure, line.row))
        else:
            entry[measure.key] = _number(measure, line.row)
    entry |= {extra.key: extra.values[index] for extra in listing.extras}
    return entry | {"guest": line.is_guest}


def _csv_extra(extra: Extra, index: int) -> str:
    text = extra.text(index)
    return _as_text(text) if isinstance(extra.values[index], str) else text


def _number(measure: Measure, row: Row) -> int | float | None:
    tally = row.tally_for(measure)
    return measure.number(tally) if has_value(measure, tally) else None


def _csv_figure(measure: Measure, row: Row) -> str:
    number = _number(measure, row)
    return "" if number is None else format(number, _CSV_FORMATS.get(measure.style.name, ""))


def _as_text(name: str) -> str:
    """Japanese Excel also starts a formula at a full-width sign."""
    starts_formula = unicodedata.normalize("NFKC", name).startswith(("=", "+", "-", "@"))
    return "'" + name if starts_formula else name
