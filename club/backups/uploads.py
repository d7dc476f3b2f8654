"""Taking in an uploaded backup. A large one comes in parts, each under the server's limit."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_noop

from club.backups import file_format
from club.backups.errors import as_backup_error
from club.backups.files import scratch
from scoring import Refusal

KEY = "[0-9a-f]{32}"


class Part(NamedTuple):
    key: str  # the same for every part of one file
    offset: int = 0
    is_last: bool = True


def is_upload(name: str) -> bool:
    return bool(re.fullmatch(f"upload-{KEY}", name))


def receive(upload: "UploadedFile[bytes]", part: Part | None = None) -> str | None:
    """Stores an upload or a part. Returns its name once it is whole and has been checked."""
    part = part or Part(secrets.token_hex(16))
    with as_backup_error(settings.DATA_DIR):
        whole = scratch() / f"upload-{part.key}"
        partial = whole.with_suffix(".partial")
        try:
            _write(upload, partial, part.offset)
            if not part.is_last:
                return None
            file_format.check(partial, str(upload.name))
        except (Refusal, OSError):
            partial.unlink(missing_ok=True)
            raise
        return partial.replace(whole).name


def discard_all() -> None:
    """Deletes the uploads that were previewed and not restored."""
    for file in scratch().glob("upload-*"):
        with suppress(OSError):  # The daily sweep gets one that is in use.
            file.unlink()


def _write(upload: "UploadedFile[bytes]", partial: Path, offset: int) -> None:
    partial.touch(mode=0o600)
    with partial.open("r+b") as stream:
        if offset > stream.seek(0, os.SEEK_END):
            sentence = gettext_noop("The upload was interrupted. Choose the file again.")
            raise Refusal("cut", sentence, field="file")
        stream.seek(offset)
        stream.writelines(upload.chunks())
