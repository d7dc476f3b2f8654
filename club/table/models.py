import secrets
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from club.ledger.models import Revision, RuleVersion, Submission
from club.members.models import Change, Member
from scoring import Rules
from scoring.hands import ReplayedHands, replay


def new_key() -> str:
    return secrets.token_hex(12)


class Scorecard(models.Model):
    """One game that is scored hand by hand. Everything but its hands follows by replaying them."""

    class Status(models.TextChoices):
        PLAYING = "playing"  # also once the game is over, until someone confirms it
        CONFIRMED = "confirmed"  # recorded, or sent in
        CORRECTING = "correcting"
        ABANDONED = "abandoned"

    key = models.CharField(max_length=32, unique=True, default=new_key)  # also its game's key
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.PLAYING)
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    table = models.PositiveSmallIntegerField()
    players = models.JSONField()  # member ids in seat order
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now, db_index=True)  # of the latest hand
    most_hands = models.PositiveIntegerField(default=0)  # that it ever had
    was_over = models.BooleanField(default=False)
    phones = models.JSONField(null=True)  # those that may change it: see `phones.claim` for null
    hands = models.JSONField(default=list)  # as `replay` reads them
    so_far = models.JSONField(default=dict)  # the riichi, wareme and dice of the hand in play
    set_aside = models.JSONField(default=dict)  # a `so_far` that waits for hands that were undone
    extras = models.JSONField(default=dict)  # the fields of the last screen as typed, such as chips
    keeps_dice = models.BooleanField(default=False)  # one throw stands for the following hands
    turn = models.PositiveIntegerField(default=0)  # rises with every change but one to `so_far`
    done = models.JSONField(default=dict)  # what was done at each turn, to recognise it if resent
    edition = models.PositiveIntegerField(default=0)  # rises with every change
    confirmed_hands = models.JSONField(default=list)  # they stand while `hands` are corrected
    submission = models.OneToOneField(Submission, models.PROTECT, null=True, related_name="+")
    counted = models.JSONField(default=list)  # derived: what it adds to `HandTotal`

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_game_a_table", fields=["table"], condition=Q(status="playing")
            )
        ]
        indexes = [models.Index(name="scorecard_by_status", fields=["status"])]

    def __str__(self) -> str:
        return str(self.table)

    @property
    def rules(self) -> Rules:
        return self.rule_version.rules

    @cached_property
    def revision(self) -> Revision | None:
        """Its game as it now stands in the ledger."""
        return Revision.objects.current().filter(game__key=self.key).first()

    @property
    def stage(self) -> str:
        """The status, with "confirmed" told apart as waiting, declined or recorded."""
        if self.status != self.Status.CONFIRMED:
            return self.status
        decision = self.submission and self.submission.decision
        if self.submission and not decision:
            return "waiting"
        return "declined" if decision and decision.code == "submission.declined" else "recorded"

    @property
    def screen_version(self) -> str:
        """A text that changes whenever a phone has to redraw the screen."""
        return f"{self.edition}.{self.stage}.{self.seconds_left == 0}"

    @property
    def seconds_left(self) -> int | None:
        """The seconds left on the clock, or None if the rule has no time limit."""
        if not (minutes := self.rules.play.minutes):
            return None
        return max(0, 60 * minutes - int((timezone.now() - self.started_at).total_seconds()))

    def has_done(self, turn: int | None, action: str) -> bool:
        return bool(self.done.get(str(turn)) == action)

    def replayed(self) -> ReplayedHands:
        return replay(self.hands, self.rules)


class EarlierHands(models.Model):
    """The hands of a recorded game as they were before one correction."""

    card = models.ForeignKey(Scorecard, models.PROTECT, related_name="earlier")
    hands = models.JSONField()
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"earlier hands {self.pk}"


class HandTotal(models.Model):
    """Derived: the sums behind a member's rates. A merged member keeps their own row."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    players = models.PositiveSmallIntegerField()
    games = models.IntegerField(default=0)
    hands = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    deal_ins = models.IntegerField(default=0)
    riichi = models.IntegerField(default=0)
    win_points = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="hand_total_once", fields=["member", "players"])
        ]

    def __str__(self) -> str:
        return f"member {self.member_id}, {self.players} players"
