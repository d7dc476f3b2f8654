"""A cache of the ratings and records, which `checkpoints` fills in when they are read."""

from django.db import models


class Replay(models.Model):
    """The last `Change` that one kind of replayed figures, such as the ratings, accounts for."""

    subject = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    epoch = models.UUIDField()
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
