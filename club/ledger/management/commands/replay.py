from typing import Any

from club.ledger.json_lines import CalculatingCommand
from club.ledger.models import RuleSet
from scoring import Rules
from scoring.hands.record import HandList, replay


class Command(CalculatingCommand):
    help = "Play games hand by hand, from JSON Lines on standard input. Nothing is recorded."

    def answer(self, line: dict[str, Any], rules: Rules | RuleSet | None) -> dict[str, Any]:
        return replay(HandList.parse(line).hands, self.in_force(rules)).as_json()
