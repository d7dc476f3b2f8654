from django.db import models
from django.db.models import Q
from django.utils import timezone

from club.ledger.models import RuleSet
from club.members.models import Member


class FloorTable(models.Model):
    """One of the house's tables. Its games are `TableAssignment`s with its number."""

    number = models.PositiveSmallIntegerField(primary_key=True)
    # With none it is out of use. The row stays, so that the sum of the editions never falls.
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, null=True, related_name="+")
    edition = models.PositiveIntegerField(default=0)  # rises with each change of seats or game
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"table {self.number}"


class Presence(models.Model):
    """Someone who is here now: in a seat, or with no table on the waiting list."""

    member = models.OneToOneField(Member, models.PROTECT, primary_key=True, related_name="+")
    table = models.ForeignKey(FloorTable, models.PROTECT, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)  # from 0, in the order of play
    since = models.DateTimeField(default=timezone.now)
    leaving_since = models.DateTimeField(null=True)  # when they called their last game
    wants = models.ForeignKey(RuleSet, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_to_a_seat", fields=["table", "seat"]),
            models.CheckConstraint(
                name="seat_at_a_table",
                condition=Q(table=None, seat=None) | Q(table__isnull=False, seat__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"member {self.member_id} on the floor"

    @property
    def person(self) -> Member:
        return self.member.current
