"""The automatic backups in a folder: their names, and which of them are kept."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from filelock import BaseFileLock, FileLock

from club.server.backups.files import subfolder, sweep
from club.server.backups.snapshot import write_backup
from club.server.backups.troubles import troubles_in

FOLDER = "backups"
# The newest of each of the last so many periods that have a backup. Counting periods, and not
# time, means that a long holiday or a wrong clock can't empty the folder.
KEPT = {"%Y%m%d%H%M%S": 6, "%Y%m%d": 14, "%Y%m": 12, "%Y": 3}
SAFETY_COPIES_KEPT = 3
SAFETY_COPIES_LAST = timedelta(days=90)
_STAMP = "%Y-%m-%d-%H%M%SZ"


class Kind(StrEnum):
    ROUTINE = "auto"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


_NAME = re.compile(rf"jancho-(\d{{4}}-\d\d-\d\d-\d{{6}}Z)-({'|'.join(Kind)})\.sqlite3", re.ASCII)


class Shelved(NamedTuple):
    at: datetime
    kind: Kind
    file: Path


def folder() -> Path:
    path: Path = settings.DATA_DIR / FOLDER
    return path


def lock(timeout: float = -1) -> BaseFileLock:
    """Held to write or delete in either folder. Take it after the schema lock."""
    return FileLock(settings.DATA_DIR / "backups.lock", timeout=timeout)


def add(kind: Kind) -> Path:
    with troubles_in(folder()):
        subfolder(FOLDER)
        at = timezone.now()
        taken = {shelved.at for shelved in listed(folder())}
    while at.replace(microsecond=0) in taken:
        at += timedelta(seconds=1)
    file = folder() / f"jancho-{at:{_STAMP}}-{kind}.sqlite3"
    write_backup(file)
    return file


def recognise(file: Path) -> Shelved | None:
    if not (found := _NAME.fullmatch(file.name)):
        return None
    try:
        at = datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None
    return Shelved(at, Kind(found[2]), file)


def listed(place: Path) -> list[Shelved]:
    """Newest first."""
    return sorted(filter(None, map(recognise, place.glob("jancho-*"))), reverse=True)


def thin(place: Path, sparing: Path) -> None:
    """`sparing` is the one just written, which a clock that was set back would call old."""
    backups = listed(place)
    kept = _kept(backups, timezone.now())
    for backup in backups:
        if backup not in kept and backup.file != sparing:
            backup.file.unlink(missing_ok=True)
    sweep(place)


def _kept(newest_first: Sequence[Shelved], now: datetime) -> set[Shelved]:
    kept: set[Shelved] = set()
    for period, count in KEPT.items():
        newest_of: dict[str, Shelved] = {}
        for backup in newest_first:
            if backup.kind == Kind.ROUTINE:
                newest_of.setdefault(backup.at.strftime(period), backup)
        kept.update(list(newest_of.values())[:count])
    for kind in (Kind.UPGRADE, Kind.RESTORE):
        copies = [backup for backup in newest_first if backup.kind == kind]
        kept.update(copies[:SAFETY_COPIES_KEPT])
        kept.update(backup for backup in copies if now - backup.at < SAFETY_COPIES_LAST)
    return kept
