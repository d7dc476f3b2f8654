"""Writing a backup: the data as it stood at one moment, with no writer held up."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from django.apps.registry import Apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext_noop

from club.backups import file_format, tables
from club.backups.errors import BackupError, as_backup_error
from club.backups.files import replacing
from club.backups.ordering import UNLOGGED
from club.base.database import read_snapshot, refuse_newer_database
from scoring import Refusal

_LOG = "members_change"
_LAST_CHANGE = f"SELECT id, at FROM {_LOG} ORDER BY id DESC LIMIT 1"


def write_backup(target: Path) -> file_format.Label:
    with as_backup_error(target.absolute().parent):
        _check_target(target)
        with replacing(target.resolve()) as partial:
            copy_pages(partial) if connection.vendor == "sqlite" else _copy_rows(partial)
            if fault := structural_fault(partial):
                raise BackupError("corrupt", detail=fault)
            return file_format.add_label(partial)


def last_change() -> str:
    """The log's last line. Empty for a database that holds nothing yet."""
    if connection.vendor == "sqlite":
        with live_sqlite() as live:
            has_log = live.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_LOG]).fetchall()
            return "".join(map(str, live.execute(_LAST_CHANGE) if has_log else []))
    if _LOG not in connection.introspection.table_names():
        return ""
    with connection.cursor() as cursor:
        cursor.execute(_LAST_CHANGE)
        return "".join(map(str, cursor.fetchall()))


def last_write() -> str:
    """A string that changes with any write or restore. It needs a migrated database."""
    if not (change := last_change()):
        return ""
    figures = ", ".join(f"(SELECT {figure} FROM {table})" for table, figure in UNLOGGED.items())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {figures}")
        return f"{change} {cursor.fetchone()}"


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def live_sqlite() -> closing[sqlite3.Connection]:
    """A connection of its own: Django's can't open a damaged file or read during a restore."""
    timeout = connection.settings_dict["OPTIONS"]["timeout"]
    live = sqlite3.connect(live_file(), timeout=timeout)
    live.execute("PRAGMA fullfsync = ON")
    return closing(live)


def copy_pages(target: Path) -> None:
    with live_sqlite() as live, closing(sqlite3.connect(target)) as copy:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = OFF")  # The copy has taken on the WAL mode.


def structural_fault(file: Path, *, thorough: bool = True) -> str:
    """SQLite's first complaint about the file, or "". `thorough` also checks the indexes."""
    # Read-only, so that closing doesn't move the WAL into a damaged file.
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as database:
        [(verdict,)] = database.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)")
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


def _copy_rows(target: Path) -> None:
    """Copies PostgreSQL to an SQLite file with the same migrations, which may not be all."""
    with read_snapshot():
        loader = MigrationLoader(connection)
        refuse_newer_database(loader)
        content, models = _empty_file(frozenset(loader.applied_migrations))
        target.write_bytes(content)
        with tables.opened(target) as copy:
            copy.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
            tables.replace_rows(models, copy)
            copy.commit()


@cache
def _empty_file(migrations: frozenset[tuple[str, str]]) -> tuple[bytes, Apps]:
    """An SQLite file with no rows. Cached: making it takes longer than copying a small club."""
    with tables.opened(Path(":memory:")) as empty:
        models = tables.create(empty, migrations)
        return empty.connection.serialize(), models


def _check_target(target: Path) -> None:
    if target.exists() and not target.is_file():
        sentence = gettext_noop("“%(file)s” is a folder or a device. Give the name of a file.")
        raise Refusal("not_a_file", sentence, file=target)
    if _is_in_use(target.resolve()):
        sentence = gettext_noop("“%(file)s” is one of Jancho's working files. Give another name.")
        raise Refusal("in_use", sentence, file=target)


def _is_in_use(file: Path) -> bool:
    # By the folder's identity and without case, as Windows and macOS compare names.
    if not file.parent.samefile(settings.DATA_DIR):
        return False
    name = file.name.lower()
    return name.startswith(live_file().name) or name.endswith((".key", ".lock", ".json"))
