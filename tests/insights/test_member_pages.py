from datetime import date

import pytest

from club.ledger import services
from club.members.changes import change_settings
from tests.cast import NAMES
from tests.crowd import add_crowd
from tests.insights.reading import words


@pytest.fixture
def read(as_viewer, players):
    return lambda page: words(as_viewer.get(f"/standings/members/{players[0].pk}/{page}"))


def test_a_short_run_is_not_taken_for_skill(play, read):
    for _ in range(3):
        play()
    assert "too early to tell skill from luck" in read("detail/")
    for _ in range(2):
        play(names=NAMES[::-1])
    page = read("detail/")
    assert "Average +17.78 Even: 0.00" in page
    assert "between −57.91 and +93.47 . Luck alone could explain this." in page
    assert "between 1.00 and 4.00 . Luck alone" in page
    for _ in range(10):
        play()
    assert read("detail/").count("Better than even") == 2


def test_seats_leave_out_games_whose_seats_are_unknown(play, read):
    play()
    play(names=NAMES[::-1], day=date(2026, 5, 1))
    paper = play(None, stated_results=[90, 10, -40, -60], seats_known=False)
    page = read("detail/")
    assert "E 1 +62.30 1.00 100.0% N 1 −49.00 4.00 0.0% 1 game is left out" in page
    assert "May 2026 1 −49.0 4.00 0.0% April 2026 2 +152.3 1.00 100.0%" in page
    assert "Highest final points Fri 10 Apr 2026 42,300" in page
    assert "Best result in a game Fri 10 Apr 2026 +90.0" in page
    services.set_void(paper.game_id, True, 1, None)
    assert "left out, because" not in read("detail/")


def test_only_their_own_yakuman_are_listed(play, read):
    play(yakuman=[{"winner": "E", "name": "国士無双"}, {"winner": "S", "name": "大三元"}])
    page = read("detail/")
    assert ("国士無双 Tsumo" in page, "大三元" in page) == (True, False)


def test_head_to_head_counts_only_shared_games(play, read):
    play()
    play((35000, 35000, 20000, 10000), names=("鈴木", "佐藤", "髙橋", "伊藤"))
    play(names=("伊藤", *NAMES[1:]))
    play(names=("伊藤", "佐藤", "山本", "中村"))
    page = read("opponents/")
    assert "鈴木 2 1–0 1 level +54.2" in page
    assert "伊藤 2 1–1 +30.8" in page
    assert "田中 1 1–0 +111.3" in page


def test_of_many_opponents_those_met_most_are_listed_and_any_can_be_found(play, read, monkeypatch):
    monkeypatch.setattr("club.insights.opponents.SHOWN", 3)
    rare, stranger = add_crowd(2)
    play()
    play(names=(*NAMES[:3], rare.name))
    assert rare.name not in read("opponents/")
    assert f"{rare.name} 1 1–0" in read(f"opponents/?against={rare.pk}")
    assert f"No game with {stranger.name} yet" in read(f"opponents/?against={stranger.pk}")


@pytest.mark.parametrize("page", ["detail/", "opponents/?players=3"])
def test_no_games_is_an_empty_state(read, page):
    assert "No games yet" in read(page)


def test_the_main_page_links_to_them(play, players, as_viewer):
    change_settings(None, has_league=True)
    play()
    address = f"/standings/members/{players[0].pk}/"
    page = as_viewer.get(address).text
    assert all(f'"{address}{more}/?players=4"' in page for more in ("detail", "opponents"))
    assert as_viewer.get("/standings/members/999999/detail/").status_code == 404
