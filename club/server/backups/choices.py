"""The files that the pages offer to restore: those in the backups folder, and an upload."""

import re
import secrets
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from club.server.backups import sealing, shelf
from club.server.backups.files import replacing, scratch
from club.server.backups.troubles import troubles_in
from scoring import Refusal

_UPLOAD = re.compile(r"upload-[0-9a-f]{32}")


class Choice(NamedTuple):
    name: str
    kind: shelf.Kind | None  # None for a file that someone put there
    label: sealing.Label | None  # None if it can't be read


def on_the_shelf() -> list[Choice]:
    """Those put there by hand, then the automatic ones, newest first."""
    automatic = {backup.file: backup.kind for backup in shelf.listed(shelf.folder())}
    others = [file for file in _files() if file not in automatic]
    return [Choice(f.name, automatic.get(f), _label(f)) for f in [*others, *automatic]]


def find(name: str) -> Path | None:
    if is_upload(name):
        file = scratch() / name
        return file if file.exists() else None
    return next((file for file in _files() if file.name == name), None)


def is_upload(name: str) -> bool:
    return bool(_UPLOAD.fullmatch(name))


def receive(upload: "UploadedFile[bytes]") -> str:
    """Keeps a sound backup until the owner has looked at it. Returns its name for `find`."""
    name = f"upload-{secrets.token_hex(16)}"
    with troubles_in(settings.DATA_DIR), replacing(scratch() / name) as partial:
        with partial.open("wb") as stream:
            stream.writelines(upload.chunks())
        sealing.check(partial, str(upload.name))
    return name


def _files() -> list[Path]:
    # A name in another encoding could not be put in a page.
    return sorted(f for f in shelf.folder().glob("[!.]*") if f.is_file() and _is_text(f.name))


def _is_text(name: str) -> bool:
    return name.encode(errors="replace").decode() == name


def _label(file: Path) -> sealing.Label | None:
    try:
        return sealing.read_label(file)
    except (Refusal, OSError):
        return None
