"""The club's write lock, and the log of changes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.db import OperationalError, connection, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_noop
from filelock import BaseFileLock, FileLock, Timeout

from club.base.text import check_line
from club.members.models import MAX_REASON, Account, Change, Club
from scoring import Refusal

_failure: ContextVar[Refusal | None] = ContextVar("failure", default=None)
_NOT_SAVED = gettext_noop(
    "Nothing was saved, because the database could not be written (%(detail)s). "
    "Check that the PC's disk is not full or read-only, then try again. "
    "If it still fails, restart Jancho."
)
_PERHAPS_SAVED = gettext_noop(
    "The connection to the database broke while saving (%(detail)s), so this may or may not have "
    "been saved. Look whether it is there before you enter it again."
)
_IMPORTING = gettext_noop(
    "Nothing was saved yet, because an import is being written. Try again when it has ended."
)
SECONDS_BEHIND_AN_IMPORT = 1.0


@contextmanager
def write_transaction() -> Iterator[Club]:
    """A transaction that holds the club's write lock, on either database. It can be nested."""
    if failure := _failure.get():
        raise failure
    is_outermost, is_committing = not connection.in_atomic_block, False
    if is_outermost:
        _check_no_import()
    try:
        with transaction.atomic():
            yield Club.load(lock=True)
            is_committing = is_outermost
    # A nested write that fails can take the whole transaction with it.
    except (OperationalError, transaction.TransactionManagementError) as error:
        # A server can commit, and then fail to say so.
        sentence = _PERHAPS_SAVED if is_committing and connection.vendor != "sqlite" else _NOT_SAVED
        raise Refusal("not_saved", sentence, detail=error.__cause__ or error) from error


@contextmanager
def import_transaction() -> Iterator[Club]:
    """A `write_transaction` that may take minutes. Other writes on this PC are soon refused.

    Waiting, they would take up all the server's threads, and no page would open.
    """
    with write_transaction() as club, _import_lock():
        yield club


def _import_lock() -> BaseFileLock:
    """A file's, so that the server also sees a command's import, and a killed one frees it."""
    return FileLock(settings.DATA_DIR / "import.lock")


def _check_no_import() -> None:
    with suppress(OSError):  # Of a full or read-only disk, the write itself will tell.
        try:
            with _import_lock().acquire(SECONDS_BEHIND_AN_IMPORT, poll_interval=0.005):
                pass
        except Timeout:
            raise Refusal("not_saved", _IMPORTING) from None


@contextmanager
def failing_writes(refusal: Refusal) -> Iterator[None]:
    """Every `write_transaction` inside raises this refusal."""
    token = _failure.set(refusal)
    try:
        yield
    finally:
        _failure.reset(token)


def save_session(request: HttpRequest) -> None:
    """Saves the session now. Django would do so after rendering, too late to report a failure."""
    with write_transaction():
        try:
            request.session.save()
        except UpdateError as error:
            raise OperationalError(error.__context__) from error


def log_change(code: str, by: Account | None, reason: str = "", **data: object) -> Change:
    check_line(reason, "reason", MAX_REASON)
    return Change.objects.create(code=code, by=by, reason=reason, data=data)


def change_settings(by: Account | None, **values: object) -> Club:
    with write_transaction() as club:
        changed = {key: value for key, value in values.items() if getattr(club, key) != value}
        if changed:
            log_change(
                "club.changed", by, changed={k: [getattr(club, k), v] for k, v in changed.items()}
            )
            for key, value in changed.items():
                setattr(club, key, value)
            club.save()
        return club


def change_texts(code: str, by: Account | None, **values: object) -> None:
    """As `change_settings`, but keeps the values out of the log, since they may hold names."""
    with write_transaction():
        if Club.objects.exclude(**values).update(**values):
            log_change(code, by)


@contextmanager
def write_transaction_if_free() -> Iterator[Club | None]:
    """As `write_transaction`, but raises `DatabaseError` at once where that would wait its turn."""
    with _never_waiting(), transaction.atomic():
        yield Club.objects.select_for_update(nowait=True).first()


@contextmanager
def _never_waiting() -> Iterator[None]:
    """Turns off SQLite's busy timeout: with no row locks, it waits as a transaction begins."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
