"""Erasing names in one backup, which keeps its version, its log and its games."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from club.backups import file_format, tables
from club.backups.errors import BackupError
from club.backups.files import replacing
from club.backups.privacy import database
from club.backups.snapshot import structural_fault
from club.members.decisions import Decisions


def erase_in(backup: Path, erasures: Decisions, work_dir: Path) -> None:
    """The old file stays until the new one is whole and checked. `work_dir` is an empty folder.

    The erasing is done in a migrated copy, and only the cells that it changed are carried back.
    """
    new, before, after = (work_dir / name for name in ("new", "before", "after"))
    shutil.copyfile(backup, new)
    label = file_format.check(new, backup.name)
    with tables.opened(shutil.copyfile(new, before)) as copy:
        tables.migrate(copy)
    with tables.opened(shutil.copyfile(before, after)) as copy, tables.as_default(copy):
        database.apply(erasures)
    _carry_back(before, after, new)
    file_format.rewrite_label(
        new, label.model_copy(update={"erased": sorted({*label.erased, *erasures})})
    )
    if fault := structural_fault(new) or file_format.difference_from_label(new):
        raise BackupError("failed", str(backup.parent), fault)
    with replacing(backup) as partial:
        shutil.copyfile(new, partial)
        file_format.check(partial, backup.name)


def _carry_back(before: Path, after: Path, target: Path) -> None:
    """Copies changes and deletions to `target`, but no new rows: its log must not grow."""
    with closing(sqlite3.connect(target)) as file:
        file.row_factory = sqlite3.Row
        file.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        file.execute("ATTACH ? AS old", [str(before)])
        file.execute("ATTACH ? AS new", [str(after)])
        listing = "SELECT name FROM {}.sqlite_master WHERE type = 'table'"
        in_both = f"{listing.format('main')} INTERSECT {listing.format('old')}"
        with file:
            for (table,) in file.execute(in_both).fetchall():
                _carry_table_back(file, table)


def _carry_table_back(file: sqlite3.Connection, name: str) -> None:
    columns = file.execute("SELECT name, pk FROM pragma_table_info(?, 'main')", [name]).fetchall()
    key = next((column for column, is_key in columns if is_key), None)
    if key is None:  # SQLite's own tables, and the label.
        return
    table, where = _quoted(name), f"WHERE {_quoted(key)} = ?"
    for old in file.execute(
        f"SELECT * FROM old.{table} EXCEPT SELECT * FROM new.{table}"
    ).fetchall():
        new = file.execute(f"SELECT * FROM new.{table} {where}", [old[key]]).fetchone()
        if new is None:
            file.execute(f"DELETE FROM main.{table} {where}", [old[key]])
            continue
        changed = {column for column, value in dict(new).items() if value != old[column]}
        for column in changed & {column for column, _is_key in columns}:
            setting = f"UPDATE main.{table} SET {_quoted(column)} = ? {where}"
            file.execute(setting, [new[column], old[key]])


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
