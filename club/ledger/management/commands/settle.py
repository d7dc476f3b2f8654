from typing import Any

from club.ledger.json_lines import CalculatingCommand
from club.ledger.models import RuleSet
from scoring import Game, Rules
from scoring.settlement import settle_new


class Command(CalculatingCommand):
    help = "Settle games, from JSON Lines on standard input. Nothing is recorded."

    def answer(self, line: dict[str, Any], rules: Rules | RuleSet | None) -> dict[str, Any]:
        return settle_new(Game.parse(line), self.in_force(rules)).as_json()
