"""The club's records and its yakuman roll, which are replayed as the ratings are."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import copy, deepcopy
from datetime import date
from typing import Any, ClassVar, NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from club.base.templatetags.jancho import marks, pt
from club.league.checkpoints import Position, Replayable, Seats
from club.league.periods import Period
from club.league.standings import Shown
from club.ledger.games import settled
from club.ledger.models import Revision
from club.members.models import Member
from club.members.roster import members_by_id
from scoring import Yakuman
from scoring.figures import show_points
from scoring.standings.records import (
    LABELS,
    OF_MARKS,
    POINTS,
    RUNS,
    Best,
    Career,
    contenders,
    holders,
)

HOLDERS = 5


class ClubRecords(Replayable):
    subject: ClassVar[str] = "records"
    fault: ClassVar[str] = gettext_noop(
        "The stored %(players)s-player records are wrong from %(day)s on."
    )
    columns: ClassVar[tuple[str, ...]] = (
        "member",
        "place",
        "lasts",
        "points",
        "total",
        "marks",
        "events__yakuman",
    )
    stride: ClassVar[int] = 5000

    def __init__(self, players: int, saved: Any = None) -> None:
        careers, yakuman_games = saved or ((), [])
        self.careers = defaultdict(Career, {pk: Career(*rest) for pk, *rest in careers})
        self.yakuman_games: list[int] = yakuman_games
        # Who was left out when the holders were last looked for, and who may hold a record since.
        self._contenders: tuple[set[int], set[int]] | None = None

    def add(self, position: Position, seats: Seats) -> None:
        day, has_yakuman = position.day.toordinal(), False
        for member, place, is_last, points, total, tenths, yakuman in seats:
            self.careers[member].add(day, place, is_last, points, total, tenths)
            has_yakuman = has_yakuman or yakuman
        if has_yakuman:
            self.yakuman_games.append(position.game)

    def saved(self) -> Any:
        careers = [
            (pk, c.bests, c.runs, c.day, c.day_total, c.day_marks) for pk, c in self.careers.items()
        ]
        return careers, self.yakuman_games

    def copy_for(self, members: Collection[int]) -> Self:
        new = copy(self)
        new.careers, new.yakuman_games = self.careers.copy(), self.yakuman_games.copy()
        new.careers.update({pk: deepcopy(self.careers[pk]) for pk in members if pk in self.careers})
        if found := new._contenders:
            new._contenders = found[0], found[1].union(members) - found[0]
        return new

    @property
    def size(self) -> int:
        return 1000 * len(self.careers)

    def contenders(self, left_out: set[int]) -> dict[int, Career]:
        """The few careers among which the holders are."""
        found = self._contenders
        ids = found[1] if found and found[0] == left_out else self.careers.keys() - left_out
        careers = contenders({pk: self.careers[pk] for pk in ids}, HOLDERS)
        self._contenders = left_out, set(careers)
        return careers


class ShownRecord(NamedTuple):
    label: str
    figure: str
    when: str

    @classmethod
    def of(cls, key: str, best: Best) -> "ShownRecord":
        figure, *days = best
        when = Period("range", *map(date.fromordinal, days)).label
        return cls(_(LABELS[key]), _figure(key, figure), when)


class RecordHolders(NamedTuple):
    label: str
    holders: list[tuple[int, Member, ShownRecord]]


class WonYakuman(NamedTuple):
    revision: Revision
    winner: Member
    hand: Yakuman


def record_holders(records: ClubRecords, shown: Shown, marks_apart: bool) -> list[RecordHolders]:
    staff = set(Member.objects.filter(is_staff=True).values_list("pk", flat=True))
    found = holders(records.contenders(staff), HOLDERS, marks_apart=marks_apart)
    members = members_by_id(holder.player for board in found.values() for holder in board)
    return [
        RecordHolders(
            _(LABELS[key]), [(n, shown(members[pk]), ShownRecord.of(key, b)) for n, pk, b in board]
        )
        for key, board in found.items()
    ]


def yakuman_in(games: Sequence[int], shown: Shown) -> Iterator[WonYakuman]:
    """Yields the yakuman won in these games, newest first."""
    in_order = settled(Revision.objects.current().filter(game__in=games).in_play_order())
    for game in reversed(in_order):
        for hand in reversed(game.revision.played.yakuman):
            yield WonYakuman(game.revision, shown(game.seat(hand.winner).member), hand)


def _figure(key: str, figure: int) -> str:
    if key in RUNS:
        return ngettext("%(games)s game", "%(games)s games", figure) % {"games": figure}
    if key in OF_MARKS:
        return marks(figure)
    return show_points(figure) if key == POINTS else pt(figure)
