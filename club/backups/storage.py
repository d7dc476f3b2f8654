"""The automatic backups in a folder: their names and their order."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from filelock import BaseFileLock, FileLock

from club.backups import status
from club.backups.errors import as_backup_error
from club.backups.files import subfolder
from club.backups.ordering import Contents, contents_of
from club.backups.snapshot import write_backup

FOLDER = "backups"
_STAMP = "%Y-%m-%d-%H%M%SZ"


class Kind(StrEnum):
    ROUTINE = "auto"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    RESCUED = "rescued"


_NAME = re.compile(rf"jancho-(\d{{4}}-\d\d-\d\d-\d{{6}}Z)-({'|'.join(Kind)})\.sqlite3", re.ASCII)


class StoredBackup(NamedTuple):
    at: datetime
    kind: Kind
    file: Path

    @property
    def contents(self) -> Contents:
        return contents_of(self.file)


def folder() -> Path:
    return Path(settings.DATA_DIR, FOLDER)


def lock(timeout: float = -1) -> BaseFileLock:
    """Held to write or delete in either folder. Take it after the schema lock."""
    return FileLock(settings.DATA_DIR / "backups.lock", timeout=timeout)


def add(kind: Kind) -> Path:
    write_backup(file := new_name(kind))
    return file


def new_name(kind: Kind) -> Path:
    with as_backup_error(folder()):
        subfolder(FOLDER)
        at = timezone.now()
        taken = {backup.at for backup in listed(folder())}
    while at.replace(microsecond=0) in taken:
        at += timedelta(seconds=1)
    return folder() / f"jancho-{at:{_STAMP}}-{kind}.sqlite3"


def recognise(file: Path) -> StoredBackup | None:
    if not (found := _NAME.fullmatch(file.name)):
        return None
    try:
        at = datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None
    return StoredBackup(at, Kind(found[2]), file)


def listed(place: Path) -> list[StoredBackup]:
    return newest_first(filter(None, map(recognise, place.glob("jancho-*"))))


def newest_first(backups: Iterable[StoredBackup]) -> list[StoredBackup]:
    """Sorts by club, the one backed up last first, and then by how far the data had got."""
    newest = status.load().newest
    by_date = sorted(backups, key=lambda each: (each.file.name == newest, each.at))
    rank = {each.contents.club: number for number, each in enumerate(by_date)} | {"": -1}
    return sorted(
        by_date,
        key=lambda each: (rank[each.contents.club], each.contents.progress, each.at),
        reverse=True,
    )


def next_era() -> int:
    """The number that a restore logs, so that later backups sort after every one here."""
    backups = listed(folder())
    # A restore that has not been backed up yet shows only in the copy that was made before it.
    return 1 + max((each.contents.era + (each.kind == Kind.RESTORE) for each in backups), default=0)
