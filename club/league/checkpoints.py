"""Figures that depend on every earlier game, kept up to date by whoever reads them.

A save does nothing for them. A reader finds the first game that has changed since the last reader,
replays from the checkpoint before it, and stores new checkpoints if the database is free. A page
leaves a long replay to `catching_up`.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from datetime import date
from functools import cache
from itertools import groupby
from operator import itemgetter
from threading import Lock
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar
from uuid import uuid5

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from club.base.bulk import last_id
from club.base.database import read_snapshot
from club.base.dates import FIRST_DAY, LAST_DAY, Month
from club.league.catching_up import background, page_lag
from club.league.models import Checkpoint, Replay
from club.ledger.models import MOMENT, PLAY_ORDER, Result, Revision
from club.ledger.selectors import Scope
from club.ledger.verify import Fault
from club.members.changes import write_transaction, write_transaction_if_free
from club.members.log_marks import LogMark, epoch
from club.members.models import Account, Change, Club

MOST_GAMES_IN_A_REQUEST = 10_000  # more than any stride, and a fifth of a second's work
_LATEST_FIRST = ("-day", "-moment", "-game")
_LOCKS: dict[tuple[str, int], Lock] = {}
Seats = list[tuple[Any, ...]]


class Position(NamedTuple):
    """A game's position in `PLAY_ORDER`. The default is before every game."""

    day: date = FIRST_DAY
    moment: int = 0
    game: int = 0

    @property
    def and_before(self) -> Q:
        return self.before | Q(**self._asdict())

    @property
    def before(self) -> Q:
        that_day = Q(moment__lt=self.moment) | Q(moment=self.moment, game__lt=self.game)
        return Q(day__lt=self.day) | Q(that_day, day=self.day)


def games_after(
    start: Position, players: int, columns: Sequence[str], last: date = LAST_DAY
) -> Iterator[tuple[Position, Seats]]:
    """Yields each game after `start`, with these columns of its results in seat order."""
    results = Result.objects.filter(Scope(players).rule_sets, day__range=(start.day, last))
    later = results.annotate(moment=MOMENT).exclude(start.and_before)
    rows = later.order_by(*PLAY_ORDER, "seat").values_list(*Position._fields, *columns)
    for position, seats in groupby(rows.iterator(), itemgetter(0, 1, 2)):
        yield Position._make(position), [seat[3:] for seat in seats]


def first_changed(players: int, since: int) -> Position | None:
    """Returns the first game affected by changes after `since`, before or after its correction."""
    changes = Change.objects.filter(pk__gt=since)
    if changes.filter(code="totals.rebuilt").exists():
        return Position()
    games = Revision.objects.filter(change__gt=since).values("game")
    revisions = Revision.objects.filter(game__in=games, rule_version__rule_set__players=players)
    in_order = revisions.annotate(moment=MOMENT).in_play_order()
    reached = [Position(*row) for row in in_order.values_list(*Position._fields)[:1]]
    for merge in changes.filter(code__in=("member.merged", "member.unmerged")):
        reached += [Position(Month.from_code(code).first) for code in merge.data["months"]]
    return min(reached, default=None)


class Replayable(Protocol):
    """Figures that are built up one game at a time, and can be saved between two games."""

    subject: ClassVar[str]
    fault: ClassVar[str]  # the sentence with which `verify` reports wrong checkpoints
    columns: ClassVar[tuple[str, ...]]  # of `Result`
    stride: ClassVar[int]  # games between checkpoints, besides those at the end of each month

    def __init__(self, players: int, saved: Any = None) -> None: ...

    @classmethod
    def terms(cls, players: int) -> Any:
        """The house's settings that the figures depend on, as JSON data. New ones start afresh."""
        return None

    def add(self, position: Position, seats: Seats) -> None: ...

    def saved(self) -> Any:
        """Returns the state as JSON data that `__init__` accepts. Its objects hold only lists."""

    def copy_for(self, members: Collection[int]) -> Self:
        """Returns a copy to which these members' games can be added, with no effect on this."""

    @property
    def size(self) -> int:
        """Roughly the bytes that it takes."""


