from club.base.dates import Month
from club.ledger import door
from club.ledger.closing import close_month, reopen_month
from club.members.journal import change_settings
from club.members.roster import change_member

APRIL = Month(2026, 4)
PAGE = "/standings/?month=2026-04"


def ranks(client):
    rows = [row["standing"] for row in client.get(PAGE).context["table"].data]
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
    assert {rank for _name, rank in ranks(as_viewer)} == {None}


def test_viewers_see_what_moved_since_but_not_who_did_it_or_why(as_viewer, as_staff, staff, play):
    game = play()
    close_month(APRIL, None)
    reopen_month(APRIL, staff, "a secret reason")
    door.set_void(game.game_id, True, 1, staff, "a secret reason")
    seen = as_viewer.get(PAGE).text
    assert (f"Voided: game {game.game_id}" in seen, "−62.3" in seen) == (True, True)
    assert ("secret" in seen, " staff</span>" in seen) == (False, False)
    assert "a secret reason" in as_staff.get(PAGE).text
