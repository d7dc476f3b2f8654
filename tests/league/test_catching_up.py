"""No page waits for a long replay."""

from datetime import date
from functools import partial
from threading import Event

import pytest

from club.league import checkpoints
from club.league.awards import titles
from club.league.catching_up import background
from club.league.ratings import Ratings, ratings_at_end
from club.ledger.selectors import Scope
from club.members.changes import change_settings
from club.members.models import Club
from club.publishing.site.pages import Address
from club.publishing.site.rendering import render_page
from scoring import Refusal

BEHIND = "are being worked out again"
ALL_TIME = "/standings/?period=all"


def let_replays_end():
    for thread in list(background.threads.values()):
        thread.join()


@pytest.fixture(autouse=True)
def _long_history(transactional_db, play, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_GAMES_IN_A_REQUEST", 2)
    change_settings(None, has_rating=True)
    for month in (3, 4, 5):
        play(day=date(2026, month, 10))
    yield
    let_replays_end()


def test_open_standings_say_that_they_are_behind_and_then_mend(as_viewer, monkeypatch):
    may_go_on, add = Event(), Ratings.add
    monkeypatch.setattr(Ratings, "add", lambda *game: may_go_on.wait(30) and add(*game))
    page = as_viewer.get(ALL_TIME)
    poll = {"Jancho-Stamp": page.context["stamp"]}
    assert BEHIND in page.text
    assert BEHIND in as_viewer.get(ALL_TIME, headers=poll).text
    assert BEHIND in as_viewer.get(f"{ALL_TIME}&sort=rating").text
    may_go_on.set()
    let_replays_end()
    card = as_viewer.get(ALL_TIME, headers=poll)
    assert BEHIND not in card.text
    assert str(max(each.shown for each in ratings_at_end(Scope()).values())) in card.text
    poll = {"Jancho-Stamp": card.context["stamp"]}
    assert as_viewer.get(ALL_TIME, headers=poll).status_code == 204


def test_each_page_says_so_unless_its_own_days_are_few(as_viewer, players):
    change_settings(None, has_rating=False, has_grades=True)
    for address in ("/grades/", f"/standings/members/{players[0].pk}/", "/standings/records/"):
        Club.objects.update(epoch=Club().epoch)
        assert BEHIND in as_viewer.get(address).text, address
        let_replays_end()
        assert BEHIND not in as_viewer.get(address).text, address
    Club.objects.update(epoch=Club().epoch)
    march = as_viewer.get("/standings/?month=2026-03").text
    assert (BEHIND in march, ">9 kyu<" in march) == (False, True)


def test_a_members_page_does_not_wait_for_many_titles(as_viewer, play, players, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_GAMES_IN_A_REQUEST", 100)
    monkeypatch.setattr(titles, "MOST_TOTALS_IN_A_REQUEST", 3)
    play(day=date(2025, 4, 10))
    read = partial(as_viewer.get, f"/standings/members/{players[0].pk}/")
    first = read().text
    assert (first.count(BEHIND), "Titles won" in first) == (1, False)
    read(headers={"Accept-Language": "ja"})
    let_replays_end()
    assert (BEHIND in read().text, "Champion" in read().text) == (False, True)
    assert "優勝" in read(headers={"Accept-Language": "ja"}).text


def test_a_published_page_waits():
    page = render_page(Address.of("league:standings", period="all"), Club.load())
    assert (BEHIND in page, background.threads) == (False, {})


def test_a_page_waits_where_checkpoints_cannot_be_stored(as_viewer, monkeypatch):
    def disk_is_full():
        raise Refusal("not_saved", "The disk is full.")

    monkeypatch.setattr(checkpoints, "write_transaction", disk_is_full)
    as_viewer.get(ALL_TIME)
    let_replays_end()
    assert BEHIND not in as_viewer.get(ALL_TIME).text
