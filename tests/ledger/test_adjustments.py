from datetime import date

import pytest

from club.ledger import verify
from club.ledger.adjustments import adjust, void_adjustment
from club.ledger.models import Adjustment
from club.ledger.rule_sets import default_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from scoring import Refusal
from scoring.standings.tally import Tally

DAY = date(2026, 4, 10)
SCOPES = [
    Scope(),
    Scope(first=DAY, last=DAY),
    Scope(first=date(2026, 4, 1), last=date(2026, 4, 30)),
]


@pytest.fixture
def penalty(players):
    def penalty(reason="late", **changed):
        values = {"member": players[0], "rule_set": default_rule_set(), "day": DAY, "total": -20000}
        return adjust(Adjustment(**values | changed), None, reason)

    return penalty


@pytest.mark.parametrize("scope", SCOPES)
def test_it_counts_in_the_total_but_as_no_game_until_it_is_voided(penalty, players, scope):
    made = penalty(marks=-10)
    assert tallies_by_member(scope) == {players[0].pk: Tally(total=-20000, marks=-10)}
    void_adjustment(made.pk, None)
    void_adjustment(made.pk, None)
    assert (tallies_by_member(scope), list(verify.faults())) == ({}, [])


@pytest.mark.parametrize(
    "bad",
    [{"reason": " "}, {"total": 0}, {"total": 50}, {"total": 10**11}, {"day": date(1900, 1, 1)}],
)
def test_a_refusal_names_its_field(penalty, bad):
    with pytest.raises(Refusal) as refused:
        penalty(**bad)
    assert [refused.value.field] == list(bad)


@pytest.mark.parametrize("damage", [lambda rows: rows.update(total=0), lambda rows: rows.delete()])
def test_an_altered_adjustment_is_found_and_not_built_upon(penalty, damage):
    penalty()
    damage(Adjustment.objects.all())
    assert "The adjustment of 2026-04-10" in next(verify.faults()).sentence
    with pytest.raises(Refusal):
        verify.rebuild(None)
