"""What is checked before a command opens the database, so that no loss passes for a new club."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_noop
from filelock import FileLock, Timeout

from club.backups import choices, damage, second_folder, status, storage
from club.backups.snapshot import last_change, live_file
from club.base.commands import damaged_database
from club.base.data_folder import make_data_folder
from club.base.database import schema_lock
from club.members.models import Change
from scoring import Refusal

_STILL_RUNNING = gettext_noop(
    "The club’s data is damaged, and Jancho is still running in another window. "
    "Close that one, then start Jancho again."
)
_MISSING = gettext_noop(
    "The club’s data is missing, but it has backups in %(folder)s. Start Jancho, which offers "
    "them or a new club, or run “jancho restore FILE”."
)


@contextmanager
def for_serving() -> Iterator[None]:
    """Sets a damaged database aside, so that the first page can offer the backups."""
    make_data_folder()
    serving = FileLock(settings.DATA_DIR / "serve.lock", timeout=0)
    with suppress(Timeout):
        serving.acquire()
    try:
        with schema_lock():
            if _fault():
                if not serving.is_locked:
                    raise Refusal("damaged", _STILL_RUNNING)
                aside = damage.set_aside()
                status.save(status.load().model_copy(update={"set_aside": aside.name}))
                damage.rescue(aside)
        yield
    finally:
        serving.release()


def check_for_command(*, writes: bool) -> None:
    make_data_folder()
    with schema_lock():
        if (writes or not damage.size(live_file())) and (fault := _fault()):
            raise damaged_database(fault)
        if last_change():
            return
    for folder in filter(None, (storage.folder(), second_folder.chosen())):
        if storage.listed(folder):
            raise Refusal("data_missing", _MISSING, folder=folder)


def keep_stray_wal() -> None:
    """Sets aside a WAL whose database is gone, so that a restore doesn't delete it."""
    if not damage.size(live_file()) and _fault():
        damage.set_aside()


def loss() -> str:
    """Why the database holds nothing, "damaged" or "missing". Empty if no club has been lost."""
    if Change.objects.exists():
        return ""
    now = status.load()
    if now.set_aside:
        return "damaged"
    return "missing" if now.newest or choices.restorable() else ""


def _fault() -> str:
    if connection.vendor != "sqlite":
        return ""
    return damage.fault(thorough=status.load().is_damaged)
