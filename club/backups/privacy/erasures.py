"""Finding the backups that still hold an erased name, and erasing it in them."""

import logging
import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from django.conf import settings

from club.backups import file_format, storage, uploads
from club.backups.errors import as_backup_error
from club.backups.files import scratch
from club.backups.privacy import database, keeping, store
from club.backups.privacy.rewriting import erase_in
from club.ledger.privacy import ERASED, erasure_key
from club.members.decisions import Decisions
from club.members.identity import club_id_of
from club.members.models import Change
from scoring import Refusal

logger = logging.getLogger(__name__)
SECONDS_AT_A_TIME = 15


def after_erasing(line: Change, added: list[str], **_signal: object) -> None:
    """Erases the name in backups, after the commit so no game waits. `catch_up` finishes it."""
    uploads.discard_all()
    catch_up({erasure_key(line): "\n".join(added)})


def catch_up(spellings: Mapping[str, str] = {}) -> None:
    """Erases names in the backups for a few seconds. Skipped files wait for the next call."""
    until = time.monotonic() + SECONDS_AT_A_TIME
    for file, erasures in _unfinished():
        if time.monotonic() >= until:
            return
        if not os.access(file.parent, os.W_OK):
            continue
        for key in erasures.keys() & spellings:
            erasures[key] = erasures[key].model_copy(update={"name": spellings[key]})
        try:
            _erase_under_lock(file, erasures)
        except Refusal as refusal:
            logger.warning("An erased name is still in %s: %s", file, refusal)


def files_with_erased_names() -> list[Path]:
    """The files that still hold one, including damaged databases, which can't be rewritten."""
    files = [file for file, _erasures in _unfinished()]
    noted = _noted_erasures()
    for damaged in sorted(settings.DATA_DIR.glob("damaged-*.sqlite3")):
        club = club_id_of(damaged)
        erasures = [noted.get(club, {})] if club else noted.values()
        if any(each.keys() - _done_in(damaged) for each in erasures if each):
            files += filter(Path.exists, (damaged, Path(f"{damaged}-wal")))
    return files


def _erase_under_lock(file: Path, erasures: Decisions) -> None:
    with as_backup_error(file.parent), storage.lock():
        if not file.exists():  # Pruned meanwhile.
            return
        # Always the same folder, so that the next try removes the copies that a kill left in it.
        work_dir = scratch() / "erasing"
        shutil.rmtree(work_dir, ignore_errors=True)
        work_dir.mkdir()
        try:
            if left := {key: each for key, each in erasures.items() if key not in _done_in(file)}:
                erase_in(file, left, work_dir)
        finally:
            shutil.rmtree(work_dir, ignore_errors=True)


def _unfinished() -> Iterator[tuple[Path, Decisions]]:
    noted = _noted_erasures()
    for file in keeping.own_backups() if any(noted.values()) else ():
        erasures = noted.get(club_id_of(file), {})
        if left := {key: each for key, each in erasures.items() if key not in _done_in(file)}:
            yield file, left


def _noted_erasures() -> dict[str, Decisions]:
    return {
        club: {key: each for key, each in decisions.items() if key.startswith(f"{ERASED}:")}
        for club, decisions in store.load().clubs.items()
    }


def _done_in(file: Path) -> set[str]:
    """The keys of the erasures from before the backup was made, and of those done in it since."""
    try:
        facts = file.stat()
    except OSError:
        return set()
    return _read_done(file, (facts.st_ino, facts.st_mtime_ns, facts.st_size))


@lru_cache(maxsize=512)
def _read_done(file: Path, _version: tuple[int, ...]) -> set[str]:
    done = set(database.read_backup(file))
    with suppress(Refusal, OSError):
        done.update(file_format.read_label(file).erased)
    return done
