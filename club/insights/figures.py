"""A small table of measures, with a row for each seat or month."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from club.league.columns import cell, heading_of
from scoring.standings.measures import MEASURES
from scoring.standings.tally import Tally


class Table(NamedTuple):
    headings: list[str]
    rows: list[tuple[str, list[str]]]


def table_of(rows: Iterable[tuple[str, Tally]], keys: Sequence[str], marks_apart: bool) -> Table:
    measures = [MEASURES[key] for key in keys]
    return Table(
        [heading_of(measure, marks_apart) for measure in measures],
        [(label, [cell(measure, tally) for measure in measures]) for label, tally in rows],
    )
