"""The owner's notes, which the house rules page shows under the generated rules."""

from django.db import models

from club.ledger.models import RuleSet
from club.members.models import Change

MAX_NOTES = 10_000


class HouseNotes(models.Model):
    """Notes on yaku and manners. They move no points, so all versions of a rule set share them."""

    rule_set = models.OneToOneField(RuleSet, models.PROTECT, related_name="+")
    yaku = models.TextField(max_length=MAX_NOTES, blank=True)
    manners = models.TextField(max_length=MAX_NOTES, blank=True)
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")

    free_text = ("yaku", "manners")

    def __str__(self) -> str:
        return str(self.rule_set)

    @classmethod
    def of(cls, rule_set: RuleSet) -> "HouseNotes":
        """Returns the rule set's notes, or blank unsaved ones where none have been written."""
        return cls.objects.filter(rule_set=rule_set).first() or cls(rule_set=rule_set)
