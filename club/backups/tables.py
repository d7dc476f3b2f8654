"""Running the project's code on an SQLite file, and carrying rows between the two databases."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.utils import ConnectionHandler

from club.base.database import read_only_address

_BATCH = 2000
# Sessions end with a restore. Permissions and content types are Django's own, and unused.
_LEFT_OUT = ("sessions", "auth", "contenttypes")
_SAME_ON_BOTH = (models.IntegerField, models.CharField, models.TextField)
_is_redirected = ContextVar("is_redirected", default=False)


@contextmanager
def opened(file: Path | str) -> Iterator[Database]:
    """A Django connection to a private copy. It never flushes: a failed copy is discarded."""
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    try:
        yield database
    finally:
        database.close()


def opened_to_read(file: Path) -> AbstractContextManager[Database]:
    return opened(read_only_address(file))


@contextmanager
def as_default(database: Database) -> Iterator[None]:
    """Every query of this thread, and of no other, goes to `database`."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = database
    token = _is_redirected.set(True)
    try:
        yield
    finally:
        _is_redirected.reset(token)
        connections[DEFAULT_DB_ALIAS] = usual


def is_redirected() -> bool:
    return _is_redirected.get()


def migrate(database: Database, only: Iterable[tuple[str, str]] | None = None) -> ProjectState:
    """Applies all that is missing, or `only` these migrations. Returns the resulting state."""
    with as_default(database):
        executor = MigrationExecutor(database)
        newest = executor.loader.graph.leaf_nodes()
        wanted = set(executor.loader.graph.nodes if only is None else only)
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(newest)
            if (migration.app_label, migration.name) in wanted
        ]
        return executor.migrate(newest, plan)


def create(database: Database, migrations: Collection[tuple[str, str]]) -> Apps:
    """Gives an empty database the tables that these migrations end in, without applying each."""
    apps: Apps = MigrationLoader(None).graph.make_state(sorted(migrations)).apps
    with as_default(database):
        with database.schema_editor() as editor:
            for model in filter(_has_table, apps.get_models()):
                editor.create_model(model)
        recorder = MigrationRecorder(database)
        for app, name in sorted(migrations):
            recorder.record_applied(app, name)
    return apps


def _has_table(model: type[models.Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def replace_rows(apps: Apps, target: Database) -> None:
    """Replaces the target's rows with this thread's. Needs a transaction, for foreign keys."""
    for model in filter(_has_table, apps.get_models(include_auto_created=True)):
        with target.cursor() as cursor:
            cursor.execute(f"DELETE FROM {target.ops.quote_name(model._meta.db_table)}")
        if model._meta.app_label not in _LEFT_OUT:
            _insert(model, target)


def restart_sequences(database: Database) -> None:
    """Resets the id sequences with ALTER SEQUENCE, as a rollback would not undo setval()."""
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        for table in database.introspection.django_table_names(only_existing=True):
            for sequence in database.introspection.get_sequences(cursor, table):
                cursor.execute(f"SELECT max({quote(sequence['column'])}) FROM {quote(table)}")
                following = (cursor.fetchone()[0] or 0) + 1
                cursor.execute(f"ALTER SEQUENCE {quote(sequence['name'])} RESTART {following}")


def _insert(model: type[models.Model], target: Database) -> None:
    fields = [field for field in model._meta.local_fields if not field.generated]
    columns = ", ".join(target.ops.quote_name(str(field.column)) for field in fields)
    into = f"{target.ops.quote_name(model._meta.db_table)} ({columns})"
    rows = _rows(model, fields, target)
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(
                f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", batch
            )


def _rows(
    model: type[models.Model], fields: Sequence["models.Field[Any, Any]"], target: Database
) -> Iterator[list[Any]]:
    differing = [pair for pair in enumerate(fields) if not isinstance(pair[1], _SAME_ON_BOTH)]
    stored = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for row in map(list, stored.iterator(_BATCH)):
        for index, field in differing:
            row[index] = field.get_db_prep_save(row[index], target)
        yield row
