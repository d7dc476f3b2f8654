import sys

import pytest
from django.db import connection

from tests.backups.contents import FIRST_VERSION
from tests.durability.installation import ask, game_line


def open_to_others(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock")
    return {file.name for file in files if file.stat().st_mode & 0o077}


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's modes")
def test_jancho_keeps_its_files_private_in_a_folder_that_is_not(on_sqlite):
    data = on_sqlite.data
    (data / "backups").mkdir(parents=True)
    theirs = {"notes.txt", "photos.zip"}
    for name in ("notes.txt", "backups/photos.zip"):
        (data / name).touch()
        (data / name).chmod(0o644)
    data.chmod(0o755)
    assert on_sqlite.run("restore", FIRST_VERSION).returncode == 0
    assert open_to_others(data) == theirs

    with on_sqlite.serving(), on_sqlite.recorders() as [recorder]:
        ask(recorder, game_line("a"))
        assert (data / "jancho.sqlite3-wal").exists()
        assert open_to_others(data) == theirs
        for pattern in ("jancho.sqlite3*", "secret.key", "backups/jancho-*"):
            for file in data.glob(pattern):
                file.chmod(0o644)
        on_sqlite.run("standings")
        assert open_to_others(data) == theirs
    assert data.stat().st_mode & 0o777 == 0o755


def test_sqlite_is_told_to_flush_the_drives_cache(on_sqlite, db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
