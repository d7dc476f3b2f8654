"""What the ledger asks of a game that players sent in, before it shows or records it."""

from dataclasses import replace

from club.ledger.door import Entry
from club.ledger.models import Submission
from club.table.models import Scorecard


def as_played(submission: Submission, entry: Entry) -> Entry:
    """The key ties the game to its hands, and a rule edit since the deal doesn't reach it."""
    card = Scorecard.objects.filter(submission=submission).select_related("rule_version").first()
    return replace(entry, key=card.key, rules=card.rule_version) if card else entry
