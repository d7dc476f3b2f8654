"""Derived, and filled in by whoever reads them: see `checkpoints`."""

from django.db import models


class Replay(models.Model):
    """How far some derived figures, such as the ratings, have followed the log."""

    subject = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    epoch = models.UUIDField()
    last_change = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="replay_once", fields=["subject", "players"])]

    def __str__(self) -> str:
        return f"{self.subject} for {self.players}"


class Checkpoint(models.Model):
    """How things stood after one game."""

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
