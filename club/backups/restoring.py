"""Putting a backup in place of the club's data: all of it, or nothing."""

import shutil
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, connections
from django.utils.translation import gettext_noop

from club.backups import damage, file_format, member_numbers, storage, tables, verify
from club.backups.errors import BackupError, as_backup_error
from club.backups.files import replacing, scratch_file
from club.backups.privacy import database, keeping
from club.backups.snapshot import copy_pages, last_change, live_sqlite
from club.base.data_folder import make_data_folder
from club.base.database import is_corruption, prepare_database, schema_lock
from club.ledger.privacy import ERASED
from club.members.accounts import active_owners
from club.members.changes import log_change, write_transaction
from club.members.decisions import Decisions
from club.members.identity import club_id_of
from club.members.models import Account
from club.members.privacy import count_missing_accounts
from club.members.roster import RESTORED
from scoring import Refusal


class Kept(NamedTuple):
    """The file that holds the data which the restore replaced."""

    file: Path
    is_damaged: bool = False


class Access(NamedTuple):
    """How the restored club differs from its backup."""

    is_todays: bool  # False for a club that this PC knew nothing of
    kept: set[str]  # kinds of decision
    owners: list[str]
    lost_accounts: int  # newer than the backup, and no longer known by name


class Restored(NamedTuple):
    label: file_format.Label
    was_rebuilt: bool
    kept: Kept | None
    access: Access


def restore(file: Path, by: Account | None = None, name: str = "") -> Restored:
    """Checks a backup and makes it the club's data. `name` is the file's name in errors."""
    name = name or file.name
    file_format.read_label(file, name)
    with as_backup_error(settings.DATA_DIR), scratch_file() as staged:
        shutil.copyfile(file, staged)
        label = file_format.check(staged, name)
        was_rebuilt, access = _make_ready(staged, name, by)
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgres
        kept = replace(staged)
    if kept:
        keeping.note_backup(kept.file)  # It has what was decided while the copy was made ready.
    keeping.reconcile()
    return Restored(label, was_rebuilt, kept, access)


def _make_ready(staged: Path, name: str, by: Account | None) -> tuple[bool, Access]:
    """Migrates, verifies and updates the copy, so that it can go live in one step."""
    identity = club_id_of(staged)
    is_known, decisions = keeping.is_known(identity), keeping.current_decisions(identity)
    file_format.remove_label(staged)
    with tables.opened(staged) as copy, tables.as_default(copy):
        try:
            copy.check_constraints()
            tables.migrate(copy)
        except IntegrityError as error:
            raise _damaged(name, str(error)) from error
        was_rebuilt = _audit(name)
        with write_transaction() as club:
            club.epoch = uuid.uuid4()
            club.save()
            line = log_change(RESTORED, None, era=storage.next_era())
            access = _keep_access(decisions, is_known)
            line.by = by and Account.objects.filter(key=by.key).first()
            line.save()
        if ERASED in access.kept:
            copy.cursor().execute("VACUUM")  # Or the name would go live in unused parts of pages.
    return was_rebuilt, access


def _keep_access(decisions: Decisions, is_known: bool) -> Access:
    kept = database.apply(decisions)
    return Access(
        is_todays=is_known or bool(kept),
        kept=kept,
        owners=[owner.username for owner in active_owners()],
        lost_accounts=count_missing_accounts(decisions),
    )


def _audit(name: str) -> bool:
    needs_rebuilding = False
    for fault in verify.faults():
        if not fault.is_derived:
            raise _damaged(name, fault.sentence)
        needs_rebuilding = True
    if needs_rebuilding:
        verify.rebuild(None)
    return needs_rebuilding


def _damaged(name: str, fault: str) -> Refusal:
    sentence = gettext_noop("“%(file)s” holds damaged entries. Choose an older backup. %(fault)s")
    return Refusal("damaged", sentence, field="file", file=name, fault=fault)


def _replace_postgres(staged: Path) -> Kept | None:
    prepare_database()
    live = connections[DEFAULT_DB_ALIAS]
    with schema_lock(), storage.lock(), write_transaction():
        kept = _back_up_live()
        with closing(sqlite3.connect(staged)) as file:
            member_numbers.reserve(file, kept and kept.file)
        with tables.opened(staged) as copy, tables.as_default(copy):
            tables.replace_rows(apps, live)
        tables.restart_sequences(live)
    return kept


def _replace_sqlite(staged: Path) -> Kept | None:
    with schema_lock(), storage.lock():
        try:
            return _overwrite_pages(staged)
        except sqlite3.DatabaseError as error:
            if not is_corruption(error):
                raise
        kept = Kept(damage.set_aside(), is_damaged=True)  # SQLite can't even open it.
        make_data_folder()
        _overwrite_pages(staged)
        return kept


def _overwrite_pages(staged: Path) -> Kept | None:
    """Overwrites the live file, of any schema, in one transaction that open connections see."""
    kept: list[Kept | None] = []

    def after_step(status: int, _left: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")
        # The first step took the write lock, so no game can fall between backup and replacement.
        if status == sqlite3.SQLITE_OK and not kept:
            kept.append(_back_up_or_copy_live())
            member_numbers.reserve(copy, kept[0] and kept[0].file)

    with closing(sqlite3.connect(staged)) as copy, live_sqlite() as live:
        live.execute("PRAGMA journal_mode = WAL")  # or a new file could not be read meanwhile
        [(page_size,)] = live.execute("PRAGMA page_size")
        if copy.execute("PRAGMA page_size").fetchall() != [(page_size,)]:
            copy.executescript(f"PRAGMA page_size = {page_size}; VACUUM")
        copy.backup(live, pages=8, progress=after_step)
    return kept[0]


def _back_up_live() -> Kept | None:
    return Kept(storage.add(storage.Kind.RESTORE)) if last_change() else None


def _back_up_or_copy_live() -> Kept | None:
    try:
        with as_backup_error(storage.folder()):
            return _back_up_live()
    except BackupError as error:
        if error.code != "corrupt":
            raise
    aside = damage.damaged_path()
    with replacing(aside) as partial:
        copy_pages(partial)
    return Kept(aside, is_damaged=True)
