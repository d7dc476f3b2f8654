"""A backup of PostgreSQL is made of tables that were created at once, and not migrated."""

import shutil
from pathlib import Path

import pytest

from club.backups import tables
from tests.backups.contents import query

RELEASED = Path(__file__).parent / "first-release" / "jancho.sqlite3"
MIGRATIONS = "SELECT app, name FROM django_migrations"


def schema(file):
    """Each table's columns, keys and checks in any order, and the indexes without their names."""
    described = {}
    for kind, table, sql in query(file, "SELECT type, tbl_name, sql FROM sqlite_master"):
        if sql:
            parts = sql.partition("(")[2].removesuffix(")")
            found = parts.split(", ") if kind == "table" else [(sql.split('"')[0], parts)]
            described.setdefault(table, set()).update(found)
    return described


@pytest.mark.parametrize("version", ["released", "newest"])
def test_created_tables_are_the_same_as_migrated_ones(
    version, migrated_folder, tmp_path, django_db_blocker
):
    source = RELEASED if version == "released" else migrated_folder / "jancho.sqlite3"
    migrated, created = shutil.copyfile(source, tmp_path / "migrated"), tmp_path / "created"
    with django_db_blocker.unblock(), tables.opened(created) as database:
        tables.create(database, query(migrated, MIGRATIONS))
    assert sorted(query(created, MIGRATIONS)) == sorted(query(migrated, MIGRATIONS))
    assert schema(created) == schema(migrated)
