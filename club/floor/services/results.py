"""Linking a result to the floor's game that it belongs to, however late it arrives."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from club.floor.models import Presence
from club.floor.selectors import Floor, TableState
from club.floor.services.tables import changing_floor, go_on, place, remove
from club.ledger.models import Revision
from club.ledger.services import GameEntry
from club.members.models import Club, Member
from club.members.roster import members_by_id
from club.seasons.models import TableAssignment

_CLOCK_ERROR = timedelta(seconds=20)  # A device's clock is left this far from the server's.
_HELD_FOR = timedelta(days=7)


def link_new_games(games: Sequence[tuple[GameEntry, Revision]]) -> None:
    """Only the result of a game that is still in play moves anyone, and starts the next."""
    at_tables = [(entry, game) for entry, game in games if game.table and (game.at or entry.at)]
    if not at_tables or not (club := Club.load()).has_floor:
        return
    for entry, game in at_tables:
        may_be_awaited = entry.assignment or club.today() - game.day <= _HELD_FOR
        if may_be_awaited and not TableAssignment.objects.filter(game=game.game_id).exists():
            with changing_floor() as floor:
                _link(floor, entry, game)


def _link(floor: Floor, entry: GameEntry, game: Revision) -> None:
    at = game.at or entry.at or floor.now
    at = floor.now if floor.now - at < _CLOCK_ERROR else at
    players = list(map(members_by_id(game.players).__getitem__, game.players))
    table = floor.tables.get(game.table or 0)
    found = _assignment_of(floor, entry, game, at, players)
    if found is None:
        if table and game.at and _was_filled_unseen(table, players, at):
            _follow_result(floor, table, players, at)
            go_on(floor, table.number, at)
        return
    assert found.began_at
    if found.is_played:  # A later game was entered first, and was given the time of both.
        TableAssignment.objects.filter(pk=found.pk).update(began_at=at)
        found = TableAssignment(number=found.number, began_at=found.began_at, ended_at=at)
    was_in_play, began = found.ended_at is None, found.began_at or at
    found.game_id, found.players, found.rule_set = game.game_id, game.players, entry.rule_set
    if found.ended_at in (None, began) or found.is_dropped:
        found.ended_at, found.is_dropped = max(at, began), False
    found.save()
    if was_in_play and table:
        if _knew_the_seats(entry, table, found.pk, began):
            _follow_result(floor, table, players, at)
        go_on(floor, table.number, found.ended_at)


def _assignment_of(
    floor: Floor, entry: GameEntry, game: Revision, at: datetime, players: list[Member]
) -> TableAssignment | None:
    """The one that the form was opened for, or else the one that was in play at that moment."""
    at_table = TableAssignment.objects.filter(number=game.table or 0)
    named = at_table.on_floor().unplayed().filter(pk=entry.assignment or 0)
    in_play = at_table.on_floor_after(at).with_state().filter(began_at__lte=at)
    candidates: list[TableAssignment] = [*named, *(in_play if game.at else ())]
    for each in candidates:
        days = {floor.club.day_and_time(moment)[0] for moment in (each.began_at or at, at)}
        shared = set(members_by_id(each.players).values()) & set(players)
        if game.day in days and len(shared) > 1:
            return each
    return None


def _knew_the_seats(entry: GameEntry, table: TableState, game: int, began: datetime) -> bool:
    """Whether the form had the present seats to start from, so that any difference was meant."""
    if table.free_seats:
        return False
    last_change = max(each.since for each in table.seated)
    if entry.assignment:
        return entry.assignment == game and last_change <= began
    # A device with no network knows only the seats of an earlier game.
    return last_change < min(began, entry.at or began)


def _was_filled_unseen(table: TableState, players: list[Member], at: datetime) -> bool:
    """Whether those who seemed to be short of players have just played this game."""
    have_played = all(each.person in players and each.since <= at for each in table.seated)
    return table.game is None and bool(table.seated) and have_played


def _follow_result(floor: Floor, table: TableState, players: list[Member], at: datetime) -> None:
    """Seats the table as the form had it, where that was changed there. Any seat may deal first."""
    people = [floor.by_member.get(each.pk) or Presence(member=each) for each in players]
    is_elsewhere = any(each.table_id not in (None, table.number) for each in people)
    if is_elsewhere or len(people) != len(table.sitters):
        return
    turns = [people[first:] + people[:first] for first in range(len(people))]
    closest = max(
        turns, key=lambda turn: sum(a is b for a, b in zip(turn, table.sitters, strict=True))
    )
    remove(each for each in table.seated if each not in people)
    moves = enumerate(closest)
    place([(each, table.number, i) for i, each in moves if each is not table.sitters[i]], at)
