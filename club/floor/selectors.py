"""The floor as it stands. Reading it writes nothing: what is left over is only set aside."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from club.base.database import read_snapshot
from club.floor.models import FloorTable, Presence
from club.ledger.models import RuleSet
from club.members.models import Club, Member
from club.members.roster import members_by_id
from club.seasons.models import TableAssignment

# Until a game is this old, it can't have been played out.
SHORTEST_GAME = timedelta(minutes=10)
# How long a table can go untouched before its players must have gone home.
_IDLE = timedelta(hours=5)
_IDLE_PAST_THE_DAY = timedelta(hours=2)
_VOID_AWAITED_FOR = timedelta(hours=36)  # how long a void result can be entered again here


class Seat(NamedTuple):
    position: int
    presence: Presence | None
    earlier_player: Member | None  # whose result the game in play is, if not the sitter's


@dataclass
class TableState:
    stored: FloorTable
    rule_set: RuleSet
    sitters: list[Presence | None]
    game: TableAssignment | None = None  # the one in play
    next_in_line: list[Presence] = field(default_factory=list)  # for its free seats

    @property
    def number(self) -> int:
        return self.stored.number

    @property
    def people(self) -> list[Member | None]:
        return [each.person if each else None for each in self.sitters]

    @property
    def seated(self) -> list[Presence]:
        return [each for each in self.sitters if each]

    @property
    def seats(self) -> list[Seat]:
        playing = self.game.members if self.game else self.people
        return [
            Seat(position, sitter, None if player == (sitter and sitter.person) else player)
            for position, (sitter, player) in enumerate(zip(self.sitters, playing, strict=True))
        ]

    @property
    def free_seats(self) -> list[int]:
        return [position for position, sitter in enumerate(self.sitters) if sitter is None]


class Floor:
    """`waiting` is longest first. `awaited` has the games that ended with no result entered."""

    @read_snapshot()
    def __init__(self, club: Club) -> None:
        self.club, self.now = club, timezone.now()
        self.day = club.day_and_time(self.now)[0]
        self.rule_sets = {each.pk: each for each in RuleSet.objects.all()}
        self.tables: dict[int, TableState] = {}
        for stored in FloorTable.objects.all():
            if stored.rule_set_id:
                rule_set = self.in_use(stored.rule_set_id)
                self.tables[stored.number] = TableState(stored, rule_set, [None] * rule_set.players)
        self.by_member: dict[int, Presence] = {}
        self.waiting: list[Presence] = []
        self.awaited: list[TableAssignment] = []
        self.left_over: list[Presence] = []
        self.left_over_games: list[TableAssignment] = []
        self._read_people()
        self._read_games()
        for table in self.tables.values():
            willing = [each for each in self.waiting if each.wants in (None, table.rule_set)]
            table.next_in_line = willing[: len(table.free_seats)]

    @cached_property
    def offered_rules(self) -> list[RuleSet]:
        """The rules of the tables, each once."""
        return list(dict.fromkeys(table.rule_set for table in self.tables.values()))

    @cached_property
    def usable_rules(self) -> list[RuleSet]:
        return [each for each in self.rule_sets.values() if not each.is_retired]

    @property
    def present(self) -> set[int]:
        return set(self.by_member)

    @property
    def leaving(self) -> set[int]:
        return {pk for pk, each in self.by_member.items() if each.leaving_since}

    def in_use(self, pk: int) -> RuleSet:
        """This rule, or once it is retired the first other one for as many players."""
        chosen = self.rule_sets[pk]
        alike = (each for each in self.rule_sets.values() if each.players == chosen.players)
        return next((each for each in (chosen, *alike) if not each.is_retired), chosen)

    def may_have_ended(self, game: TableAssignment) -> bool:
        assert game.began_at
        return self.now - game.began_at >= SHORTEST_GAME

    def _is_left_over(self, touched: datetime) -> bool:
        is_today = self.club.day_and_time(touched)[0] == self.day
        return self.now - touched > (_IDLE if is_today else _IDLE_PAST_THE_DAY)

    def _read_people(self) -> None:
        # Of two entries that were merged into one person, the one who sat down first stays.
        rows = Presence.objects.select_related("member__merged_into", "wants")
        for each in rows.alias(waits=Q(table=None)).order_by("waits", "since", "pk"):
            table = self.tables.get(each.table_id or 0)
            touched = table.stored.changed_at if table else each.since
            if each.person.pk in self.by_member or self._is_left_over(touched):
                self.left_over.append(each)
                continue
            self.by_member[each.person.pk] = each
            if table and each.seat is not None:
                table.sitters[each.seat] = each
            else:
                self.waiting.append(each)

    def _read_games(self) -> None:
        kept = TableAssignment.objects.filter(is_dropped=False).order_by()
        recent = kept.on_floor_after(self.now - _VOID_AWAITED_FOR).unplayed()
        never_entered = kept.filter(game=None, ended_at__isnull=False)
        unentered = sorted({*recent, *never_entered}, key=attrgetter("began_at", "pk"))
        members = members_by_id(pk for game in unentered for pk in game.players)
        for game in unentered:
            game.members = [members[pk] for pk in game.players]
            if game.ended_at:
                self.awaited.append(game)
            elif self._is_left_over(self.tables[game.number].stored.changed_at):
                game.ended_at = game.began_at  # Nobody said when, or whether, it was played out.
                self.left_over_games.append(game)
                self.awaited.append(game)
            else:
                self.tables[game.number].game = game
