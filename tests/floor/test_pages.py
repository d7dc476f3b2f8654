import re
from datetime import date
from html import unescape

import pytest

from club.floor.services.games import enter_later
from club.floor.services.setup import set_tables
from club.floor.services.tables import changing_floor
from club.ledger import merging
from club.ledger.rule_sets import add_rule_set, default_rule_set, set_retired
from club.members.changes import change_settings
from club.members.models import Member
from club.members.roster import add_nameless_guest, change_member
from scoring import preset
from tests.faults import writing_meanwhile
from tests.floor.device import POINTS, Device, floor_now, pk, sitting
from tests.pages import open_form


def test_staff_land_on_the_floor_and_a_circle_has_no_trace_of_it(device, as_owner):
    assert device.client.get("/").url == "/floor/"
    change_settings(None, has_floor=False)
    assert device.client.get("/").url == "/enter/"
    assert all("/floor/" not in as_owner.get(path).text for path in ("/menu/", "/enter/"))
    assert {as_owner.get(f"/floor/{path}").status_code for path in ("", "now/", "tables/")} == {404}
    assert device.send("wait", member=pk("E")).status_code == 404


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "read",
    [Device.screen, lambda device: device.client.get("/floor/now/").json()["html"]],
    ids=["page", "news"],
)
def test_the_screen_shows_one_moment_while_games_end(device, read):
    """A new game beside the old edition would look right, and have its buttons refused."""
    editions = {device.seen(1)["game"]: device.seen(1)["edition"]}

    def end_the_game():
        with changing_floor() as floor:
            enter_later(floor, 1, floor.tables[1].stored.edition)
        seen = device.seen(1)
        editions[seen["game"]] = seen["edition"]

    with writing_meanwhile(end_the_game, "floor_presence"):
        table = unescape(read(device)).partition('id="result-1"')[2]
    game, edition = re.search(r'"assignment":(\d+).*?edition=(\d+)', table, re.DOTALL).groups()
    assert len(editions) > 1
    assert editions[int(game)] == int(edition)


@pytest.mark.django_db(transaction=True)
def test_the_floor_opens_before_the_club_has_a_rule(as_staff):
    change_settings(None, has_floor=True, language="en")
    assert "The floor has no tables yet" in as_staff.get("/floor/").text


def test_a_device_gets_the_floor_again_only_when_it_has_changed(device, clock):
    def is_news():
        answer = device.client.get("/floor/now/", last).json()
        last["stamp"] = answer["stamp"]
        return "html" in answer

    last = {}
    for change in (
        lambda: None,
        lambda: device.tap("wait", member=pk("E")),
        lambda: device.tap("want", member=pk("E"), wants=default_rule_set().pk),
        lambda: device.tap("last_game", 1, 0),
        lambda: change_member(Member.objects.get(name="B"), None, name="Z"),
        lambda: clock(26),
    ):
        change()
        assert (is_news(), is_news()) == (True, False)


def test_the_owner_sets_the_tables_but_removes_none_from_under_its_players(device, as_owner, three):
    def save(**typed):
        return open_form(as_owner, "/floor/tables/", "Save").send(**typed)

    device.fill(3, "E")
    assert "People are seated at table 3" in save(count=2).text
    assert "Table 1 has too many players" in save(table1=three.pk).text
    assert save(count=4, table2=three.pk).url == "/floor/tables/"
    assert [sitting(number) for number in floor_now().tables] == ["ABCD", "---", "E--", "----"]
    device.tap("all_leave", 3)
    assert save(count=1).url == "/floor/"
    assert list(floor_now().tables) == [1]


def test_a_table_whose_rule_is_retired_goes_on_with_another_of_its_size(device, three):
    other = add_rule_set(preset("wrc"), None, name="Other")
    set_tables([other, other, three], None)
    assert device.form().slip["rule_set"] == other.pk
    set_retired(other, True, None)
    set_retired(three, True, None)
    assert (device.form(3).slip["rule_set"], sitting(3)) == (three.pk, "---")
    assert device.form().slip["rule_set"] == default_rule_set().pk
    assert device.form().save(POINTS)["state"] == "saved"


def test_walk_ins_are_numbered_by_the_day_and_then_keep_out_of_the_way(device, clock):
    def offered(text=""):
        people = device.client.get("/members/search/", {"q": text}).json()["people"]
        return [each["name"] for each in people if each["is_guest"]]

    first, second = add_nameless_guest(None), add_nameless_guest(None)
    assert (second.label, second.walked_in_on) == ("Walk-in 2 (4/10)", date(2026, 4, 10))
    named = change_member(first, None, name="Mori", tag=first.tag)
    assert (named.label, named.walked_in_on, named.is_guest) == ("Mori", None, True)
    third = add_nameless_guest(None)
    assert third.name == "Walk-in 3"
    merging.merge(third, Member.objects.get(name="H"), None)
    assert Member.objects.get(name="H").label == "H"
    clock(19 + 24)
    assert add_nameless_guest(None).label == "Walk-in 1 (4/11)"
    assert sorted(offered()) == ["Mori", "Walk-in 1 (4/11)"]
    assert "Walk-in 2 (4/10)" in set(offered("4/10")) - set(offered("walk"))
    roster = device.client.get("/members/", {"group": "guests"}).text
    assert ("4/11" in roster, "Walk-in 2" in roster) == (True, False)
    clock(19 + 24 * 365)
    assert add_nameless_guest(None).label == "Walk-in 1 (2027/4/10)"


def test_the_log_tells_of_a_walk_in_who_gave_a_name(device):
    change_member(add_nameless_guest(None), None, name="Mori")
    assert "Changed Mori: Name" in re.sub("<.*?>", "", device.client.get("/log/").text)


def test_a_tables_new_rule_is_logged_and_so_is_taking_it_back(device, three):
    device.fill(2, "E")
    device.tap("undo", note=device.tap("rule", 2, wants=three.pk)["undo"])
    log = re.sub("<.*?>", "", device.client.get("/log/").text)
    found = re.findall(r"Changed the rule of table (\d) to (.*)\.", log)
    assert found == [("2", floor_now().tables[2].rule_set.name), ("2", three.name)]
