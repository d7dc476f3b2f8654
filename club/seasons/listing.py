"""Standings as text, where a total is not simply the sum of the games.

The league's formats take one tally for each line, which here is that of all the games, so that
averages stay true. The sums that count then take the place of its sums.
"""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.league import listing
from club.league.columns import NO_VALUE, heading_of, text_of
from club.league.listing import Extra, Listing
from club.seasons.columns import Column, Columns
from club.seasons.grid import Line
from club.seasons.tables import Standing
from scoring.measures import MEASURES, measures_for
from scoring.seasons import MatchDay, Row
from scoring.seasons.rows import SUMS


class Counted(NamedTuple):
    listing: Listing
    rows: Sequence[Row]  # one for each line

    def with_sums(self) -> Listing:
        """Under their usual keys, so that they replace the usual values."""
        measures = (MEASURES[key] for key in SUMS)
        return self.listing.plus(
            *(
                Extra(each.key, "", [each.number(row.tally_for(each)) for row in self.rows])
                for each in measures
            )
        )


def of_season(lines: Sequence[Line], columns: Columns, match_days: Sequence[MatchDay]) -> Counted:
    rows = [line.row for line in lines]
    plain = [listing.Line(each.rank, each.name, each.row.tally, _is_guest(each)) for each in lines]
    extras = [_extra(column, rows) for column in columns.working(rows, match_days)]
    extras.append(Extra("zone", _("Zone"), [row.zone or None for row in rows]))
    return Counted(Listing(plain, columns.season.players, columns.marks_apart, extras), rows)


def as_json(counted: Counted) -> str:
    return listing.as_json(counted.with_sums())


def as_csv(counted: Counted) -> str:
    """Of two columns with one key, a dict keeps the first's place and the second's value."""
    reader, text = csv.DictReader(io.StringIO(listing.as_csv(counted.with_sums()))), io.StringIO()
    writer = csv.DictWriter(text, dict.fromkeys(reader.fieldnames or ()), lineterminator="\n")
    writer.writeheader()
    writer.writerows(reader)
    return text.getvalue()


def as_table(counted: Counted) -> str:
    columns = list(_table_columns(counted))
    for position, column in enumerate(columns):
        width = max(map(listing.width_of, column))
        gaps = (" " * (width - listing.width_of(cell)) for cell in column)
        pairs = zip(column, gaps, strict=True)
        columns[position] = [cell + gap if position == 1 else gap + cell for cell, gap in pairs]
    return "\n".join(map("  ".join, zip(*columns, strict=True)))


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}


def _table_columns(counted: Counted) -> Iterator[list[str]]:
    whole, rows = counted
    ranks = (each.rank or (_("Guest") if each.is_guest else NO_VALUE) for each in whole.lines)
    yield [_("Rank"), *map(str, ranks)]
    yield [_("Name"), *(each.name for each in whole.lines)]
    for measure in measures_for(whole.players):
        figures = (text_of(measure, row.tally_for(measure)) for row in rows)
        yield [heading_of(measure, whole.marks_apart), *figures]
    for extra in whole.extras:
        if any(value is not None for value in extra.values):
            yield [extra.heading, *(extra.text(at) or NO_VALUE for at in range(len(rows)))]


def _is_guest(line: Line) -> bool:
    return isinstance(line, Standing) and line.member.is_guest


def _extra(column: Column, rows: Sequence[Row]) -> Extra:
    return Extra(column.key, column.label, [column.number(row) for row in rows])
