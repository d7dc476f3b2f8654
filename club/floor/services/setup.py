"""Setting the number of tables and their rules."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop

from club.floor.models import FloorTable
from club.floor.services.tables import changing_floor, end_game, touch
from club.ledger.models import RuleSet
from club.members.changes import log_change
from club.members.models import Account
from scoring import Refusal


def set_tables(rule_sets: Sequence[RuleSet], by: Account | None) -> None:
    """Takes the rule of each table from the first. A game in play follows its table's new rule."""
    wanted = dict(enumerate(rule_sets, start=1))
    with changing_floor() as floor:
        for number, table in floor.tables.items():
            if number in wanted and wanted[number].players == table.rule_set.players:
                if table.game:
                    table.game.rule_set = wanted[number]
                    table.game.save(update_fields=["rule_set"])
            elif table.seated:
                sentence = gettext_noop(
                    "People are seated at table %(number)s. Break it up before you remove it, "
                    "or change its number of players."
                )
                raise Refusal("in_use", sentence, number=number)
            elif table.game:
                end_game(table.game, floor.now)
        stored = {number: table.stored.rule_set_id for number, table in floor.tables.items()}
        new = {number: rule_set.pk for number, rule_set in wanted.items()}
        changed = [each for each in stored | new if stored.get(each) != new.get(each)]
        for number in changed:
            FloorTable.objects.update_or_create(
                pk=number, defaults={"rule_set": wanted.get(number)}
            )
        if changed:
            touch(changed)
            log_change("floor.set_up", by, tables=len(wanted))
