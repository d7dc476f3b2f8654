"""A sending under a used key is the same game, whatever has happened since."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from club.base.dates import Month
from club.ledger import services, submissions
from club.ledger.merging import merge
from club.ledger.models import Revision, Submission
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set, make_default
from club.members.changes import change_settings
from club.members.roster import add_member, change_member
from scoring import Game, Refusal, preset
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines

TAPPED = datetime(2026, 4, 10, 17, 30, 5, 250_000, UTC)  # 26:30 in Tokyo
LINE = {"players": NAMES, "points": POINTS, "key": "k"}


@pytest.fixture
def entry(players):
    rules = make_default(add_rule_set(preset("club").changed(name="fees", fee=400), None), None)
    ids = [member.pk for member in players]
    return services.GameEntry(
        players=ids, game=Game(points=POINTS), rules=rules, at=TAPPED, key="k"
    )


def change_everything(players):
    change_settings(None, time_zone="Europe/Berlin", day_ends_at=0)
    make_default(add_rule_set(preset("club").changed(name="new"), None), None)
    change_member(players[0], None, tag="兄")
    add_member(NAMES[0], None, tag="弟")
    change_member(players[1], None, name="すずき", pays_no_fee=True)
    add_member(NAMES[1], None)
    merge(players[2], add_member("高橋", None), None)
    for game in Revision.objects.current():
        services.set_void(game.game_id, True, 1, None)
    close_month(Month(2026, 4), None)


@pytest.mark.parametrize(
    "played_at",
    [
        None,
        "2026-04-10",
        "2026-04-10T26:30",
        "2026-04-11T02:30",
        "2026-04-11T02:30:05.25+09:00",
        "2026-04-10T17:30Z",
    ],
)
def test_record_answers_as_before(entry, players, played_at):
    line = LINE | {"played_at": played_at}
    first = run_lines("record", line)
    change_everything(players)
    assert (run_lines("record", line), first[1]) == (first, False)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2026-04-10", "2026-04-11"),
        ("2026-04-10T19:30", "2026-04-10T19:31"),
        ("2026-04-10T19:30+09:00", "2026-04-10T19:30+08:00"),
    ],
)
def test_another_played_at_is_a_conflict(db, first, second):
    answers, _failed = run_lines("record", *(LINE | {"played_at": at} for at in (first, second)))
    assert answers[1]["error"]["code"] == "key_conflict"


def test_another_player_is_a_conflict(db):
    answers, _failed = run_lines("record", LINE, LINE | {"players": [*NAMES[:3], "伊藤"]})
    assert answers[1]["error"]["code"] == "key_conflict"


def test_a_game_stored_with_no_instant_is_known_after_the_zone_changes(entry):
    [first], _failed = run_lines("record", LINE | {"played_at": "2026-04-10T19:30"})
    change_settings(None, time_zone="Europe/Berlin")
    lines = (LINE | {"played_at": f"2026-04-10T{hour}:30+09:00"} for hour in (19, 20))
    same, other = run_lines("record", *lines)[0]
    assert (same, other["error"]["code"]) == (first, "key_conflict")


def test_a_pages_game_is_recorded_once(entry, players):
    [first] = services.record([entry], None)
    change_everything(players)
    assert services.record([replace(entry, refuse_twin=True)], None) == [(first.revision, False)]


@pytest.mark.parametrize("approved", [None, True, False])
def test_a_players_game_is_the_earlier_submission(entry, players, approved):
    first = submissions.submit(entry)
    assert (first.day, first.at) == (date(2026, 4, 10), TAPPED)
    if approved is not None:
        submissions.decide(first.pk, approved, None)
    if approved:
        assert Revision.objects.values_list("game__key", "at").get() == ("k", TAPPED)
    change_everything(players)
    for at in (TAPPED, TAPPED + timedelta(days=7)):
        again = submissions.submit(replace(entry, at=at, refuse_twin=True))
        assert (again, again.decision is None) == (Submission.objects.get(), approved is None)


def test_another_game_under_a_submissions_key_is_a_conflict(entry):
    submissions.submit(entry)
    with pytest.raises(Refusal, match="already used for a different game"):
        submissions.submit(replace(entry, game=Game(points=POINTS[::-1])))


def test_a_submission_can_be_approved_though_a_script_took_its_key(entry):
    waiting = submissions.submit(entry)
    services.record([replace(entry, game=Game(points=POINTS[::-1]))], None)
    assert submissions.decide(waiting.pk, True, None)
    assert Revision.objects.count() == 2
