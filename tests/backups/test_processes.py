"""The commands as real processes, each with a data folder and a database of its own."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event

import dj_database_url
import pytest
from django.db import connection
from django.db.utils import ConnectionHandler

from club.backups import file_format, storage, tables
from club.backups.restoring import restore
from club.backups.snapshot import write_backup
from club.ledger import verify
from club.ledger.models import Game
from club.members.changes import change_settings
from tests.backups.contents import FIRST_VERSION, everything, overwrite, query, spoil_table
from tests.cast import NAMES
from tests.durability.installation import Installation, ask, game_line
from tests.server.running import Visitor


def succeed(installation, *arguments):
    done = installation.run(*map(str, arguments))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def shelved(installation):
    backups = storage.listed(installation.data / "backups")
    return [(backup.kind, file_format.check(backup.file).games) for backup in backups]


def test_a_backup_taken_during_writes_restores_and_verifies(play, tmp_path):
    started, stop = Event(), Event()

    def keep_playing():
        try:
            for number in count():
                play(key=str(number))
                started.set()
                if stop.is_set():
                    return number + 1
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(keep_playing)
        started.wait(20)
        try:
            labels = [write_backup(tmp_path / "backup")]
            while labels[-1].games < labels[0].games + 5 and not playing.done():
                labels.append(write_backup(tmp_path / "backup"))
        finally:
            stop.set()
    assert labels[0].games < labels[-1].games <= playing.result()
    assert not restore(tmp_path / "backup").was_rebuilt
    assert set(Game.objects.values_list("key", flat=True)) == set(map(str, range(labels[-1].games)))
    assert list(verify.faults()) == []


@pytest.mark.migrated
def test_a_running_server_follows_a_restore_and_backs_up_when_it_stops(jancho):
    with jancho.serving() as server:
        assert "Not set up yet" in Visitor().get(server.url)
        assert "Games: 5." in succeed(jancho, "restore", FIRST_VERSION)
        assert "かもめ麻雀会" in Visitor().get(server.url)
    assert shelved(jancho) == [("auto", 5)]


@pytest.mark.migrated
def test_a_servers_figures_follow_other_processes_and_a_log_that_uses_its_ids_again(jancho, backup):
    def play(*tops):
        for top in tops:
            assert "error" not in ask(recorder, game_line(top, [top, *NAMES[1:]], "2025-04-10"))

    def seen():
        pages = ("standings/?period=all", "standings/?year=2025&sort=-rating", "standings/records/")
        texts = [Visitor().get(server.url + page) for page in pages]
        return [{name for name in ("甲", "乙", "丙", "丁") if name in text} for text in texts]

    change_settings(None, has_league=True, has_rating=True)
    write_backup(backup)
    succeed(jancho, "restore", backup)
    with jancho.serving() as server, jancho.recorders() as [recorder]:
        play("甲")
        assert seen() == [{"甲"}] * 3
        play("乙")
        assert seen() == [{"甲", "乙"}] * 3
        succeed(jancho, "restore", backup)
        play("丙", "丁")
        assert seen() == [{"丙", "丁"}] * 3


@pytest.mark.migrated
def test_record_alone_is_backed_up_even_if_a_line_was_refused(jancho):
    assert jancho.run("record", stdin=game_line("a") + "nonsense\n").returncode == 1
    assert shelved(jancho) == [("auto", 1)]
    assert list(jancho.data.glob("*-wal")) == []


def test_an_old_database_is_backed_up_as_it_is_before_it_is_migrated(db, jancho, tmp_path):
    migrations = "SELECT app, name FROM django_migrations"
    old = shutil.copyfile(FIRST_VERSION, tmp_path / "old")
    file_format.remove_label(old)
    if jancho.url:
        install_on_postgres(old, jancho.url, query(old, migrations))
    else:
        jancho.data.mkdir()
        shutil.copyfile(old, jancho.data / "jancho.sqlite3")
    succeed(jancho, "standings")
    assert shelved(jancho) == [("before-upgrade", 5)]
    [backup] = storage.listed(jancho.data / "backups")
    assert set(query(backup.file, migrations)) == set(query(old, migrations))
    assert set(jancho.rows(migrations)) > set(query(old, migrations))


def install_on_postgres(file, url, migrations):
    live = ConnectionHandler({"default": dj_database_url.parse(url)})["default"]
    with closing(live), tables.opened(file) as old:
        models = tables.migrate(live, only=migrations).apps
        live.set_autocommit(False)
        with tables.as_default(old):
            tables.replace_rows(models, live)
        live.commit()


def test_a_backup_goes_from_postgres_to_sqlite_and_back(postgres_admin, play, tmp_path):
    restore(FIRST_VERSION)
    play(note="from PostgreSQL")
    before = everything()
    write_backup(tmp_path / "there")
    sqlite = Installation(tmp_path / "sqlite")
    assert "totals were wrong" not in succeed(sqlite, "restore", tmp_path / "there")
    succeed(sqlite, "backup", tmp_path / "back")
    play()
    assert not restore(tmp_path / "back").was_rebuilt
    assert everything() == before


@pytest.mark.parametrize(
    ("part", "remedy"), [("header", "jancho restore FILE"), ("table", "start it again")]
)
def test_a_damaged_database_is_kept_aside(on_sqlite, backup, part, remedy):
    on_sqlite.data.mkdir()
    live = shutil.copyfile(backup, on_sqlite.data / "jancho.sqlite3")
    if part == "header":
        overwrite(live, 0, b"\xff" * 4096)
    else:
        spoil_table(live, "ledger_result")
    assert remedy in on_sqlite.run("backup", str(backup)).stderr
    assert "is damaged. It is kept as" in succeed(on_sqlite, "restore", backup)
    [aside] = on_sqlite.data.glob("damaged-*.sqlite3")
    assert b"\xff" * 4096 in aside.read_bytes()
    assert on_sqlite.rows("PRAGMA integrity_check") == [("ok",)]
    assert on_sqlite.rows("SELECT count(*) FROM ledger_result") == [(4,)]


def test_a_newer_database_is_left_alone_but_can_be_restored_over(on_sqlite, backup):
    on_sqlite.data.mkdir()
    live = shutil.copyfile(backup, on_sqlite.data / "jancho.sqlite3")
    query(live, "INSERT INTO django_migrations VALUES (999, 'ledger', '9999_later', '2099-01-01')")
    assert "newer version of Jancho" in on_sqlite.run("verify").stderr
    assert "before-restore" in succeed(on_sqlite, "restore", backup)
    assert on_sqlite.rows("SELECT * FROM django_migrations WHERE id = 999") == []
