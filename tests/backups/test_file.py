import errno
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from club.backups import file_format
from club.backups.snapshot import live_file, write_backup
from club.league.models import Checkpoint
from club.league.ratings import ratings_at_end
from club.ledger.selectors import Scope
from club.members.changes import change_settings, write_transaction
from club.table import totals
from scoring import Refusal
from tests.backups.contents import FIRST_VERSION, overwrite, query


def test_a_backup_is_one_file_that_says_what_it_holds(backup, data):
    label = file_format.check(backup)
    assert (label.club, label.games, label.owners) == ("つばめ麻雀クラブ", 1, ["owner"])
    assert str(label.last_day) == "2026-04-10"
    assert query(backup, "PRAGMA journal_mode") == [("delete",)]
    assert set(backup.parent.iterdir()) == {backup, data}


def test_it_holds_no_session(as_owner, tmp_path):
    write_backup(file := tmp_path / "backup")
    assert as_owner.session.session_key.encode() not in file.read_bytes()


def test_it_leaves_out_checkpoints_but_not_what_goes_with_the_sums_of_hands(play, tmp_path):
    play()
    ratings_at_end(Scope())
    totals.catch_up()
    write_backup(file := tmp_path / "backup")
    assert query(file, "SELECT subject FROM league_replay") == [("hands",)]
    assert (query(file, "SELECT * FROM league_checkpoint"), Checkpoint.objects.count()) == ([], 1)


def test_a_flipped_bit_anywhere_is_caught(tmp_path):
    file = shutil.copyfile(FIRST_VERSION, tmp_path / "flipped")
    content, dice = file.read_bytes(), random.Random(1)
    slot = content.index(query(file, "SELECT sha256 FROM jancho_backup")[0][0].encode())
    for at in [*range(110), *range(slot - 9, slot + 70), *dice.sample(range(len(content)), 200)]:
        overwrite(file, at, bytes([content[at] ^ 1 << dice.randrange(8)]))
        with pytest.raises(Refusal, match="flipped"):
            file_format.check(file)
        overwrite(file, at, content[at : at + 1])
    assert file_format.check(file).games == 5


def test_it_neither_waits_for_a_writer_nor_sees_its_work(club, tmp_path):
    def back_up():
        try:
            return write_backup(tmp_path / "backup")
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool, write_transaction():
        change_settings(None, name="not committed")
        assert pool.submit(back_up).result(timeout=20).club == "つばめ麻雀クラブ"


def test_a_failure_leaves_the_older_file_and_nothing_else(backup, data, monkeypatch):
    def fail(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = backup.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Refusal, match="is full"):
        write_backup(backup)
    assert backup.read_bytes() == before
    assert set(backup.parent.iterdir()) == {backup, data}


def test_it_replaces_no_folder_and_no_working_file(db, data, settings, tmp_path):
    if connection.vendor == "sqlite":
        settings.DATA_DIR = data = live_file().parent
    (tmp_path / "link").symlink_to(data / live_file().name)
    codes = {
        tmp_path: "not_a_file",
        tmp_path / "link": "in_use",
        data / f"{live_file().name}-wal": "in_use",
        data / "secret.key": "in_use",
        tmp_path / "no such folder" / "backup": "missing",
    }
    for target, code in codes.items():
        with pytest.raises(Refusal) as refused:
            write_backup(target)
        assert refused.value.code == code
