"""The days on which each version of a rule set settles newly entered games."""

from datetime import date, timedelta
from typing import NamedTuple

from club.base.dates import FIRST_DAY, LAST_DAY
from club.ledger.models import RuleSet, RuleVersion


class Span(NamedTuple):
    version: RuleVersion
    first: date
    last: date

    @property
    def is_replaced(self) -> bool:
        """True if it applies on no day, because a later version begins no later than it."""
        return self.last < self.first

    @property
    def has_beginning(self) -> bool:
        return self.first > FIRST_DAY

    @property
    def has_end(self) -> bool:
        return self.last < LAST_DAY


def spans(rule_set: RuleSet) -> list[Span]:
    """Each version's first and last day, newest first. Must agree with `RuleSet.version_on`."""
    found = []
    last = LAST_DAY
    for version in rule_set.newest_first:
        found.append(Span(version, version.applies_from, last))
        last = min(last, version.applies_from - timedelta(days=1))
    return found


def versions_from(rule_set: RuleSet, day: date) -> list[RuleVersion]:
    """The versions that apply on `day` or later, which an edit from that day would replace."""
    return [span.version for span in spans(rule_set) if not span.is_replaced and span.last >= day]
