"""The key that signs cookies and links. It is made on first use and kept in the data folder."""

import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock


@cache
def read_secret(folder: Path) -> str:
    file = folder / "secret.key"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "secret.lock"):
        file.touch(mode=0o600)
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text()
