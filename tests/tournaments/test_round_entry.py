"""Entering a round: staff's screen, and the link on a table's slip."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from club.ledger import submissions
from club.ledger.models import EntryLink, Revision, Submission
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from club.seasons.models import TableAssignment
from club.tournaments.entry.links import TableLink
from club.tournaments.services import hiding
from club.tournaments.views import entry
from scoring import Game, preset
from tests.cast import POINTS
from tests.ledger.pages import SlipPage, house_in
from tests.pages import open_form
from tests.tournaments.making import make_tournament, record_table, seat_round

TYPED, OTHERS = ("423", "281", "186", "110"), ("100", "200", "300", "400")


@pytest.fixture
def tables(owner):
    change_settings(None, viewing="sign_in")
    return seat_round(make_tournament(8), (1, 2, 3, 4), (5, 6, 7, 8))


def screen(table):
    return reverse("tournaments:enter", args=[table.round.tournament_id, table.round.number])


def at(client, table, path=None):
    return SlipPage(client, path or TableLink.of(table).path, table.number)


def save(page, points=TYPED, key="one", action="save", **fields):
    return page.ask(action, page.typed(points, key=key, **fields))


def game_at(table):
    return Revision.objects.counted().filter(assignment=table.pk).first()


def test_staff_enter_a_table_once_with_the_seats_as_played(as_staff, tables):
    page = at(as_staff, tables[1], screen(tables[1]))
    page.slip["columns"].reverse()
    assert [save(page)["state"], save(page)["state"]] == ["saved", "saved"]
    game = game_at(tables[1])
    assert (game.players, game.played.points) == (tables[1].players[::-1], POINTS)
    assert "already in" in save(page, OTHERS, "two")["message"]
    assert house_in(as_staff.get(page.path).text)["states"] == {"1": "out", "2": "in"}
    assert save(page, action="undo")["state"] == "undone"
    assert save(page, OTHERS, "three")["state"] == "saved"


def test_a_result_that_comes_in_while_the_screen_is_read_reaches_it(as_staff, tables, monkeypatch):
    def read_then_record(*args, read=entry.seated_round):
        drawn = read(*args)
        record_table(tables[0], Game(points=POINTS), None)
        return drawn

    with monkeypatch.context() as patch:
        patch.setattr(entry, "seated_round", read_then_record)
        first = house_in(as_staff.get(screen(tables[0])).text)
    second = house_in(as_staff.get(screen(tables[0])).text)
    assert (first["states"]["1"], second["states"]["1"]) == ("out", "in")
    assert first["version"] != second["version"]


def test_a_slip_typed_up_later_is_dated_with_its_round(club, as_staff):
    day = club.today() - timedelta(days=3)
    [table] = seat_round(make_tournament(4, first=day, last=day), (1, 2, 3, 4))
    save(at(as_staff, table, screen(table)))
    assert game_at(table).day == day


def test_the_usual_entry_page_leads_to_a_round_that_awaits_results(as_staff, tables):
    assert screen(tables[0]) in as_staff.get("/enter/").text
    for table in tables:
        record_table(table, Game(points=POINTS), None)
    assert screen(tables[0]) not in as_staff.get("/enter/").text


def test_a_game_that_was_held_through_a_redraw_is_refused(as_staff, tables):
    page = at(as_staff, tables[0], screen(tables[0]))
    tournament = tables[0].round.tournament
    tournament.own_rounds.all().delete()
    assert "drawn again" in save(page)["message"]
    seat_round(tournament, (1, 2, 3, 5), (4, 6, 7, 8))
    assert "drawn again" in save(page)["message"]
    assert not Revision.objects.exists()


def test_players_send_their_table_in_and_staff_approve_it_there(client, as_staff, tables):
    page = at(client, tables[0])
    assert save(page)["state"] == "waiting"
    assert "waits for the staff" in save(page, OTHERS, "two")["message"]
    assert game_at(tables[0]) is None
    assert open_form(as_staff, screen(tables[0]), "Approve").send().url == screen(tables[0])
    assert game_at(tables[0]).played.points == POINTS
    assert save(page, action="status")["state"] == "saved"
    assert "already in" in save(page, OTHERS, "three")["message"]
    assert house_in(client.get(page.path).text)["states"] == {"1": "in"}


def test_typing_a_slip_settles_what_its_players_sent(client, as_staff, tables):
    theirs, ours = at(client, tables[0]), at(as_staff, tables[0], screen(tables[0]))
    save(theirs)
    assert save(ours, ("423", "281", "186", "120"), "off")["state"] == "refused"
    assert len(submissions.waiting()) == 1
    assert ours.preview(TYPED)["ready"]
    assert save(ours, key="two")["state"] == "saved"
    assert submissions.waiting() == []
    assert "themselves" in save(theirs, action="status")["message"]


def test_a_link_to_one_table_can_change_no_other(client, tables):
    mine, theirs = at(client, tables[0]), at(client, tables[1])
    save(theirs, key="theirs")
    other_rule = add_rule_set(preset("club"), None, name="Other")
    for action in ("preview", "save"):
        answer = mine.ask(action, theirs.typed(TYPED, key="forged"))
        assert answer.get("state", "refused") == "refused"
        assert "P05" not in str(answer)
    for action in ("status", "undo"):
        answer = save(mine, key="theirs", action=action)
        assert (answer["state"], "results" in answer) == ("refused", False)
    forged = {
        "table": 2,
        "assignment": tables[1].pk,
        "rule_set": other_rule.pk,
        "day": "2020-01-01",
    }
    assert save(mine, **forged)["state"] == "waiting"
    drawn = tables[0].round
    assert [(s.assignment, s.table, s.rule_set, s.day) for s in submissions.waiting()] == [
        (table.pk, table.number, drawn.rule_set, drawn.day) for table in tables[::-1]
    ]


def test_a_link_gives_no_other_access(client, tables):
    link = TableLink.of(tables[0])
    assert re.findall(r"P0\d", client.get(link.path).text) == ["P01", "P02", "P03", "P04"] * 2
    assert client.get(reverse("tournaments:table", args=[link.tournament])).status_code == 403
    signature = link.token.rpartition("-")[2]
    for token in (f"1-2-{tables[1].pk}-{signature}", link.token[:-1], "1-1-1-", "卓"):
        assert (
            client.get(reverse("tournaments:send", args=[link.tournament, token])).status_code
            == 404
        )


def test_a_link_says_that_its_round_was_drawn_again(client, as_staff, tables):
    page, tournament = at(client, tables[0]), tables[0].round.tournament
    save(page)
    tournament.own_rounds.all().delete()
    seat_round(tournament, (1, 2, 3, 4), (5, 6, 7, 8))
    assert "drawn again" in client.get(page.path).text
    assert "drawn again" in save(page, key="two")["message"]
    queue = as_staff.get(reverse("ledger:approve")).text
    assert ("drawn again" in queue, 'name="approve"' in queue) == (True, False)


def test_staff_who_scan_a_slip_get_their_own_form(as_staff, tables):
    assert as_staff.get(TableLink.of(tables[1]).path).url == f"{screen(tables[1])}?table=2"


@pytest.fixture
def entry_link(client, tables):
    submissions.set_entry_link(True, None)
    page = SlipPage(client, reverse("ledger:submit", args=[EntryLink.objects.get().token]))
    page.slip["columns"] = at(client, tables[0]).slip["columns"]
    return page


def test_the_clubs_entry_link_sends_for_no_table(entry_link, tables):
    assert save(entry_link, assignment=tables[0].pk)["state"] == "waiting"
    submissions.decide(Submission.objects.get().pk, True, None)
    assert TableAssignment.objects.open().count() == 2


def test_the_clubs_entry_link_confirms_no_guess_at_a_hidden_game(client, entry_link, tables):
    tournament = tables[0].round.tournament
    hiding.hide(tournament, 1, None)
    save(at(client, tables[0]))
    assert entry_link.preview(TYPED)["ready"]
    record_table(tables[0], Game(points=POINTS), None)
    assert entry_link.preview(TYPED)["ready"]
    assert save(entry_link, key="guess")["state"] == "waiting"
    hiding.show_all(tournament, None)
    assert "already recorded" in entry_link.verdict(TYPED)