Figures = TypeVar("Figures", bound=Replayable)


class Reached(NamedTuple):
    figures: Any
    position: Position  # of the last game in them
    mark: LogMark | None  # None if they lack games, or their checkpoints are yet to be stored


def replayed(kind: type[Figures], players: int, last: date = LAST_DAY) -> Figures:
    """Returns the figures as of the end of the day `last`, replaying only what has changed.

    For a page that `never_waits_for_replay`, they may be those of an earlier game.
    """
    figures: Figures = reached(kind, players, last).figures
    return figures


def reached(kind: type[Replayable], players: int, last: date) -> Reached:
    lag = page_lag.get()
    with nullcontext() if lag else _one_at_a_time(kind, players):
        with read_snapshot():
            progress = ReplayProgress(kind, players)
            if lag and progress.is_far_behind and _is_handed_over(kind, players):
                start = progress.latest_by(last)
                if not _is_long(position_of(start), players, last):
                    return _figures_from(start, kind, players, last)
                lag.is_behind = True
                figures = _loaded(kind, players, start)
                return Reached(figures, position_of(start), None)
            made = [] if progress.is_current else list(checkpoints(kind, players, progress.start))
            start = next((x for x in reversed(made) if x.day <= last), None)
            found = _figures_from(start or progress.latest_by(last), kind, players, last)
        if not progress.is_current:
            try:
                with write_transaction_if_free() as club:
                    progress.store(made, club)
            except DatabaseError:
                return found._replace(mark=None)
    return found


def _one_at_a_time(kind: type[Replayable], players: int) -> Lock:
    """Whoever comes during a long replay waits for its checkpoints, rather than replaying too."""
    return _LOCKS.setdefault((kind.subject, players), Lock())


def _is_handed_over(kind: type[Replayable], players: int) -> bool:
    def catch_up() -> None:
        with _one_at_a_time(kind, players):
            with read_snapshot():
                progress = ReplayProgress(kind, players)
                if progress.is_current:
                    return
                made = list(checkpoints(kind, players, progress.start))
            with write_transaction() as club:
                progress.store(made, club)

    return background.hand_over((kind.subject, players), catch_up)


def _figures_from(
    start: Checkpoint | None, kind: type[Replayable], players: int, last: date
) -> Reached:
    figures, at = _loaded(kind, players, start), position_of(start)
    if last < LAST_DAY:  # Otherwise `start` is the checkpoint after the last game.
        for at, seats in games_after(position_of(start), players, kind.columns, last):
            figures.add(at, seats)
    return Reached(figures, at, LogMark.latest())


def _loaded(kind: type[Replayable], players: int, start: Checkpoint | None) -> Replayable:
    """Equal lists in JSON objects become one tuple as they are read: thousands hold one record."""
    shared = cache(lambda *values: values)

    def with_tuples(held: dict[str, Any]) -> dict[str, Any]:
        return {key: shared(*values) for key, values in held.items()}

    return kind(players, json.loads(start.state, object_hook=with_tuples) if start else None)


def _is_long(start: Position, players: int, last: date = LAST_DAY) -> bool:
    results = Result.objects.filter(Scope(players).rule_sets, day__range=(start.day, last))
    return results[MOST_GAMES_IN_A_REQUEST * players :].exists()


