"""Writing a file so that it is either whole or absent, and the folder for work in progress."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from club.base.data_folder import make_data_folder
from club.base.dates import DAY
from club.base.disk import flush

_PARTIAL = ".jancho-partial-"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields an empty file, which takes the target's name once it is safely on the disk."""
    handle, name = tempfile.mkstemp(prefix=_PARTIAL, dir=target.parent)
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        flush(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network drives can't flush a folder.
        flush(target.parent)


def subfolder(name: str) -> Path:
    make_data_folder()
    folder: Path = settings.DATA_DIR / name
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def scratch() -> Path:
    """The folder for temporary files. The system's own may be small or open to other users."""
    return subfolder("scratch")


@contextmanager
def scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=scratch(), ignore_cleanup_errors=True) as folder:
        yield Path(folder, "copy.sqlite3")


def remove_leftovers(folder: Path, pattern: str = _PARTIAL + "*") -> None:
    """Removes what a power cut or an abandoned upload left behind more than a day ago."""
    for leftover in folder.glob(pattern):
        with suppress(OSError):
            if leftover.stat().st_mtime < time.time() - DAY:
                shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
