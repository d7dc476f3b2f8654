"""Where the data folder is when JANCHO_DATA names none. The settings import this.

Windows redirects what the Microsoft Store's Python writes under AppData into that Python's own
package, and deletes it when Python is uninstalled or reset. The home folder is not redirected.
"""

import os
import shutil
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

from club.base.disk import flush

DATABASE = "jancho.sqlite3"
_OUTSIDE_APPDATA = "jancho-data"
_IN_A_PACKAGE = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/jancho"


def default_folder() -> Path:
    usual = platformdirs.user_data_path("jancho", appauthor=False)
    if os.name != "nt":
        return usual
    return folder_on_windows(usual, Path.home(), is_store_python="WindowsApps" in sys.base_prefix)


def folder_on_windows(usual: Path, home: Path, *, is_store_python: bool) -> Path:
    """Returns the data folder, after moving it out of a Store package if it is in one.

    A folder that can't be moved now is used where it is.
    """
    safe = home / _OUTSIDE_APPDATA
    if _is_used(usual):
        return _moved(usual, safe) if is_store_python and not _is_used(safe) else usual
    if _is_used(safe):
        return safe
    if packaged := [folder for folder in usual.parent.glob(_IN_A_PACKAGE) if _is_used(folder)]:
        return _moved(max(packaged, key=_last_written), safe)
    return safe if is_store_python else usual


def _is_used(folder: Path) -> bool:
    return any((folder / name).exists() for name in (DATABASE, "backups"))


def _last_written(folder: Path) -> float:
    return max(each.stat().st_mtime for each in folder.iterdir())


def _moved(old: Path, new: Path) -> Path:
    """Moves the folder, and returns where it now is.

    It copies, because the Store's Python may see one folder where there are really two.
    """
    partial = new.with_name(f"{new.name}.partial")
    try:
        with FileLock(new.with_name(f".{new.name}.lock")):
            if _is_used(new):
                return new
            if (database := old / DATABASE).exists():
                database.rename(database)  # Windows refuses this while a Jancho has it open.
            shutil.rmtree(partial, ignore_errors=True)
            shutil.copytree(old, partial)
            for file in filter(Path.is_file, partial.rglob("*")):
                flush(file)
            partial.rename(new)
    except OSError:
        shutil.rmtree(partial, ignore_errors=True)
        return old
    shutil.rmtree(old, ignore_errors=True)
    return new