class ReplayProgress:
    """Works out which stored checkpoints are still valid, and where a replay has to start."""

    def __init__(self, kind: type[Replayable], players: int) -> None:
        self.key: dict[str, Any] = {"subject": kind.subject, "players": players}
        self.epoch = self.club_epoch = epoch()
        if self.club_epoch and (terms := kind.terms(players)):
            self.epoch = uuid5(self.club_epoch, json.dumps(terms))
        self.last_change = last_id(Change)
        self.seen = self._seen()
        self.is_current = self.seen == (self.epoch, self.last_change)
        self.valid: QuerySet[Checkpoint] = Checkpoint.objects.none()
        if self.seen and self.seen[0] == self.epoch:
            self.valid = Checkpoint.objects.filter(replay__in=Replay.objects.filter(**self.key))
            if not self.is_current and (changed := first_changed(players, self.seen[1])):
                self.valid = self.valid.filter(changed.before)
        self.start = None if self.is_current else self.valid.order_by(*_LATEST_FIRST).first()

    @property
    def is_far_behind(self) -> bool:
        return not self.is_current and _is_long(position_of(self.start), self.key["players"])

    def latest_by(self, day: date) -> Checkpoint | None:
        return self.valid.filter(day__lte=day).order_by(*_LATEST_FIRST).first()

    def store(self, made: list[Checkpoint], club: Club | None) -> None:
        """Saves new checkpoints. The next reader handles any change after `last_change`."""
        if club is None or club.epoch != self.club_epoch or self._seen() != self.seen:
            return  # A restore, or another reader, came first.
        reached = {"epoch": self.epoch, "last_change": self.last_change}
        replay, _is_new = Replay.objects.update_or_create(reached, **self.key)
        start = position_of(self.start)
        replay.checkpoints.filter(day__gte=start.day).exclude(start.before).delete()
        for checkpoint in made:
            checkpoint.pk, checkpoint.replay = None, replay
        Checkpoint.objects.bulk_create(made, batch_size=100)

    def _seen(self) -> tuple[Any, int] | None:
        return Replay.objects.filter(**self.key).values_list("epoch", "last_change").first()


def checkpoints(
    kind: type[Replayable], players: int, start: Checkpoint | None = None
) -> Iterator[Checkpoint]:
    """Replays from `start`, yielding unsaved checkpoints: monthly, every stride, and at the end."""
    figures = _loaded(kind, players, start)
    at, games = position_of(start), start.games if start else 0

    def here() -> Checkpoint:
        return Checkpoint(**at._asdict(), games=games, state=json.dumps(figures.saved()))

    for position, seats in games_after(at, players, kind.columns):
        is_new_month = position.day != at.day and position.day.replace(day=1) > at.day
        if games and (is_new_month or games % kind.stride == 0):
            yield here()
        figures.add(position, seats)
        at, games = position, games + 1
    if games:
        yield here()


def position_of(checkpoint: Checkpoint | None) -> Position:
    if checkpoint is None:
        return Position()
    return Position(checkpoint.day, checkpoint.moment, checkpoint.game)


class ReplayAudit(NamedTuple):
    """Catching up from the stored checkpoints must give what a replay of every game gives."""

    kind: type[Replayable]

    def faults(self) -> Iterator[Fault]:
        for replay in Replay.objects.filter(subject=self.kind.subject):
            progress = ReplayProgress(self.kind, replay.players)
            if replay.epoch != progress.epoch:
                continue
            found = _contents(progress.valid)
            if not progress.is_current:
                found = {each for each in found if each[0] != position_of(progress.start)}
                with suppress(ValueError, TypeError, LookupError):  # The start can't even be read.
                    found |= _contents(checkpoints(self.kind, replay.players, progress.start))
            if wrong := found ^ _contents(checkpoints(self.kind, replay.players)):
                values = {"players": replay.players, "day": min(wrong)[0].day}
                yield Fault(gettext(self.kind.fault) % values, is_derived=True)

    def rebuild(self, by: Account | None) -> None:
        """Deletes the checkpoints, so that the next reader replays every game."""
        Replay.objects.filter(subject=self.kind.subject).delete()


def _contents(found: Iterable[Checkpoint]) -> set[tuple[Position, int, str]]:
    return {(position_of(each), each.games, each.state) for each in found}
