"""What a finished season hands out. Equals share an award."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scoring.errors import translatable as _
from scoring.standings.measures import MEASURES, Exact
from scoring.standings.rows import Row
from scoring.standings.tables import Table

TITLES = {
    "team_champion": _("Champion team"),
    "champion": _("Champion"),
    "average_place": _("Best average place"),
    "highest": _("Highest score"),
    "last_avoided_rate": _("Most last places avoided"),
}


class Award(NamedTuple):
    kind: str
    winners: list[int]


def awards(table: Table) -> list[Award]:
    """One game can set the highest score. The rest need a rank, and so the minimum of games."""
    regulars = [row for row in table.rows if row.rank and row.tally.games]
    scorers = [row for row in table.rows if row.highest is not None]
    winners = {
        "team_champion": [row.who for row in table.teams if row.rank == 1],
        "champion": [row.who for row in table.rows if row.rank == 1],
        "average_place": _best_by("average_place", regulars),
        "highest": _most(scorers, lambda row: row.highest or 0),
        "last_avoided_rate": _best_by("last_avoided_rate", regulars),
    }
    was_played = any(row.tally.games for row in table.rows)
    return [Award(kind, who) for kind, who in winners.items() if who and was_played]


def _best_by(key: str, rows: Sequence[Row]) -> list[int]:
    measure = MEASURES[key]
    return _most(rows, lambda row: measure.direction * row.value(measure))


def _most(rows: Sequence[Row], value: Callable[[Row], Exact]) -> list[int]:
    most = max(map(value, rows), default=0)
    return [row.who for row in rows if value(row) == most]
