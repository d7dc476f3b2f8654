"""Setting the number of tables and their rules."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop

from club.floor.models import FloorTable
from club.floor.selectors import Floor
from club.floor.services.tables import break_off, change_rule, changing_floor, touch
from club.ledger.models import RuleSet
from club.members.changes import log_change
from club.members.models import Account
from scoring import Refusal


def set_tables(rule_sets: Sequence[RuleSet], by: Account | None) -> None:
    """Takes the rule of each table from the first."""
    wanted = dict(enumerate(rule_sets, start=1))
    with changing_floor() as floor:
        stored = {number: table.stored.rule_set_id for number, table in floor.tables.items()}
        new = {number: rule_set.pk for number, rule_set in wanted.items()}
        changed = [each for each in stored | new if stored.get(each) != new.get(each)]
        for number in changed:
            table, rule_set = floor.tables.get(number), wanted.get(number)
            if table and rule_set:
                change_rule(floor, table, rule_set)
                continue
            if table and table.seated:
                sentence = gettext_noop(
                    "People are seated at table %(number)s. Break it up before you remove it."
                )
                raise Refusal("in_use", sentence, number=number)
            if table:
                break_off(floor, table)
            FloorTable.objects.update_or_create(pk=number, defaults={"rule_set": rule_set})
            touch([number])
        if changed:
            log_change("floor.set_up", by, tables=len(wanted))


def log_changed_rules(before: Floor, by: Account | None) -> None:
    """For after a tap or its undoing. Unlike a seat, a rule stays, and decides results and fees."""
    for table in FloorTable.objects.filter(pk__in=before.tables):
        if table.rule_set_id != before.tables[table.number].stored.rule_set_id:
            log_change("floor.rule_changed", by, number=table.number, rule_set=table.rule_set_id)
