from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from django.db import IntegrityError

from club.ledger import services
from club.ledger.games import games_between
from club.ledger.models import Result, Revision, Total
from club.ledger.rule_sets import add_version, default_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from scoring import Game, Refusal
from tests.cast import POINTS

DAY = date(2026, 4, 10)


@pytest.fixture
def entry(players):
    ids = [member.pk for member in players]
    return services.GameEntry(
        players=ids, game=Game(points=POINTS), rules=default_rule_set(), day=DAY
    )


def totals(players, /, **scope):
    tallies = tallies_by_member(Scope(**scope))
    return [tallies[member.pk].total for member in players if member.pk in tallies]


def refusal_of(action, *args):
    with pytest.raises(Refusal) as refused:
        action(*args)
    return refused.value


def test_a_game_counts_for_its_day_its_month_and_all_time(entry, players):
    services.record([entry], None)
    expected = [62300, 8100, -21400, -49000]
    assert totals(players) == totals(players, first=DAY, last=DAY) == expected
    assert totals(players, first=date(2026, 4, 1), last=date(2026, 4, 30)) == expected
    assert totals(players, first=date(2026, 4, 11)) == totals(players, players=3) == []


def test_one_bad_game_keeps_the_whole_list_out(entry):
    bad = replace(entry, game=Game(points=(1000, 0, 0, 0)))
    assert refusal_of(services.record, [entry, bad], None).code == "unbalanced"
    assert not Revision.objects.exists()


def test_the_same_key_records_once_even_within_one_list(entry):
    keyed = replace(entry, key="k")
    answers = services.record([keyed, keyed], None) + services.record([keyed], None)
    assert [answer.is_new for answer in answers] == [True, False, False]
    assert Revision.objects.count() == 1


@pytest.mark.parametrize(
    "other", [{"game": Game(points=POINTS[::-1])}, {"day": date(2026, 4, 11)}, {"time": 70000}]
)
def test_another_game_under_a_used_key_is_a_conflict(entry, other):
    services.record([replace(entry, key="k")], None)
    assert (
        refusal_of(services.record, [replace(entry, key="k", **other)], None).code == "key_conflict"
    )


def test_a_resent_game_is_answered_as_before_after_a_correction(entry):
    keyed = replace(entry, key="k")
    first = services.record([keyed], None)[0].revision
    services.correct(first.game_id, replace(entry, game=Game(points=POINTS[::-1])), 1, None)
    assert services.record([keyed], None)[0].revision.settlement == first.settlement


def test_a_correction_is_a_new_revision_and_moves_the_totals(entry, players):
    game = services.record([entry], None)[0].revision.game_id
    moved = replace(entry, game=Game(points=POINTS[::-1]), day=date(2026, 5, 1))
    services.correct(game, moved, 1, None, "read upside down")
    assert totals(players) == [-49000, -21400, 8100, 62300]
    assert totals(players, first=date(2026, 4, 1), last=date(2026, 4, 30)) == []
    assert Revision.objects.get(number=1).played.points == POINTS


def test_a_void_leaves_nothing_behind_and_can_be_reversed(entry, players):
    game = services.record([entry], None)[0].revision.game_id
    services.set_void(game, True, 1, None)
    assert (Result.objects.count(), Total.objects.count()) == (0, 0)
    services.set_void(game, False, 2, None)
    assert totals(players) == [62300, 8100, -21400, -49000]


def test_a_repeated_void_adds_no_revision(entry):
    game = services.record([entry], None)[0].revision.game_id
    assert services.set_void(game, True, 1, None) == services.set_void(game, True, 1, None)


def test_the_second_of_two_editors_overwrites_nothing(entry):
    game = services.record([entry], None)[0].revision.game_id
    services.correct(game, replace(entry, note="first"), 1, None)
    assert (
        refusal_of(services.correct, game, replace(entry, note="second"), 1, None).code == "stale"
    )
    assert Revision.objects.current().get().note == "first"


def test_a_rule_edit_applies_from_its_day_and_changes_no_old_game(entry, players):
    game = services.record([entry], None)[0].revision.game_id
    house = default_rule_set()
    add_version(house, house.version_on(DAY).rules.changed(mark_value=0), DAY, None)
    entry = replace(entry, rules=default_rule_set())
    services.correct(game, replace(entry, note="only a note"), 1, None)
    assert totals(players)[0] == 62300
    before, after = services.record([replace(entry, day=date(2026, 4, 9)), entry], None)
    assert before.revision.settlement.results[0] == 62300
    assert after.revision.settlement.results[0] == 32300


@pytest.mark.parametrize(
    ("changed", "field"),
    [
        ({"players": [10**6] * 4}, "players"),
        ({"players": [1, 2, 3]}, "players"),
        ({"day": date(1969, 12, 31)}, "day"),
        ({"table": 100}, "table"),
        ({"note": "x" * 201}, "note"),
        ({"note": "a\0b"}, "note"),
        ({"key": "k" * 201}, "key"),
    ],
)
def test_input_past_a_limit_names_its_field(entry, changed, field):
    assert refusal_of(services.record, [replace(entry, **changed)], None).field == field


def test_nobody_sits_in_two_seats(entry):
    twice = replace(entry, players=[*entry.players[:3], entry.players[0]])
    assert str(refusal_of(services.record, [twice], None)) == "佐藤 is in two seats."


def test_the_database_repeats_the_check_on_two_seats(entry):
    services.record([entry], None)
    with pytest.raises(IntegrityError):
        Result.objects.filter(seat=1).update(member=entry.players[0])


def test_a_game_in_the_small_hours_belongs_to_the_evening_before(entry, monkeypatch):
    monkeypatch.setattr(
        "django.utils.timezone.now", lambda: datetime(2026, 4, 10, 16, 30, tzinfo=UTC)
    )
    revision = services.record([replace(entry, day=None)], None)[0].revision
    assert (revision.day, revision.time) == (DAY, 25 * 3600 + 1800)


def test_games_sort_by_time_and_those_with_none_come_last(play):
    untimed, late, early = play(), play(time=90000), play(time=70000)
    assert [game.revision for game in games_between(DAY, DAY)] == [early, late, untimed]
