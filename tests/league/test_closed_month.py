from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from club.base.dates import Month
from club.ledger import services
from club.ledger.merging import merge, unmerge
from club.ledger.models import MonthClose
from club.ledger.month_close import close_month, reopen_month
from club.members.changes import change_settings
from club.members.models import Club, Member
from club.members.roster import add_member, change_member, find_member
from tests.cast import NAMES
from tests.crowd import add_crowd
from tests.exports.reading import april
from tests.pages import open_form

APRIL = Month(2026, 4)
PAGE = "/standings/?month=2026-04"


def ranks(client):
    rows = client.get(PAGE).context["table"].lines
    return [(row.member.name, row.rank) for row in rows]


def test_its_ranks_stay_as_posted_when_settings_and_guests_change(as_viewer, play, players):
    play()
    change_member(players[0], None, is_guest=True)
    close_month(APRIL, None)
    posted = ranks(as_viewer)
    change_member(players[0], None, is_guest=False)
    change_settings(None, rank_by="games", min_games=5)
    assert ranks(as_viewer) == posted == [("鈴木", 1), ("髙橋", 2), ("田中", 3), ("佐藤", None)]
    reopen_month(APRIL, None, "a recount")
    change_member(players[1], None, is_guest=True)
    assert ranks(as_viewer) == posted
    close_month(APRIL, None)
    assert ranks(as_viewer) == posted


def test_the_owner_changes_its_terms_and_the_list_says_so(as_owner, as_viewer, play, players):
    play()
    change_member(players[0], None, is_guest=True)
    close_month(APRIL, None)
    form = open_form(as_owner, "/months/2026-04/ranking/", "Save")
    typed = {"rank_by": "games", "min_games": 1, "guests": players[3].pk, "reason": "secret"}
    assert "Only a reopened month" in form.send(**typed).text
    reopen_month(APRIL, None, "a recount")
    form.send(**typed)
    close_month(APRIL, None)
    assert ranks(as_viewer) == [("佐藤", 1), ("鈴木", 1), ("髙橋", 1), ("田中", None)]
    listed = [
        ("Ranked by: Total → Games", None),
        ("Minimum games: 0 → 1", None),
        ("No longer a guest", "佐藤"),
        ("Now a guest, with no rank", "田中"),
    ]
    rows = list(april()["Changes since closing"].values)[4:]
    assert [(row[1], row[4] or None) for row in rows] == listed
    page = as_viewer.get(PAGE).text
    assert ([what for what, _name in listed if what not in page], "secret" in page) == ([], False)
    assert "Made 田中 a guest in April 2026." in as_owner.get("/log/").text
    assert (Club.load().rank_by, find_member("佐藤").is_guest) == ("total", True)


def test_a_month_of_walk_ins_names_few_and_its_form_keeps_them_guests(as_owner, as_viewer, play):
    names = [each.name for each in add_crowd(36)]
    Member.objects.update(is_guest=True, walked_in_on=APRIL.first)
    for table in range(9):
        play(names=names[table::9])
    close_month(APRIL, None)
    reopen_month(APRIL, None, "a recount")
    page = " ".join(as_owner.get("/months/2026-04/close/").text.split())
    assert "crowd0029 and 6 others" in page
    assert "crowd" not in as_owner.get("/months/2026-04/ranking/").text
    open_form(as_owner, "/months/2026-04/ranking/", "Save").send(rank_by="games")
    assert MonthClose.objects.get().rank_by == "games"
    assert {rank for _name, rank in ranks(as_viewer)} == {None}


def test_a_guest_who_is_new_to_a_reopened_month_is_a_guest_in_it(as_viewer, play):
    play()
    close_month(APRIL, None)
    reopen_month(APRIL, None, "a game was missed")
    guest = add_member("客", None, is_guest=True)
    play(names=("客", *NAMES[1:]))
    assert dict(ranks(as_viewer))["客"] is None
    close_month(APRIL, None)
    change_member(guest, None, is_guest=False)
    assert dict(ranks(as_viewer))["客"] is None


def test_merged_into_a_guest_a_ranked_member_keeps_their_rank(as_viewer, play, players):
    guest = add_member("客", None, is_guest=True)
    play()
    play(names=("客", *NAMES[1:]))
    close_month(APRIL, None)
    posted = ranks(as_viewer)
    reopen_month(APRIL, None, "one person")
    merge(players[0], guest, None)
    close_month(APRIL, None)
    assert dict(ranks(as_viewer))["客"] == 1
    reopen_month(APRIL, None, "two people")
    unmerge(players[0], None)
    assert ranks(as_viewer) == posted


def test_a_month_closed_before_the_upgrade_keeps_who_was_ranked(as_viewer, play, players):
    play()
    change_member(players[0], None, is_guest=True)
    close_month(APRIL, None)
    posted = ranks(as_viewer)
    MonthClose.objects.update(ranked=[])
    change_member(players[1], None, is_guest=True)
    migration = import_module("club.ledger.migrations.0005_ranked_in_a_month")
    migration.list_the_ranked(apps, SimpleNamespace(connection=connection))
    assert ranks(as_viewer) == posted


def test_viewers_see_what_moved_since_but_not_who_did_it_or_why(as_viewer, as_staff, staff, play):
    game = play()
    close_month(APRIL, None)
    reopen_month(APRIL, staff, "a secret reason")
    services.set_void(game.game_id, True, 1, staff, "a secret reason")
    seen = as_viewer.get(PAGE).text
    assert (f"Voided: game {game.game_id}" in seen, "−62.3" in seen) == (True, True)
    assert ("secret" in seen, " staff</span>" in seen) == (False, False)
    assert "a secret reason" in as_staff.get(PAGE).text
