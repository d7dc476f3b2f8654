import pytest

from club.ledger.models import Adjustment
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.ledger.totals import TotalChanges
from club.members.changes import log_change
from scoring import preset


@pytest.fixture
def three_player(club):
    return add_rule_set(preset("tenhou-3p"), None, name="Sanma")


@pytest.fixture
def marks_apart(club):
    return add_rule_set(preset("m-tomo"), None, name="Circles")


@pytest.fixture
def adjust(club):
    def adjust(member, day, total):
        adjustment = Adjustment.objects.create(
            member=member,
            rule_set=default_rule_set(),
            day=day,
            total=total,
            change=log_change("adjustment.added", None),
        )
        movements = TotalChanges()
        movements.add_adjustment(adjustment)
        movements.store()

    return adjust
