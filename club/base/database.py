"""Creating and migrating the database before a command uses it."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.dispatch import Signal
from django.utils.translation import gettext_noop
from filelock import FileLock

from club.base.data_folder import make_data_folder
from scoring import Refusal

# Sent under the schema lock. A receiver that raises leaves the database as it was.
before_migration = Signal()
# Sent once in each process, when the tables are as the models describe them.
database_ready = Signal()


class AtomicMigrationExecutor(MigrationExecutor):
    """Commits a migration together with the record of it.

    Django records one that makes an index only after its commit. A kill in between would leave a
    database that can never be migrated.
    """

    def apply_migration(self, *args: Any, **options: Any) -> Any:
        # SQLite can't turn its foreign key checks off inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            return super().apply_migration(*args, **options)


@cache
def prepare_database() -> None:
    make_data_folder()
    with schema_lock():
        executor = AtomicMigrationExecutor(connection)
        refuse_newer_database(executor.loader)
        newest = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(newest):
            before_migration.send(None)
            executor.migrate(newest)
    database_ready.send(None)


def is_prepared() -> bool:
    return prepare_database.cache_info().currsize > 0


def refuse_newer_database(loader: MigrationLoader) -> None:
    if set(loader.applied_migrations) - set(loader.graph.nodes):
        sentence = gettext_noop(
            "This database was last used by a newer version of Jancho. Update Jancho to open it."
        )
        raise Refusal("newer_database", sentence)


def sqlite_code(error: BaseException) -> int:
    """Returns SQLite's primary result code, even of a wrapped error, or 0 for other errors."""
    code: int = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
    return code & 0xFF


def is_corruption(error: BaseException) -> bool:
    return sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def read_only_address(file: Path) -> str:
    """Returns an immutable URI, so that SQLite neither writes nor looks for side files."""
    return f"file:{quote(os.fsencode(file.absolute()), safe='')}?mode=ro&immutable=1"


def read_only_sqlite(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_address(file), uri=True))


def schema_lock() -> AbstractContextManager[None]:
    """Processes that migrate one database at the same moment crash, so they take turns."""
    return named_lock("schema")


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """A lock across all threads and processes that use this database. It blocks no write."""
    number = zlib.crc32(name.encode())
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / f"{name}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [number])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [number])


_is_in_snapshot = ContextVar("is_in_snapshot", default=False)


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Reads inside see the data as it stood at one moment, and hold up no writer."""
    if connection.in_atomic_block or _is_in_snapshot.get():
        yield
        return
    # Not `atomic`, which on SQLite is set to take the write lock.
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        token = _is_in_snapshot.set(True)
        try:
            yield
        finally:
            _is_in_snapshot.reset(token)
            cursor.execute("ROLLBACK")
