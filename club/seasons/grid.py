"""A season's table as its page draws it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from club.league.columns import SIGNED_STYLES
from club.seasons.columns import Column
from club.seasons.tables import Standing, TeamStanding
from club.seasons.wording import ZONES
from scoring.standings import Row

Line = Standing | TeamStanding


class GridRow(NamedTuple):
    rank: int | None
    name: str
    href: str
    note: str
    is_mine: bool
    cells: SafeString


class Band(NamedTuple):
    """The rows between two lines."""

    zone: str
    title: str
    rows: list[GridRow]


class Grid(NamedTuple):
    columns: list[Column]
    bands: list[Band]


def grid(
    lines: Sequence[Line], columns: list[Column], about: Callable[[Line], tuple[str, str, bool]]
) -> Grid:
    """`about` gives a row its link, the words under its name, and whether it is the reader's."""
    titles = {**ZONES, "unranked": _("Not yet ranked")}
    bands = [
        Band(
            zone,
            str(titles.get(zone, "")),
            [
                GridRow(each.rank, each.name, *about(each), _cells(each.row, columns))
                for each in run
            ],
        )
        for zone, run in groupby(lines, lambda each: each.row.zone if each.rank else "unranked")
    ]
    return Grid(columns, bands)


def _cells(row: Row, columns: Sequence[Column]) -> SafeString:
    """One string, because a template takes several times as long over each cell."""
    cells = []
    for column in columns:
        value = column.value(row)
        is_minus = value is not None and value < 0 and column.style.name in SIGNED_STYLES
        text = "" if value is None else column.style.text(value)
        cells.append(f'<td class="minus">{text}</td>' if is_minus else f"<td>{text}</td>")
    return SafeString("".join(cells))
