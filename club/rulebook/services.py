"""Saving a rule set's new version, and its notes."""

from datetime import date

from django.utils.translation import gettext_noop

from club.ledger.models import RuleSet, RuleVersion
from club.ledger.rule_sets import add_version
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.rulebook.models import HouseNotes
from club.rulebook.timeline import versions_from
from scoring import Refusal, Rules


def rules_of(version: RuleVersion) -> Rules:
    """Returns the version's rules, under the name that the rule set has now."""
    return version.rules.changed(name=version.rule_set.name)


def revise(
    rule_set: RuleSet, rules: Rules, by: Account | None, *, day: date, seen: int, reason: str
) -> RuleVersion | None:
    """Adds a version from `day`, or returns None if it changes nothing.

    `seen` is the number of the newest version that the editor had read.
    """
    with write_transaction():
        rule_set = RuleSet.objects.get(pk=rule_set.pk)
        if all(rules_of(version) == rules for version in versions_from(rule_set, day)):
            return None
        if rule_set.newest_first[0].number != seen:
            sentence = gettext_noop(
                "This rule set was changed after you opened it, so nothing was saved. "
                "Save again to put your version in its place."
            )
            raise Refusal("stale", sentence)
        return add_version(rule_set, rules, day, by, reason)


def write_notes(rule_set: RuleSet, by: Account | None, *, yaku: str, manners: str) -> None:
    with write_transaction():
        notes = HouseNotes.of(rule_set)
        if (notes.yaku, notes.manners) == (yaku, manners):
            return
        notes.yaku, notes.manners = yaku, manners
        notes.change = log_change("rules.notes_written", by, rule_set=rule_set.pk)
        notes.save()
