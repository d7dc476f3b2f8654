"""Whose game it is."""

from django.test import Client

from club.ledger import submissions
from club.ledger.models import Submission
from club.table import phones
from club.table.models import Scorecard
from tests.table.phone import ENGLISH, NOTEN, SHORT_GAME, ron, words

ACTIONS = ("riichi:S", "undo", "stop", "abandon", "resume", "confirm", "preview")


def stored():
    return list(Scorecard.objects.values())


def test_another_phone_with_the_link_only_watches(linked, stranger):
    linked.start(hands=[NOTEN])
    seats = {"do": "save", "table": 2, "player": linked.card.players}
    seats["seen"], hand = linked.seats_seen(), linked.fill(ron("S", "E"))[1]
    before = stored()
    pages = [stranger.press(action, chipsE="1") for action in ACTIONS]
    pages += [stranger.post("hand/", hand), stranger.post("hand/1/", hand)]
    pages += [stranger.send_seats(seats), stranger.get("code/"), stranger.get("join/guess/")]
    assert stored() == before
    for page in pages:
        assert "You are watching." in words(page)
        assert "25,000" in words(page)
        assert phones.code_of(linked.card) not in page.text
    assert not any(
        part in pages[0].text for part in ("/hand/", "/seats/", "/code/", 'value="undo"')
    )


def test_starting_the_same_game_again_gains_nothing(linked, stranger):
    linked.start()
    stranger.start()
    stranger.press("riichi:S")
    assert (Scorecard.objects.count(), linked.card.so_far) == (1, {})


def test_a_phone_whose_start_got_no_answer_still_has_its_game(linked):
    cookie = linked.client.get(f"{linked.home}new/").cookies["jancho_table_phone"]
    assert not cookie["secure"]  # The room has plain HTTP.
    assert "jancho_table_phone" not in linked.start().cookies
    linked.press("riichi:S")
    assert linked.card.so_far == {"riichi": ["S"]}


def test_the_code_opens_one_game_to_a_phone_and_staff_need_none(counter, linked, stranger):
    linked.start()
    assert "You are watching." not in words(stranger.scan(linked))
    stranger.press("riichi:S")
    counter.press("riichi:W")
    assert linked.card.so_far == {"riichi": ["S", "W"]}
    earlier_code = phones.code_of(linked.card)
    counter.start(table=2)
    assert "You are watching." in words(stranger.get(f"join/{earlier_code}/"))
    assert 'data-link="http://192.168.1.20' in counter.get("code/").text
    assert "You are watching." not in words(stranger.scan(counter))


def test_a_game_from_before_phones_were_known_goes_to_the_first_that_changes_it(linked, stranger):
    linked.start()
    Scorecard.objects.update(phones=None)
    linked.client = Client()
    assert phones.code_of(linked.card) not in stranger.get("code/").text
    linked.press("riichi:S")
    stranger.press("riichi:W")
    assert linked.card.so_far == {"riichi": ["S"]}


def test_what_players_do_is_credited_to_them(linked, as_owner, staff):
    linked.record(SHORT_GAME)
    submissions.decide(Submission.objects.get().pk, True, staff)
    log = words(as_owner.get("/log/", headers=ENGLISH))
    assert "by players" in log.partition("Started scoring a game at table 1.")[2][:20]
    assert "by a command" in log.partition("Made a new entry link for players.")[2][:20]
    page = as_owner.get(f"/games/{linked.card.revision.game_id}/", headers=ENGLISH)
    assert f"sent in by players, approved by {staff.username}" in words(page)
