"""`privacy.json`: the decisions of each club that this PC has held, outside any database."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from club.backups.files import replacing
from club.members.decisions import Decision, Decisions, merged

logger = logging.getLogger(__name__)


class Stored(BaseModel):
    version: int = 1
    clubs: dict[str, Decisions] = {}  # by `identity.club_id`
    any_club: Decisions = {}  # the tokens of `revoked-tokens.txt`, which named no club


def load() -> Stored:
    stored = _as_written()
    with suppress(FileNotFoundError):
        digests = _first_release_file().read_text("ascii", errors="replace").split()
        stored.any_club |= {f"revoked:{digest}": Decision(value=True) for digest in digests}
    return stored


def note(club: str, decisions: Mapping[str, Decision]) -> None:
    """Stores the club's decisions, except any that are older than the stored ones."""
    try:
        with FileLock(settings.DATA_DIR / "privacy.lock"):
            stored = load()
            stored.clubs[club] = merged(decisions, stored.clubs.get(club, {}))
            if stored.model_dump() != _as_written().model_dump():
                with replacing(_file()) as partial:
                    partial.write_text(stored.model_dump_json(indent=1), encoding="utf-8")
            _first_release_file().unlink(missing_ok=True)
    except OSError as error:  # The database has them, and the next start or restore notes them.
        logger.error("%s could not be written: %s", _file(), error)


def _as_written() -> Stored:
    """Reads the file. A lost or spoiled one reads as empty, and is filled again later."""
    try:
        return Stored.model_validate_json(_file().read_bytes())
    except (FileNotFoundError, ValidationError):
        return Stored()


def _file() -> Path:
    return Path(settings.DATA_DIR, "privacy.json")


def _first_release_file() -> Path:
    return Path(settings.DATA_DIR, "revoked-tokens.txt")
