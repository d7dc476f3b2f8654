"""Recording the game of a tournament's table. The ledger makes the checks."""

from collections.abc import Sequence
from typing import Any

import scoring
from club.ledger.services import GameEntry, Recorded, record
from club.members.models import Account, Club
from club.seasons.models import TableAssignment


def table_entry(
    table: TableAssignment, game: scoring.Game, players: Sequence[int] | None = None, **more: Any
) -> GameEntry:
    """`players` are in seat order, by default as drawn. `more` are fields of `GameEntry`.

    A slip that is typed up after the tournament is dated with its round.
    """
    drawn = table.round
    assert drawn.tournament
    usual: dict[str, Any] = {"rules": drawn.rule_set, "table": table.number}
    if Club.load().today() > drawn.tournament.last:
        usual["day"] = drawn.day
    return GameEntry(
        players=players or table.players,
        game=game,
        assignment=table.pk,
        for_tournament=True,
        **usual | more,
    )


def record_table(
    table: TableAssignment,
    game: scoring.Game,
    by: Account | None,
    players: Sequence[int] | None = None,
    **more: Any,
) -> Recorded:
    return record([table_entry(table, game, players, **more)], by)[0]
