"""One game never counts twice without a word, whichever way it comes in."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.utils import timezone

from club.base.dates import HOUR, Month
from club.ledger import services, submissions
from club.ledger.merging import merge
from club.ledger.models import Revision, Submission
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.roster import add_member
from scoring import Game, Refusal, preset
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines

DAY = date(2026, 4, 10)
OTHER = Game(points=POINTS[::-1])
RESULTS = ["62.3", "8.1", "-21.4", "-49.0"]


@pytest.fixture
def entry(players):
    ids, rules = [member.pk for member in players], default_rule_set()
    return services.GameEntry(
        players=ids, game=Game(points=POINTS), rules=rules, day=DAY, time=19 * HOUR
    )


def record(entry, **changed):
    return services.record([replace(entry, **changed)], None)[0]


def twin_refusal(action, *args, **more):
    with pytest.raises(Refusal) as refused:
        action(*args, **more)
    assert refused.value.code == "twin"
    return refused.value


def test_a_page_is_asked_and_nothing_is_saved_until_it_answers(entry):
    first = record(entry).revision.game_id
    refusal = twin_refusal(record, entry, refuse_twin=True, key="second")
    assert "already recorded (Fri 10 Apr 19:00)" in str(refusal)
    assert (refusal.values["game"], Revision.objects.count()) == (first, 1)
    assert record(entry, key="second").twin == first
    assert not record(entry, key="second", refuse_twin=True).is_new


@pytest.mark.parametrize(
    ("first", "second", "is_twin"),
    [
        ({"points": POINTS}, {"points": POINTS, "yakitori": ["N"]}, True),
        ({"points": POINTS}, {"points": [41300, *POINTS[1:]], "deposits": 1000}, True),
        (
            {"points": [30500, 30500, 20000, 19000]},
            {"points": [30000, 30000, 20000, 19000], "deposits": 1000},
            True,
        ),
        ({"points": POINTS}, {"stated_results": RESULTS}, True),
        ({"stated_results": RESULTS}, {"points": POINTS}, True),
        ({"points": POINTS}, {"stated_results": RESULTS[::-1]}, False),
        ({"points": POINTS}, {"points": [42400, 28000, *POINTS[2:]]}, False),
        ({"points": [25000] * 4}, {"points": POINTS}, False),
    ],
)
def test_which_figures_are_the_same(entry, first, second, is_twin):
    record(entry, game=Game.parse(first))
    assert bool(record(entry, game=Game.parse(second)).twin) == is_twin


@pytest.mark.parametrize(("days", "is_twin"), [(-2, False), (-1, True), (1, True), (2, False)])
def test_a_twin_may_be_a_day_off_and_in_any_seat_order(entry, days, is_twin):
    record(entry)
    turned = {"players": entry.players[::-1], "game": OTHER, "table": 3}
    assert bool(record(entry, day=DAY + timedelta(days), **turned).twin) == is_twin


def test_another_player_is_another_game_unless_the_two_were_merged(entry, players):
    record(entry)
    first, second = add_member("伊藤", None), add_member("たなか", None)
    merge(second, players[3], None)
    assert not record(entry, players=[*entry.players[:3], first.pk]).twin
    assert record(entry, players=[*entry.players[:3], second.pk]).twin


def test_three_of_the_four_are_another_game(entry):
    record(entry)
    rules = add_rule_set(preset("tenhou-3p"), None)
    game = Game(points=POINTS[:3], unbalanced=True)
    assert not record(entry, players=entry.players[:3], game=game, rules=rules).twin


def test_twins_in_one_list_are_found(entry):
    first, second = services.record([entry, entry], None)
    assert (first.twin, second.twin) == (None, first.revision.game_id)


def test_record_names_the_twin_and_answers_a_resend_as_before(db):
    line = {"players": NAMES, "points": POINTS}
    lines = [line | {"key": "a"}, line | {"key": "b"}]
    first, second = run_lines("record", *lines)[0]
    assert (first["twin"], second["twin"]) == (None, first["game"])
    assert run_lines("record", *lines)[0] == [first, second]
    services.set_void(first["game"], True, 1, None)
    assert run_lines("record", *lines)[0] == [first, second]


def test_only_a_correction_that_makes_a_twin_asks(entry):
    _first, twin, other = (record(entry, game=g).revision for g in (entry.game, entry.game, OTHER))
    asking = replace(entry, refuse_twin=True, note="rain")
    assert services.correct(twin.game_id, asking, 1, None).number == 2
    twin_refusal(services.correct, other.game_id, asking, 1, None)
    assert Revision.objects.filter(game=other.game_id).count() == 1


def test_reinstating_a_game_that_was_retyped_asks(entry, as_staff):
    undone = record(entry).revision.game_id
    services.set_void(undone, True, 1, None)
    retyped = record(entry, refuse_twin=True).revision.game_id
    sent = {"do": "reinstate", "seen": 2, "reason": "mistake"}
    page = as_staff.post(f"/games/{undone}/", sent).text
    assert "Count this game as well?" in page
    assert f'href="/games/{retyped}/"' in page
    assert Revision.objects.counted().count() == 1
    as_staff.post(f"/games/{undone}/", sent | {"is_another": ""})
    assert Revision.objects.counted().get(game=undone).change.reason == "mistake"


def test_a_closed_month_is_said_before_any_question(entry):
    record(entry)
    close_month(Month.of(DAY), None)
    with pytest.raises(Refusal, match="closed"):
        record(entry, refuse_twin=True)


def test_two_players_who_send_one_game_make_one_even_if_the_second_resends_later(entry):
    entry = replace(entry, day=None, time=None)
    first = submissions.submit(replace(entry, key="a", game=Game(points=POINTS, yakitori=("N",))))
    turned = Game(points=POINTS[::-1], yakitori=("E",))
    second = replace(entry, key="b", players=entry.players[::-1], game=turned, table=2)
    refusal = twin_refusal(submissions.submit, replace(second, refuse_twin=True))
    assert ("waiting" in str(refusal), refusal.values["game"]) == (True, None)
    assert submissions.submit(second) == first
    submissions.decide(first.pk, True, None)
    assert submissions.submit(second) == Submission.objects.get()


@pytest.mark.parametrize("differs", ["events", "hours"])
def test_two_that_may_differ_both_wait_and_approving_the_second_asks(entry, differs):
    entry = replace(entry, day=None, time=None)
    other = {
        "events": {"game": Game(points=POINTS, yakitori=("N",))},
        "hours": {"at": timezone.now() - timedelta(hours=2)},
    }[differs]
    first, second = submissions.submit(entry), submissions.submit(replace(entry, **other))
    assert submissions.decide(first.pk, True, None, refuse_twin=True)
    twin_refusal(submissions.decide, second.pk, True, None, refuse_twin=True)
    assert (submissions.waiting(), Revision.objects.count()) == ([second], 1)


def test_typing_a_game_that_waits_asks_and_then_so_does_approving_it(entry, as_staff):
    sent = {"submission": submissions.submit(entry).pk}
    assert "waiting for approval" in str(twin_refusal(record, entry, refuse_twin=True))
    record(entry)
    page = as_staff.post("/approve/", sent | {"approve": ""}, follow=True).text
    assert "not approved yet" in page
    assert 'name="approve" value="twin"' in page
    assert Revision.objects.count() == 1
    as_staff.post("/approve/", sent | {"approve": "twin"})
    assert Revision.objects.count() == 2


def test_a_player_who_sends_a_recorded_game_is_asked(entry):
    game = record(entry).revision.game_id
    assert twin_refusal(submissions.submit, replace(entry, refuse_twin=True)).values["game"] == game


def test_one_sending_that_came_both_ways_is_one_game(entry):
    entry = replace(entry, key="one", refuse_twin=True)
    waiting = submissions.submit(entry)
    record(entry)
    assert submissions.decide(waiting.pk, True, None, refuse_twin=True)
    assert Revision.objects.count() == 1


def test_a_declined_game_can_be_looked_up_and_approved_after_all(entry, as_staff, staff):
    assert "/approve/" not in as_staff.get("/menu/").text
    sent = {"submission": submissions.submit(entry).pk, "approve": ""}
    submissions.decide(sent["submission"], False, staff)
    assert "/approve/" in as_staff.get("/menu/").text
    assert f"/approve/?declined=1#sent-{sent['submission']}" in as_staff.get("/log/").text
    page = as_staff.get("/approve/").text
    assert all(each in page for each in (NAMES[0], "42,300", "Declined by staff", "after all"))
    for tab in ("one", "another"):
        page = as_staff.post("/approve/", sent | {"declined": tab}, follow=True).text
    assert (Revision.objects.get().day, "Recently declined" in page) == (DAY, False)
