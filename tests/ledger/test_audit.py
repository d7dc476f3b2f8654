from datetime import date

import pytest
from django.db.models import F

from club.ledger import services, verify
from club.ledger.models import Game, Result, Revision, RuleVersion, Total
from scoring import Refusal
from tests.cast import POINTS


@pytest.fixture
def game(play):
    services.set_void(play().game_id, True, 1, None)
    play(POINTS[::-1], day=date(2026, 5, 1))
    return play().game_id


def sentences():
    return [fault.sentence for fault in verify.faults()]


def test_an_untouched_ledger_has_no_fault(game):
    assert sentences() == []


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (
            lambda game: Result.objects.filter(game=game, seat=0).update(total=1),
            "Game {game}, result of 佐藤: total is 1 but should be 62300.",
        ),
        (
            lambda game: Result.objects.filter(game=game, seat=2).delete(),
            "Game {game}: it has 3 results, but should have 4.",
        ),
        (
            lambda game: Total.objects.filter(month=202604, member__name="鈴木").update(games=2),
            "Total of 鈴木, 2026-04, ハウスルール: games is 2 but should be 1.",
        ),
        (
            lambda game: Total.objects.filter(month=0, member__name="鈴木").update(
                fees=F("fees") + 5
            ),
            "Total of 鈴木, all time, ハウスルール: fees is 5 but should be 0.",
        ),
    ],
)
def test_a_changed_result_or_total_is_named_and_can_be_rebuilt(game, damage, said):
    damage(game)
    assert sentences() == [said.format(game=game)]
    verify.rebuild(None)
    assert sentences() == []


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda games: games.update(entered={"points": POINTS[::-1]}), "revision 1, or its rule"),
        (lambda games: games.update(players="x"), "revision 1, or its rule"),
        (lambda games: games.update(void=True), "revision 1, or its rule"),
        (lambda games: games.delete(), "a revision is missing"),
        (lambda games: Game.objects.filter(revisions__in=games).update(current=2), "is missing"),
        (lambda games: RuleVersion.objects.update(toml="name = 1"), "revision 1, or its rule"),
    ],
)
def test_a_changed_revision_is_named_and_nothing_is_rebuilt_from_it(game, damage, said):
    damage(Revision.objects.filter(game=game))
    assert sentences()[-1].startswith(f"Game {game}: ")
    assert said in sentences()[-1]
    with pytest.raises(Refusal, match="Restore a backup"):
        verify.rebuild(None)
