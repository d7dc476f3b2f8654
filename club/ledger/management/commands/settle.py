from functools import cached_property
from typing import Any

from club.base.database import prepare_database
from club.ledger.json_lines import LinesCommand
from club.ledger.models import RuleSet
from club.ledger.rule_names import has_database
from club.members.models import Club
from scoring import Game, Rules, preset, settle
from scoring.presets import DEFAULT


class Command(LinesCommand):
    help = "Settle games, from JSON Lines on standard input. Nothing is recorded."
    needs_database = False

    def answer(self, line: dict[str, Any], rules: Rules | RuleSet | None) -> dict[str, Any]:
        rules = rules or self.default_rules
        if isinstance(rules, RuleSet):
            rules = rules.version_on(Club.load().today()).rules
        return settle(Game.parse(line), rules).as_json()

    @cached_property
    def default_rules(self) -> Rules | RuleSet:
        if not has_database():
            return preset(DEFAULT)
        prepare_database()
        return RuleSet.objects.filter(is_default=True).first() or preset(DEFAULT)
