"""The order of backups, and those that no thinning takes."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from club.backups import choices, clock, retention, second_folder, storage
from club.backups.automatic import catch_up
from club.backups.restoring import restore
from club.ledger import services
from club.members.changes import change_settings
from tests.backups.contents import FIRST_VERSION

NOW = datetime(2026, 6, 30, 12, tzinfo=UTC)
YEAR = timedelta(days=365)


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    def set_clock(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_clock(NOW)
    monkeypatch.setattr(retention, "NEWEST_KEPT", 1)
    return set_clock


def back_up():
    return storage.folder() / catch_up().newest


def carry_on():
    """Enough backups to thin away any earlier one of the same hour."""
    for minimum in (7, 8, 9):
        change_settings(None, min_games=minimum)
        back_up()


def games_listed():
    return [choice.label.games for choice in choices.restorable()]


def test_a_renamed_backup_heads_the_list_only_if_it_is_the_newest(play):
    play()
    back_up().rename(storage.folder() / "kept for good")
    shutil.copyfile(FIRST_VERSION, storage.folder() / "another club")
    play()
    back_up()
    assert games_listed() == [2, 1, 5]
    play()
    storage.add(storage.Kind.RESTORE).rename(storage.folder() / "from the other PC")
    assert games_listed() == [3, 2, 1, 5]


def test_another_clubs_backups_are_kept_and_listed_after_ours(club, stick):
    second_folder.choose(stick)
    back_up()
    name = "jancho-2026-06-30-115900Z-auto.sqlite3"
    names = (name, name.replace("5900", "5800"))
    places = (storage.folder(), second_folder.chosen())
    theirs = [shutil.copyfile(FIRST_VERSION, place / each) for place in places for each in names]
    carry_on()
    assert all(file.exists() for file in theirs)
    assert games_listed() == [0, 5, 5]
    assert [each.is_of_another_club for each in choices.restorable()] == [False, True, True]


def test_the_last_backup_before_a_restore_took_games_away_is_kept(play, tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "SAFETY_COPIES_KEPT", 0)
    monkeypatch.setattr(retention, "SAFETY_COPIES_LAST", -YEAR)
    old = shutil.copy(back_up(), tmp_path)
    play()
    restore(tmp_path / old)
    back_up()
    assert games_listed() == [0, 1]
    for _game in range(2):
        play()
        carry_on()
    assert games_listed() == [2, 0, 1]


def test_the_last_backup_before_voiding_is_kept_until_the_count_is_made_up(play):
    revision = play()
    before = back_up()
    services.set_void(revision.game_id, True, revision.number, None)
    carry_on()
    assert before.exists()
    play()
    carry_on()
    assert games_listed() == [1]


def test_each_restore_comes_after_all_that_went_before(play, tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "NEWEST_KEPT", 9)
    old = tmp_path / shutil.copy(back_up(), tmp_path)
    for games in (2, 1):
        for _game in range(games):
            play()
        restore(old)
    back_up()
    assert games_listed() == [0, 1, 2, 0]


def test_a_backup_from_a_clock_that_ran_ahead_is_not_the_newest(play, set_clock):
    set_clock(NOW + YEAR)
    play()
    back_up()
    set_clock(NOW)
    play()
    back_up()
    listed = [(each.label.games, each.is_misdated) for each in choices.restorable()]
    assert listed == [(2, False), (1, True)]


def test_a_jump_of_the_clock_thins_nothing_away(play, set_clock):
    real = []
    for years_ago in (2, 1, 0):
        set_clock(NOW - years_ago * YEAR)
        play(day=timezone.now().date())
        real.append(back_up())
    clock.trust()
    for moment in (NOW + YEAR, NOW - 20 * YEAR, NOW + timedelta(hours=1)):
        set_clock(moment)
        carry_on()
        assert all(file.exists() for file in real)
