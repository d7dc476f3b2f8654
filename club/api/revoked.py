"""The digests of revoked tokens, kept outside the database so that no restore takes them back."""

import logging
import os
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)


def remember(digest: str) -> None:
    try:
        with _file().open("a", encoding="ascii") as file:
            file.write(
                f"\n{digest}"
            )  # The break comes first, in case the last write was cut short.
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:  # The database has it, so the token is stopped all the same.
        logger.warning("A restore could bring back the token that was just revoked: %s", error)


def remembered() -> set[str]:
    try:
        return set(_file().read_text("ascii", errors="replace").split())
    except FileNotFoundError:
        return set()


def _file() -> Path:
    return Path(settings.DATA_DIR, "revoked-tokens.txt")
