"""Writing what can as well be written another time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from club.members.models import Club


@contextmanager
def writing_if_free() -> Iterator[Club | None]:
    """As `journal.writing`, but raises `DatabaseError` at once where that would wait its turn."""
    with _never_waiting(), transaction.atomic():
        yield Club.objects.select_for_update(nowait=True).first()


@contextmanager
def _never_waiting() -> Iterator[None]:
    """SQLite has no row locks: it waits as the transaction begins."""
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
