"""What every change to the floor shares: the lock, moving people, and keeping games in step."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_noop

from club.floor.models import FloorTable, Presence
from club.floor.selectors import Floor, TableState
from club.ledger.models import RuleSet
from club.members.changes import write_transaction
from club.seasons.models import TableAssignment
from scoring import Refusal

Move = tuple[Presence, int | None, int | None]  # who, to which table and seat


@contextmanager
def changing_floor() -> Iterator[Floor]:
    """Holds the write lock, and gives the floor with whatever was left over cleared away."""
    with write_transaction() as club:
        floor = Floor(club)
        remove(floor.left_over)
        TableAssignment.objects.bulk_update(floor.left_over_games, ["ended_at"])
        yield floor


def changed_meanwhile(number: int) -> Refusal:
    sentence = gettext_noop(
        "Table %(number)s was changed on another device, so nothing was done. Look at it again."
    )
    return Refusal("stale", sentence, number=number)


def remove(people: Iterable[Presence]) -> None:
    Presence.objects.filter(pk__in=[each.pk for each in people]).delete()


def place(moves: Collection[Move], at: datetime) -> None:
    """Moves them all at once, so that two can change places. No table means the waiting list."""
    remove(presence for presence, _table, _seat in moves)
    for presence, table, seat in moves:
        presence.table_id, presence.seat, presence.since, presence.wants = table, seat, at, None
        presence.leaving_since = presence.leaving_since if table else None
        presence.save(force_insert=True)


def touch(numbers: Iterable[int]) -> None:
    tables = FloorTable.objects.filter(pk__in=numbers)
    tables.update(edition=F("edition") + 1, changed_at=timezone.now())


def end_game(game: TableAssignment, at: datetime, *, is_dropped: bool = False) -> None:
    """Unless it is dropped, it then awaits its result. A dropped game can still be given one."""
    game.ended_at, game.is_dropped = at, is_dropped
    game.save(update_fields=["ended_at", "is_dropped"])


def break_off(floor: Floor, table: TableState) -> None:
    """Ends any game in play. One that can have been played out awaits its result."""
    if table.game:
        end_game(table.game, floor.now, is_dropped=not floor.may_have_ended(table.game))


def change_rule(floor: Floor, table: TableState, rule_set: RuleSet) -> None:
    """Whoever sits there stays. A game in play follows, unless the number of players changes."""
    if len(table.seated) > rule_set.players:
        sentence = gettext_noop("Table %(number)s has too many players for that rule. Free a seat.")
        raise Refusal("in_use", sentence, number=table.number)
    FloorTable.objects.filter(pk=table.number).update(rule_set=rule_set)
    if rule_set.players != table.rule_set.players:
        break_off(floor, table)
        place([(each, table.number, seat) for seat, each in enumerate(table.seated)], floor.now)
    elif table.game:
        table.game.rule_set = rule_set
        table.game.save(update_fields=["rule_set"])
    follow_seats(floor, table.number, [], takes_over=False)


def follow_seats(
    before: Floor, number: int, seats: Collection[int], takes_over: bool | None = None
) -> None:
    """Brings a table's game into step with these seats, which have just been changed.

    With `takes_over` the new sitters play the game that is on, and an empty seat calls it off.
    Without, its result stays with those who began it. None decides by the game's age.
    """
    touch([number])
    floor = Floor(before.club)
    table = floor.tables[number]
    if game := table.game:
        if takes_over or (takes_over is None and not floor.may_have_ended(game)):
            _hand_over(table, game, seats, floor.now)
        if not game.ended_at and not set(game.members) & set(table.people):
            end_game(game, floor.now)
    if not game or game.ended_at:
        _begin_if_full(table, floor.now)


def go_on(before: Floor, number: int, at: datetime) -> None:
    """After a game that ended at `at`: whoever had called it their last goes, and the rest play."""
    Presence.objects.filter(table=number, leaving_since__lte=at).delete()
    touch([number])
    table = Floor(before.club).tables[number]
    _begin_if_full(table, max([at, *(each.since for each in table.seated)]))


def _hand_over(
    table: TableState, game: TableAssignment, seats: Collection[int], now: datetime
) -> None:
    sitting = table.people
    players = [sitting[seat] if seat in seats else old for seat, old in enumerate(game.members)]
    if None in players:
        end_game(game, now, is_dropped=True)
    elif len(set(players)) == len(players):  # If not, the newcomer has a part in it already.
        game.members = [each for each in players if each]
        game.players = list(game.ids)
        game.save(update_fields=["players"])


def _begin_if_full(table: TableState, at: datetime) -> None:
    if not table.free_seats:
        players = [each.member_id for each in table.seated]
        TableAssignment.objects.create(
            number=table.number, players=players, rule_set=table.rule_set, began_at=at
        )
