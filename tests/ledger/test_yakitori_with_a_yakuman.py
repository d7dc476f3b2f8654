from datetime import date

import pytest

from club.ledger import services, submissions
from club.ledger.models import Revision, Submission
from club.ledger.rule_sets import default_rule_set
from scoring import Game, Refusal, preset, settle
from scoring.settlement import settle_new

POINTS = (57000, 25000, 25000, -7000)
GAME = Game.parse({"points": POINTS, "yakitori": ["E"], "yakuman": [{"winner": "E"}]})


def entry(players, game=GAME, **more):
    ids = [member.pk for member in players]
    return services.GameEntry(
        players=ids, game=game, rules=default_rule_set(), day=date(2026, 4, 10), **more
    )


def test_new_input_is_refused_by_every_way_in(players):
    [plain] = services.record([entry(players, Game(points=POINTS))], None)
    for way_in in (
        lambda: services.record([entry(players)], None),
        lambda: services.correct(plain.revision.game_id, entry(players), 1, None),
        lambda: submissions.submit(entry(players)),
        lambda: settle_new(GAME, preset("club")),
    ):
        with pytest.raises(Refusal, match="can't be yakitori") as refused:
            way_in()
        assert (refused.value.code, refused.value.field) == ("bad_event", "yakitori")


def test_it_can_happen_where_the_markers_go_up_again():
    assert settle_new(GAME, preset("m-tomo")) == settle(GAME, preset("m-tomo"))


def test_a_game_that_was_stored_so_is_approved_settled_and_corrected_as_before(players):
    sent = submissions.submit(entry(players, Game(points=POINTS)))
    Submission.objects.update(entered=GAME.as_json())
    submissions.decide(sent.pk, True, None)
    stored = Revision.objects.get()
    assert stored.settlement == settle(GAME, stored.rule_version.rules)
    assert services.correct(stored.game_id, entry(players, note="late"), 1, None).note == "late"
