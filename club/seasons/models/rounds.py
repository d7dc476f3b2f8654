"""Rounds and their tables, of a day's draw or of a tournament."""

import secrets
from datetime import datetime
from functools import cached_property
from typing import ClassVar, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from club.ledger.games import SEAT_NAMES
from club.ledger.models import Game, Result, RuleSet
from club.members.models import Change, Member
from club.seasons.models.competitions import Competition
from club.seasons.models.naming import RoundNames, round_names
from scoring.seating import Method, RoundPlan

METHODS = {
    Method.RARELY.value: _("Meet as rarely as possible"),
    Method.RANDOM.value: _("At random"),
    Method.STANDINGS.value: _("By standings"),
}


def new_seed() -> int:
    return secrets.randbits(31)


class Round(models.Model):
    """One round of a day's draw, or of a tournament. Drawing it again replaces the row.

    When a group's first round is taken back, its row stays with no tables, to keep `present`.
    """

    day = models.DateField()
    group = models.PositiveSmallIntegerField(default=1)  # each has its own players and rounds
    number = models.PositiveSmallIntegerField()
    # Whose standings and past meetings it was drawn by. With none, the month's or the day's own.
    competition = models.ForeignKey(Competition, models.PROTECT, null=True, related_name="rounds")
    tournament = models.ForeignKey(
        Competition, models.PROTECT, null=True, related_name="own_rounds"
    )
    by_month = models.BooleanField(default=False)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    method = models.CharField(max_length=10, choices=METHODS, default=Method.RARELY.value)
    teams_apart = models.BooleanField(default=True)
    seed = models.PositiveIntegerField(default=new_seed)
    present = models.JSONField(default=list)  # the ids of the group's members who are here now
    resting = models.JSONField(default=list)  # member ids
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")  # the group's latest
    started_at = models.DateTimeField(null=True)  # resuming moves it on by the length of the pause
    paused_at = models.DateTimeField(null=True)

    sitting_out: list[Member]  # set by `schedules_on`

    class Meta:
        ordering = ["group", "number"]
        constraints = [
            models.UniqueConstraint(
                name="round_of_day_once",
                fields=["day", "group", "number"],
                condition=Q(tournament=None),
            ),
            models.UniqueConstraint(name="own_round_once", fields=["tournament", "number"]),
        ]

    def __str__(self) -> str:
        return f"round {self.number} of {self.day}"

    @cached_property
    def name(self) -> str:
        return (round_names(self.tournament) if self.tournament else RoundNames())[self.number]

    @property
    def open_tables(self) -> list["TableAssignment"]:
        return [each for each in self.tables.all() if not (each.is_played or each.is_dropped)]

    @property
    def has_results(self) -> bool:
        return any(each.is_played for each in self.tables.all())

    @property
    def plan(self) -> RoundPlan:
        resting = tuple(member.pk for member in self.sitting_out)
        return RoundPlan(tuple(each.ids for each in self.tables.all()), resting)


class TableAssignmentQuerySet(models.QuerySet["TableAssignment"]):
    def with_state(self) -> Self:
        """Annotates `is_played`, which is false while the table's game is void."""
        return self.annotate(is_played=Exists(Result.everything.filter(game=OuterRef("game"))))

    def unplayed(self) -> Self:
        return self.with_state().filter(is_played=False)

    def drawn(self) -> Self:
        """The tables of ordinary days' draws."""
        return self.filter(round__isnull=False, round__tournament=None)

    def on_floor(self) -> Self:
        return self.filter(round=None)

    def on_floor_after(self, moment: datetime) -> Self:
        """The floor's games that are in play, or ended later. Each half can use the index."""
        return self.filter(Q(round=None, ended_at=None) | Q(round=None, ended_at__gt=moment))

    def open(self) -> Self:
        """The rounds' tables that still await a result, earliest round first."""
        waiting = self.unplayed().filter(round__isnull=False, is_dropped=False)
        return waiting.select_related("round").order_by("round__number", "number")


class TableAssignment(models.Model):
    """A table, its players, and the game that it became. On a parlor's floor it has no round."""

    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="tables")
    number = models.PositiveSmallIntegerField()
    players = models.JSONField()  # member ids in seat order
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="+")
    is_dropped = models.BooleanField(default=False)  # it will have no result
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    # Only on the floor. A game is being played until it has an end.
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, null=True, related_name="+")
    began_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    is_played: bool  # set by `with_state`
    members: list[Member]  # in seat order, set by `schedules_on`
    objects: ClassVar[TableAssignmentQuerySet] = TableAssignmentQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(name="floor_game_by_end", fields=["round", "ended_at"])]
        constraints = [
            models.UniqueConstraint(
                name="one_game_at_a_table",
                fields=["number"],
                condition=Q(round=None, ended_at=None),
            )
        ]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round_id}"

    @property
    def in_round(self) -> Round:
        """`round`, for a table that is known not to be the floor's."""
        if self.round is None:
            raise Round.DoesNotExist(f"Table {self.number} is on the floor.")
        return self.round

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(member.pk for member in self.members)

    @property
    def seats(self) -> list[tuple[object, Member]]:
        return list(zip(SEAT_NAMES, self.members, strict=False))
