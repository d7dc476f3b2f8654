"""Saving from a form, which may be sent twice or be older than someone else's edit."""

from datetime import date

from django.utils.translation import gettext_noop

from club.base.text import match_key
from club.ledger.models import RuleSet, RuleVersion
from club.ledger.rule_sets import add_rule_set, add_version
from club.members.journal import log, writing
from club.members.models import Account
from club.rulebook.models import HouseNotes
from club.rulebook.timeline import versions_from
from scoring import Refusal, Rules


def rules_of(version: RuleVersion) -> Rules:
    """Under the name that the rule set has now."""
    return version.rules.changed(name=version.rule_set.name)


def add_once(rules: Rules, by: Account | None) -> RuleSet:
    with writing():
        same = RuleSet.objects.filter(key=match_key(rules.name), is_retired=False).first()
        if same and [version.rules for version in same.newest_first] == [rules]:
            return same
        return add_rule_set(rules, by)


def revise(
    rule_set: RuleSet, rules: Rules, by: Account | None, *, day: date, seen: int, reason: str
) -> RuleVersion | None:
    """None where these rules apply from that day already. `seen` is the newest version read."""
    with writing():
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


def write_notes(
    rule_set: RuleSet, by: Account | None, *, yaku: str, manners: str, seen: int | None
) -> None:
    """`seen` is the change that wrote the notes which were read, if there were any."""
    with writing():
        notes = HouseNotes.of(rule_set)
        if (notes.yaku, notes.manners) == (yaku, manners):
            return
        if notes.change_id != seen:
            sentence = gettext_noop(
                "These notes were changed after you opened them, so nothing was saved. "
                "Save again to put yours in their place."
            )
            raise Refusal("stale", sentence)
        notes.yaku, notes.manners = yaku, manners
        notes.change = log("rules.notes_written", by, rule_set=rule_set.pk)
        notes.save()
