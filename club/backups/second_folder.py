"""Copies of the automatic backups on a USB stick or in a synced folder."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop
from pydantic import TypeAdapter, ValidationError

from club.backups import file_format, retention, status, storage
from club.backups.errors import BackupError, as_backup_error
from club.backups.files import replacing
from scoring import Refusal

_PREFIX = "Jancho-backups-"
_PATHS = TypeAdapter(list[Path])
_SYNCED = (
    *("OneDrive*", "Dropbox*", "Google Drive", "iCloudDrive", "Nextcloud"),
    *("Library/CloudStorage/*", "Library/Mobile Documents/com~apple~CloudDocs"),
)
_IN_GOOGLE_DRIVE = ("My Drive", "マイドライブ")  # Nothing can be written above these.
_MOUNTS = ("Volumes/*", "media/*/*", "run/media/*/*")


def chosen() -> Path | None:
    """Jancho's own folder inside the one that the owner named."""
    try:
        return Path(json.loads(_setting().read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def is_decided() -> bool:
    """Whether the owner has chosen a folder, or declined to."""
    return _setting().exists()


def choose(parent: Path) -> None:
    """Creates the second folder. Nothing else does, so a missing one means a missing disk."""
    # Named for this installation, so that two which share a stick never prune each other's files.
    ours = salted_hmac("second folder", "", str(settings.SECRET_KEY)).hexdigest()[:6]
    folder = parent / f"{_PREFIX}{ours}"
    with as_backup_error(parent):
        _check_place(parent)
        folder = parent if parent.name == folder.name else folder
        folder.mkdir(mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    _store(str(folder))


def forget() -> None:
    """Declines a second folder. Any copies stay where they are."""
    _store(None)


def copy_into(folder: Path, backup: Path) -> bool:
    """Copies a backup and checks the copy. Returns False if it was there already."""
    target = folder / backup.name
    with as_backup_error(folder):
        if target.exists():
            return False
        with replacing(target) as partial:
            shutil.copyfile(backup, partial)
            if not file_format.is_unchanged(partial):
                raise BackupError("failed", str(folder), "SHA-256")
        retention.prune(folder, sparing=target)
    return True


def suggestions() -> list[Path]:
    """Drives and synced folders on this PC, since a browser can't offer a folder picker."""
    if os.name == "nt":
        drives = [Path(f"{letter}:/") for letter in ascii_uppercase[3:]]
    else:
        drives = _matching(Path("/"), _MOUNTS)
    places = [*drives, *_matching(Path.home(), _SYNCED)]
    inner = (next(iter(_matching(place, _IN_GOOGLE_DRIVE)), place) for place in places)
    # The system's own disk is also listed under /Volumes, as a link.
    usable = (p for p in inner if os.access(p, os.W_OK) and p.resolve() != Path("/"))
    return list({place.resolve(): place for place in usable}.values())


def found() -> list[Path]:
    """The folders that any installation has made in the suggested places."""
    return [folder for place in suggestions() for folder in _matching(place, [f"{_PREFIX}*"])]


def ever_used() -> list[Path]:
    """Every backup folder in the places ever chosen, such as one from the previous PC."""
    return [folder for place in _places_used() for folder in _matching(place, [f"{_PREFIX}*"])]


def _places_used() -> list[Path]:
    places = [folder.parent] if (folder := chosen()) else []
    with suppress(OSError, ValidationError):
        places += _PATHS.validate_json(_former().read_bytes())
    return list(dict.fromkeys(places))


def _matching(parent: Path, patterns: Iterable[str]) -> list[Path]:
    folders = []
    for pattern in patterns:
        with suppress(OSError):  # such as a card reader with no card
            folders += sorted(filter(Path.is_dir, parent.glob(pattern)))
    return folders


def _check_place(parent: Path) -> None:
    if not parent.is_absolute():
        sentence = gettext_noop("Give the folder's whole path, from the drive on.")
        raise Refusal("bad_input", sentence)
    if not parent.is_dir():
        raise BackupError("missing", str(parent))
    if parent.resolve().is_relative_to(settings.DATA_DIR.resolve()):
        sentence = gettext_noop("That is inside Jancho's data folder, and would be lost with it.")
        raise Refusal("bad_input", sentence)


def _store(folder: str | None) -> None:
    with as_backup_error(settings.DATA_DIR), storage.lock():
        if places := _places_used():
            with replacing(_former()) as partial:
                partial.write_bytes(_PATHS.dump_json(places))
        with replacing(_setting()) as partial:
            partial.write_text(json.dumps(folder))
        status.save(status.load().model_copy(update={"second": status.BackupOutcome()}))


def _setting() -> Path:
    return Path(settings.DATA_DIR, "second-folder.json")


def _former() -> Path:
    return Path(settings.DATA_DIR, "former-second-folders.json")
