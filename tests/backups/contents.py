"""Looking into backups and databases, and spoiling them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.apps import apps

from club.backups import file_format

# A made-up club, written under the first migrations. Never make this file again: add another.
FIRST_VERSION = Path(__file__).with_name("first-version.sqlite3")
# The sample club, with seasons, teams, a draw, hands, ratings and a token.
WITH_EXTRAS = FIRST_VERSION.with_name("with-extras.sqlite3")
# A working database and its backup, with the figures that the first release gave for them.
FIRST_RELEASE = FIRST_VERSION.with_name("first-release")


def everything():
    """All rows, but for the two things that a restore changes on purpose."""
    ours = [m for m in apps.get_models() if m.__module__.startswith("club.")]
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in ours}
    rows["Club"][0].pop("epoch")
    rows["Change"] = [row for row in rows["Change"] if row["code"] != "backup.restored"]
    return rows


def query(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def as_if_backed_up_after(file, sql):
    query(file, sql)
    file_format.add_label(file)


def overwrite(file, at, content):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(content)


def spoil_table(file, table):
    query(file, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = query(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    overwrite(file, (page - 1) * 4096, b"\xff" * 4096)
