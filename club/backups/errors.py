"""Why a backup could not be written, as a cause and a remedy."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import Error as DjangoDatabaseError
from django.utils.translation import gettext_noop

from club.base import disk
from club.base.database import is_corruption, sqlite_code
from scoring import Refusal

SENTENCES = {
    "full": gettext_noop("The disk that holds %(folder)s is full. Free some space on it."),
    "read_only": gettext_noop(
        "Jancho may not write to %(folder)s. Check that it is not read-only or locked."
    ),
    "missing": gettext_noop(
        "The folder %(folder)s can't be found. If it is on a USB stick, plug that in."
    ),
    "corrupt": gettext_noop(
        "The club’s data is damaged (%(detail)s). On the PC, close Jancho and start it again: it "
        "rescues what it can and offers its backups."
    ),
    "failed": gettext_noop(
        "Writing to %(folder)s failed (%(detail)s). Check the disk, and start Jancho again."
    ),
}
_BY_ERRNO = {
    **dict.fromkeys(disk.FULL, "full"),
    **dict.fromkeys(disk.READ_ONLY, "read_only"),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR), "missing"),
}
_BY_SQLITE_CODE = {sqlite3.SQLITE_FULL: "full", sqlite3.SQLITE_READONLY: "read_only"}


class BackupError(Refusal):
    """A failed backup. Its `facts` are stored, and worded later in the reader's language."""

    def __init__(self, code: str, folder: str = "", detail: str = "") -> None:
        super().__init__(code, SENTENCES[code], folder=folder, detail=detail)
        self.facts = (code, folder, detail)


@contextmanager
def as_backup_error(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = _BY_ERRNO.get(error.errno or 0, "failed")
        raise BackupError(code, str(folder), error.strerror or str(error)) from error
    except (sqlite3.Error, DjangoDatabaseError) as error:
        code = "corrupt" if is_corruption(error) else _BY_SQLITE_CODE.get(sqlite_code(error), "")
        raise BackupError(code or "failed", str(folder), str(error)) from error
