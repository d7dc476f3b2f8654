import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from club.ledger.models import RuleSet
from club.members.models import Change
from club.seasons.models import Competition
from scoring.seating import Method

MAX_PRESENT = 200
METHODS = {
    Method.RARELY.value: _("Meet as rarely as possible"),
    Method.RANDOM.value: _("At random"),
    Method.STANDINGS.value: _("By standings"),
}


def new_seed() -> int:
    return secrets.randbits(31)


class Evening(models.Model):
    """Who is here on a business day, and how their tables were last drawn."""

    day = models.DateField(unique=True)
    players = models.JSONField(default=list)  # member ids
    # Whose standings and past meetings a draw goes by: a season's, the month's, or the day's own.
    season = models.ForeignKey(Competition, models.PROTECT, null=True, related_name="+")
    by_month = models.BooleanField(default=False)
    teams_apart = models.BooleanField(default=True)
    seed = models.PositiveIntegerField(default=new_seed)
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.day)


class DrawnRound(models.Model):
    """A plan, not a result: no game depends on it, and it is replaced when drawn again."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    method = models.CharField(max_length=10, choices=METHODS)
    tables = models.JSONField()  # member ids in seat order
    resting = models.JSONField()
    after_game = models.PositiveBigIntegerField()  # games up to this id were played before it

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="round_once", fields=["evening", "number"])]

    def __str__(self) -> str:
        return f"round {self.number}"
