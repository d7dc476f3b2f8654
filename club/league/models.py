"""Lists of awards, ladders of grades, and the cache that `checkpoints` fills in."""

from typing import Self

from django.db import models

from club.members.models import Change, Group
from scoring.standings.award_kinds import AwardKind
from scoring.standings.awards import AwardTerms
from scoring.standings.grades import GradeTerms

MAX_AWARD_NAME = 30
MAX_GRADE_NAME = 12


class AwardList(models.Model):
    """The awards of a season, or of the months or years from one on. A change makes a new list."""

    kind = models.CharField(max_length=10)  # month, year or season
    since = models.PositiveIntegerField(null=True)  # such as 202604 or 2026
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"award list {self.pk}"


class Award(models.Model):
    """The fields of `AwardTerms`, with the owner's name for the award, if they gave one."""

    award_list = models.ForeignKey(AwardList, models.PROTECT, related_name="awards")
    name = models.CharField(max_length=MAX_AWARD_NAME, blank=True)
    kind = models.CharField(max_length=60)
    places = models.PositiveSmallIntegerField(default=1)
    min_games = models.PositiveSmallIntegerField(null=True)
    run = models.PositiveSmallIntegerField(default=0)
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")

    free_text = ("name",)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.kind

    @classmethod
    def of_kind(cls, kind: AwardKind) -> Self:
        """With the usual name and terms."""
        return cls(kind=kind.key, places=1 if kind.places is None else kind.places, run=kind.run)

    @property
    def terms(self) -> AwardTerms:
        return AwardTerms(self.kind, self.places, self.min_games, self.run, self.group_id)


class Grade(models.Model):
    """A step of the house's own ladder, with the fields of `GradeTerms`. The lowest is first."""

    players = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_GRADE_NAME)
    start = models.PositiveIntegerField()
    promotion = models.PositiveIntegerField()
    by_place = models.JSONField()
    can_drop = models.BooleanField()

    free_text = ("name",)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def terms(self) -> GradeTerms:
        return GradeTerms(self.start, self.promotion, tuple(self.by_place), self.can_drop)


class Replay(models.Model):
    """The last `Change` that one kind of replayed figures, such as the ratings, accounts for."""

    subject = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    epoch = models.UUIDField()  # the club's, mixed with any `Replayable.terms`
    last_change = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="replay_once", fields=["subject", "players"])]

    def __str__(self) -> str:
        return f"{self.subject} for {self.players}"


class Checkpoint(models.Model):
    """The saved state of replayed figures after one game."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="checkpoints", db_index=False)
    day = models.DateField()
    moment = models.PositiveIntegerField()  # the game's `ledger.models.MOMENT`
    game = models.PositiveBigIntegerField()
    games = models.PositiveBigIntegerField()  # so far
    state = models.TextField()  # JSON, kept as text so that every database returns the same floats

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="checkpoint_once", fields=["replay", "day", "moment", "game"]
            )
        ]

    def __str__(self) -> str:
        return f"after #{self.game}"
