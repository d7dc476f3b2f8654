import errno
import os
import shutil
from datetime import UTC, datetime, timedelta
from queue import SimpleQueue

import pytest
from django.utils import timezone

from club.backups import automatic, file_format, retention, second_folder, status, storage
from club.backups.automatic import BETWEEN_BACKUPS, catch_up
from club.ledger import services, submissions
from club.ledger.rule_sets import default_rule_set
from club.table import services as table_services
from scoring import Game, Refusal
from tests.cast import POINTS

NOW = datetime(2026, 6, 30, 12, tzinfo=UTC)


def games_in(folder):
    return [file_format.check(backup.file).games for backup in storage.listed(folder)]


def set_clock(monkeypatch, moment):
    monkeypatch.setattr(timezone, "now", lambda: moment)


def test_an_empty_database_is_not_backed_up(db):
    assert catch_up() == status.Status()


def test_only_a_change_brings_a_backup_and_not_at_once_after_another(play, monkeypatch):
    set_clock(monkeypatch, NOW)
    catch_up(BETWEEN_BACKUPS)
    play()
    catch_up(BETWEEN_BACKUPS)
    assert games_in(storage.folder()) == [0]
    for minutes in (2, 2000):
        set_clock(monkeypatch, NOW + timedelta(minutes=minutes))
        catch_up(BETWEEN_BACKUPS)
        assert games_in(storage.folder()) == [1, 0]
    play()
    set_clock(monkeypatch, NOW - timedelta(days=900))
    catch_up(BETWEEN_BACKUPS)
    assert games_in(storage.folder()) == [2, 1, 0]


def test_a_game_sent_in_and_a_riichi_at_the_table_each_bring_a_backup(players):
    seats = table_services.TableSetup(1, default_rule_set(), [member.pk for member in players])
    card = table_services.start(seats, None)
    game = Game.parse({"points": POINTS})
    entry = services.GameEntry(players=seats.players, game=game, rules=seats.rule_set)
    names = {catch_up().newest}
    for write in (
        lambda: submissions.submit(entry),
        lambda: submissions.submit(entry),  # by a second player
        lambda: table_services.declare(card, card.turn, "E", riichi=True),
    ):
        write()
        names.add(catch_up().newest)
    assert len(names) == 4


def test_a_deleted_backup_is_made_again(club):
    (storage.folder() / catch_up().newest).unlink()
    catch_up(BETWEEN_BACKUPS)
    assert games_in(storage.folder()) == [0]


def test_a_process_leaves_the_work_to_one_that_is_at_it(club):
    with storage.lock():
        assert catch_up(wait=False) == status.Status()


def test_the_watch_looks_again_and_again(monkeypatch, db):
    gaps = SimpleQueue()
    monkeypatch.setattr(automatic, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(automatic, "catch_up", lambda gap=None, wait=True: gaps.put(gap))
    with automatic.while_serving():
        assert [gaps.get(timeout=20) for _ in range(3)] == [
            automatic.AT_ONCE,
            BETWEEN_BACKUPS,
            BETWEEN_BACKUPS,
        ]


def test_a_full_disk_is_reported_though_the_report_cant_be_written(club, monkeypatch):
    def fail(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        catch_up()
    assert "is full. Free some space" in status.load().first.failure
    catch_up(BETWEEN_BACKUPS)
    assert (status.load().first.failure, games_in(storage.folder())) == ("", [0])


def test_a_missing_stick_is_a_warning_until_it_is_back(play, stick, tmp_path):
    second_folder.choose(stick)
    catch_up()
    stick.rename(tmp_path / "in a pocket")
    stick.mkdir()  # The bare mount point, or another stick under the same letter.
    play()
    now = catch_up()
    assert (now.first.trouble, now.second.trouble[0]) == (None, "missing")
    stick.rmdir()  # It is still empty.
    (tmp_path / "in a pocket").rename(stick)
    assert catch_up().second.trouble is None
    assert games_in(second_folder.chosen()) == [1, 0]


def test_a_copy_that_differs_is_not_kept(club, stick, monkeypatch):
    second_folder.choose(stick)
    monkeypatch.setattr(shutil, "copyfile", lambda old, new: new.write_bytes(old.read_bytes()[:-9]))
    assert catch_up().second.trouble[0] == "failed"
    assert list(second_folder.chosen().iterdir()) == []


def test_no_migration_runs_without_its_backup(club):
    storage.folder().write_text("a file in the folder's place")
    with pytest.raises(Refusal, match="not upgraded"):
        automatic.back_up_before_migration()


def shelve(folder, moment, kind="auto"):
    (file := folder / f"jancho-{moment:%Y-%m-%d-%H%M%SZ}-{kind}.sqlite3").touch()
    return file


@pytest.mark.parametrize("years_later", [0, 50])
def test_thinning_keeps_hours_days_months_and_years(stick, monkeypatch, years_later):
    set_clock(monkeypatch, NOW + timedelta(days=365 * years_later))
    for hours in [*range(10), *range(24, 24 * 1500, 24)]:
        shelve(stick, NOW - timedelta(hours=hours))
    retention.prune(stick, sparing=shelve(stick, NOW))
    assert [f"{backup.at:%y-%m-%d %H}" for backup in storage.listed(stick)] == [
        *(f"26-06-30 {hour:02}" for hour in range(12, 6, -1)),
        *(f"26-06-{day} 12" for day in range(29, 16, -1)),
        *(f"26-{end} 12" for end in ("05-31", "04-30", "03-31", "02-28", "01-31")),
        *(f"25-{end} 12" for end in ("12-31", "11-30", "10-31", "09-30", "08-31", "07-31")),
        "24-12-31 12",
    ]


def test_thinning_spares_safety_copies_other_files_and_the_one_just_written(stick, monkeypatch):
    set_clock(monkeypatch, NOW)
    kept = {shelve(stick, NOW - timedelta(days=n), "before-restore") for n in range(0, 90, 10)}
    kept |= {shelve(stick, NOW - timedelta(days=n), "before-upgrade") for n in (100, 200, 300)}
    kept |= {shelve(stick, NOW - timedelta(hours=n)) for n in range(6)}
    kept |= {shelve(stick, NOW - timedelta(days=999), kind) for kind in ("mine", "auto (1)")}
    shelve(stick, NOW - timedelta(days=400), "before-upgrade")
    shelve(stick, NOW - timedelta(hours=7))
    just_written = shelve(stick, NOW - timedelta(hours=8))
    retention.prune(stick, sparing=just_written)
    assert set(stick.iterdir()) == kept | {just_written}
