from datetime import date

import pytest

from club.ledger import services, verify
from club.ledger.adjustments import adjust
from club.ledger.models import Adjustment, Revision
from club.ledger.resettling import Resettling, plan_of, resettle, undo_resettling
from club.ledger.rule_sets import add_version, default_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from scoring import Game, Refusal, preset
from tests.cast import POINTS


def under(**changed):
    house = default_rule_set()
    version = add_version(
        house, preset("club").changed(name=house.name, **changed), date(2099, 1, 1), None
    )
    return Resettling(house, date(2026, 4, 1), date(2026, 4, 30), version)


def carry_out(wanted):
    return resettle(wanted, plan_of(wanted).fingerprint, None)


def total(member):
    return tallies_by_member(Scope())[member.pk].total


def test_the_preview_is_what_happens_and_undo_takes_it_back(play, players):
    play()
    play(day=date(2026, 5, 1))
    adjust(
        Adjustment(
            member=players[0], rule_set=default_rule_set(), day=date(2026, 4, 10), total=500
        ),
        None,
        "bonus",
    )
    wanted = under(mark_value=5)
    assert [move.points for move in plan_of(wanted).moves] == [15000, 5000, -5000, -15000]
    assert total(players[0]) == 125100
    change = carry_out(wanted)
    assert total(players[0]) == 110100
    undo_resettling(change, None)
    undo_resettling(change, None)
    assert (total(players[0]), Revision.objects.count(), list(verify.faults())) == (125100, 4, [])


def test_a_game_entered_after_the_preview_stops_it(play):
    play()
    wanted = under(mark_value=5)
    seen = plan_of(wanted).fingerprint
    play()
    with pytest.raises(Refusal, match="since the preview"):
        resettle(wanted, seen, None)


def test_games_that_the_rule_cannot_settle_are_listed_and_nothing_changes(play):
    game = play()
    wanted = under(start=30000)
    assert plan_of(wanted).impossible == [(game, "The total is 20,000 points short of 120,000.")]
    with pytest.raises(Refusal):
        carry_out(wanted)
    assert Revision.objects.count() == 1


def test_events_that_lapse_under_the_new_rule_come_back_on_undo(play):
    game = play((52000, 52000, 1000, -5000), dice="S", busted_by={"N": "W"})
    change = carry_out(under(ties="seat", bust="never"))
    assert Revision.objects.current().get().entered == {"points": [52000, 52000, 1000, -5000]}
    undo_resettling(change, None)
    assert Revision.objects.current().get().entered == game.entered


def test_undo_keeps_a_correction_made_since(play, players):
    game = play()
    change = carry_out(under(mark_value=5))
    entry = services.GameEntry(
        players=game.players, game=Game(points=POINTS[::-1]), rules=default_rule_set()
    )
    services.correct(game.game_id, entry, 2, None)
    undo_resettling(change, None)
    assert total(players[0]) == -49000


def test_the_later_of_two_is_undone_first(play, players):
    play()
    first, second = carry_out(under(mark_value=5)), carry_out(under(mark_value=0))
    with pytest.raises(Refusal, match="Undo that first"):
        undo_resettling(first, None)
    undo_resettling(second, None)
    undo_resettling(first, None)
    assert total(players[0]) == 62300


def test_a_stated_result_stands(play, players):
    play(stated_results=[60, 10, -20, -50])
    assert all(move.points == 0 for move in plan_of(under(mark_value=5)).moves)
