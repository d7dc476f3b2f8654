"""A drawn table on the entry form."""

import re

import pytest

from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.seating.schedule import schedule_on
from scoring import preset


def offered(client, today):
    tables = client.get(f"/seating/awaited/?day={today}").context["tables"]
    return [(table.drawn.number, table.number) for table in tables]


def test_a_table_brings_its_number_rule_players_and_seats(send, people, today, as_staff):
    sanma = add_rule_set(preset("tenhou-3p"), None, name="Sanma")
    send("draw", people[:6], rule_set=sanma.pk)
    table = schedule_on(today).rounds[0].tables[1]
    assert f'data-lineup="{table.lineup}"' in as_staff.get("/enter/").text
    tapped = as_staff.post("/enter/", {"do": f"lineup:{table.lineup}", "day": today})
    for answer in (tapped, as_staff.get(f"/enter/?lineup={table.lineup}")):
        slip = answer.context["slip"]
        assert (slip.table, slip.rule_set, slip.dealer) == (2, sanma, 0)
        assert (slip.members, slip.day) == (table.members, str(today))


def test_the_form_keeps_its_own_table_buttons(send, people, as_staff):
    def buttons():
        return re.findall(r'value="table:([^"]*)"', as_staff.get("/enter/").text)

    assert buttons() == ["1", "2"]
    send("draw", people)
    assert buttons() == ["1", "2"]


def test_a_typed_game_is_never_replaced(send, people, players, today, as_staff):
    send("draw", people)
    lineup = schedule_on(today).rounds[0].tables[1].lineup
    typed = {"player": [member.pk for member in players], "points0": "423", "key": "typed"}
    slip = as_staff.post("/enter/", typed | {"do": f"lineup:{lineup}"}).context["slip"]
    assert (slip.members, slip.columns[0].points, slip.key) == (players, "423", "typed")


@pytest.mark.parametrize("text", ["x", "1.{}.1.2.3", "100.{}.1.2.3.4", "1.0.1.2.3.4", "1." * 900])
def test_a_lineup_that_makes_no_sense_is_ignored(as_staff, players, text):
    answer = as_staff.get("/enter/", {"lineup": text.format(default_rule_set().pk)})
    assert answer.context["slip"].members == [None] * 4


def test_only_tables_whose_result_can_come_next_are_offered(send, finish, people, today, as_staff):
    send("draw", people[:8], rounds=3)
    assert offered(as_staff, today) == [(1, 1), (1, 2)]
    finish(1, table=1)
    assert offered(as_staff, today) == [(1, 2)]
    finish(2, table=2)
    assert offered(as_staff, today) == [(1, 2), (2, 1)]
    finish(2, table=1)
    assert offered(as_staff, today) == [(1, 2), (3, 1), (3, 2)]
    assert offered(as_staff, "2026-") == []
