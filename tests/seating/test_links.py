"""Which game a drawn table became."""

from importlib import import_module

import pytest

from club.ledger import services, submissions
from club.ledger.rule_sets import default_rule_set
from club.seasons.models import TableAssignment
from club.seating.selectors import schedule_on
from scoring import Game


@pytest.fixture
def tables(send, people):
    """Of two rounds for the same four."""
    send("draw", people[:4], rounds=2)
    return list(TableAssignment.objects.order_by("pk"))


def entry(members, day, table=None):
    game, ids = Game(points=(42300, 28100, 18600, 11000)), [member.pk for member in members]
    return services.GameEntry(
        players=ids, game=game, rules=default_rule_set(), day=day, assignment=table and table.pk
    )


def record(*given):
    return services.record([entry(*given)], None)[0].revision.game_id


def games():
    drawn = TableAssignment.objects.with_state().order_by("pk")
    return [table.game_id if table.is_played else None for table in drawn]


def test_a_table_is_played_by_a_later_game_of_its_players(send, people, today):
    record(people[:4], today)
    send("draw", people[:4], rounds=2)
    assert games() == [None, None]
    first = record(people[3::-1], today)
    assert games() == [first, None]
    stand_in = record(people[1:5], today, TableAssignment.objects.latest("pk"))
    assert games() == [first, stand_in]
    services.set_void(stand_in, True, 1, None)
    assert games() == [first, None]
    again = record(people[:4], today)
    assert games() == [first, again]


def test_a_side_game_marks_no_table_as_played(tables, people, today):
    record(people[1:5], today)
    record(people[3:7], today, tables[0])  # The form was given to other players after the tap.
    assert games() == [None, None]


def test_a_game_that_players_sent_in_is_linked_once_it_is_approved(tables, people, today):
    sent = submissions.submit(entry(people[:4], today))
    assert games() == [None, None]
    submissions.decide(sent.pk, True, None)
    assert [bool(game) for game in games()] == [True, False]


def test_staff_mend_a_link(tables, people, today, as_staff):
    game = record(people[1:5], today)
    for table, outcome, expected in (
        (tables[0], game, [game, None]),
        (tables[1], game, [None, game]),
        (tables[1], "open", [None, None]),
    ):
        as_staff.post(f"/seating/tables/{table.pk}/", {"outcome": outcome})
        assert games() == expected
    log = as_staff.get("/log/").text
    assert "Linked table 1 of round 2" in log
    assert "as not played yet" in log


def test_a_dropped_table_holds_nothing_up(tables, people, today, as_staff):
    page = as_staff.post(f"/seating/tables/{tables[0].pk}/", {"outcome": "dropped"}, follow=True)
    assert ("Dropped" in page.text, schedule_on(today).awaited) == (True, [tables[1]])
    game = record(people[:4], today)
    assert games() == [None, game]


def test_an_upgrade_keeps_the_games_that_were_matched_by_their_players():
    matched = import_module("club.seating.migrations.0002_copy_rounds").matched
    drawn = [({1, 2, 3, 4}, 10), ({5, 6, 7, 8}, 10), ({1, 2, 5, 6}, 10)]
    played = {10: {1, 2, 5, 6}, 11: {1, 2, 3, 9}, 12: {1, 2, 3, 4}, 13: {5, 6, 7, 9}}
    assert matched(drawn, played) == {0: 12, 1: 13}
