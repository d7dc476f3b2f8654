"""A drawn table on the entry form."""

import json
import re
from html import unescape

import pytest

from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.seating.selectors import schedule_on
from club.seating.templatetags.seating import lineup
from scoring import preset
from tests.ledger.pages import house_in


def offered(client, today):
    tables = client.get(f"/seating/awaited/?day={today}").context["tables"]
    return [(table.round.number, table.number) for table, _slip in tables]


def test_a_table_brings_its_number_rule_players_and_seats(send, people, today, as_staff):
    sanma = add_rule_set(preset("tenhou-3p"), None, name="Sanma")
    send("draw", people[:6], rule_set=sanma.pk)
    table = schedule_on(today).rounds[0].tables.all()[1]
    tapped = re.findall(r'data-lineup="([^"]*)"', as_staff.get("/enter/").text)[1]
    linked = house_in(as_staff.get(f"/enter/?lineup={lineup(table)}").text)["drawn"]
    for slip in (json.loads(unescape(tapped)), linked):
        assert (slip["table"], slip["rule_set"], slip["dealer"]) == (2, sanma.pk, 0)
        assert slip["assignment"] == table.pk
        assert (tuple(column["member"] for column in slip["columns"]), slip["day"]) == (
            table.ids,
            "",
        )


def test_the_form_keeps_its_own_table_buttons(send, people, as_staff):
    send("draw", people)
    assert house_in(as_staff.get("/enter/").text)["tables"] == []


@pytest.mark.parametrize(
    "text", ["x", "1.{}.1.1.2.3", "100.{}.1.1.2.3.4", "1.0.1.1.2.3.4", "1." * 900]
)
def test_a_lineup_that_makes_no_sense_is_ignored(as_staff, players, text):
    answer = as_staff.get("/enter/", {"lineup": text.format(default_rule_set().pk)})
    assert "drawn" not in house_in(answer.text)


def test_only_tables_whose_result_can_come_next_are_offered(send, finish, people, today, as_staff):
    send("draw", people[:8], rounds=3)
    assert offered(as_staff, today) == [(1, 1), (1, 2)]
    finish(1, table=1)
    assert offered(as_staff, today) == [(1, 2)]
    finish(2, table=2)
    assert offered(as_staff, today) == [(1, 2), (2, 1)]
    finish(2, table=1)
    assert offered(as_staff, today) == [(1, 2), (3, 1), (3, 2)]
    assert as_staff.get("/seating/awaited/?day=2026-").status_code == 404
