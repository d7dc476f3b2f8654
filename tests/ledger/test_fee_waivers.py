"""A member who pays no fee is let off, unless the caller says who is."""

from dataclasses import replace

import pytest

from club.ledger import services, submissions
from club.ledger.models import Revision
from club.ledger.rule_sets import add_rule_set, make_default
from club.members.changes import log_change
from club.members.roster import add_member, change_member
from scoring import Game, Refusal, preset
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines

WAIVED = (400, 0, 400, 400)


@pytest.fixture
def entry(players):
    change_member(players[1], None, pays_no_fee=True)
    rules = make_default(add_rule_set(preset("club").changed(name="fees", fee=400), None), None)
    return services.GameEntry(
        players=[each.pk for each in players], game=Game(points=POINTS), rules=rules
    )


@pytest.mark.parametrize(
    ("stated", "fees"), [(None, WAIVED), ([], (400,) * 4), (["N"], (400, 400, 400, 0))]
)
def test_record(entry, stated, fees):
    [answer], _failed = run_lines(
        "record", {"players": NAMES, "points": POINTS, "fee_waived": stated}
    )
    assert tuple(answer["fees"]) == fees


def test_an_import(entry):
    services.record([entry], None, imported_by=log_change("game.imported", None, games=1))
    revision = Revision.objects.get()
    assert revision.settlement.fees == WAIVED
    assert tuple(revision.game.results.order_by("seat").values_list("fees", flat=True)) == WAIVED


def test_an_import_is_checked_like_any_other_game(entry):
    unbalanced = replace(entry, game=Game(points=(1000, 0, 0, 0)), is_stored=True)
    with pytest.raises(Refusal, match="99,000 points short"):
        services.record([unbalanced], None, imported_by=log_change("game.imported", None, games=1))
    assert not Revision.objects.exists()


def test_a_submission_is_approved_as_it_was_sent(entry, players):
    sent = submissions.submit(entry)
    change_member(players[0], None, pays_no_fee=True)
    submissions.decide(sent.pk, True, None)
    assert Revision.objects.get().settlement.fees == WAIVED


def test_in_a_correction_those_who_stay_pay_as_they_did(entry, players):
    game = services.record([entry], None)[0].revision.game_id
    change_member(players[0], None, pays_no_fee=True)
    change_member(players[1], None, pays_no_fee=False)
    newcomer = add_member("店長", None, pays_no_fee=True)
    seats = [players[1].pk, players[0].pk, players[2].pk, newcomer.pk]
    new = services.correct(game, replace(entry, players=seats), 1, None)
    assert new.settlement.fees == (0, 400, 400, 0)


def test_a_rule_with_no_fee_waives_nobody(entry):
    free = add_rule_set(preset("club").changed(name="free"), None)
    assert (
        "fee_waived" not in services.record([replace(entry, rules=free)], None)[0].revision.entered
    )
