"""Linking a drawn table to the game that it became."""

from collections.abc import Sequence

from club.ledger.models import Revision
from club.ledger.services import GameEntry
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.members.roster import members_by_id
from club.seasons.models import TableAssignment


def link_new_games(games: Sequence[tuple[GameEntry, Revision]]) -> None:
    """Links each new game to the open drawn table that its entry form was opened from.

    If there is none, or most of that table's players were replaced, it takes the day's earliest
    open table with exactly the game's players, if there is one. A tournament's table is never
    found in that way.
    """
    for _entry, game in games:
        if game.assignment:
            TableAssignment.objects.filter(pk=game.assignment).update(game=game.game_id)
    games = [(entry, game) for entry, game in games if not game.assignment]
    days = {game.day for _entry, game in games}
    tables = list(TableAssignment.objects.drawn().open().filter(round__day__in=days))
    if not tables:
        return
    lineups = [each.players for each in tables] + [game.players for _entry, game in games]
    members = members_by_id(pk for players in lineups for pk in players)
    for entry, game in games:
        seated = {members[pk] for pk in game.players}
        drawn = {t: {members[pk] for pk in t.players} for t in tables if t.in_round.day == game.day}
        opened = (t for t in drawn if t.pk == entry.assignment and len(drawn[t] & seated) > 1)
        if table := next(opened, None) or next((t for t in drawn if drawn[t] == seated), None):
            TableAssignment.objects.filter(pk=table.pk).update(game=game.game_id)
            tables.remove(table)


def set_outcome(
    table: TableAssignment, game: int | None, by: Account | None, *, is_dropped: bool = False
) -> None:
    """Links the table to a game, drops it, or reopens it. The game's former table is unlinked."""
    with write_transaction():
        if game:
            TableAssignment.objects.filter(game=game).update(game=None)
        TableAssignment.objects.filter(pk=table.pk).update(game=game, is_dropped=is_dropped)
        code = "seating.linked" if game else "seating.dropped" if is_dropped else "seating.opened"
        where = {
            "day": str(table.in_round.day),
            "round": table.in_round.number,
            "table": table.number,
        }
        log_change(code, by, "", **where | ({"game": game} if game else {}))
