"""Making sure that what was written is on the disk, and finding out why it can't be."""

import errno
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)
_TRIAL_SIZE = 2 * 1024 * 1024  # More than a new database with its side files


def flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Not every file system has it.
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def write_error(folder: Path) -> OSError | None:
    """Writes a trial file in the folder. Returns the error, or None if it worked."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_TRIAL_SIZE))
    except OSError as error:
        return error
    return None
