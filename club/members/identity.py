"""Which club a database or a backup holds.

A club is known by the microsecond of the first line of its log. No line is ever removed, so that
outlasts a rename, a restore and a move to another database, and every backup ever made has it.
"""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from club.base.database import read_only_sqlite
from club.members.models import Change

_FIRST_LINE = "SELECT at FROM members_change ORDER BY id LIMIT 1"


def club_id() -> str:
    """Returns the id of the club in the live database, or "" until something is written."""
    at = Change.objects.order_by("pk").values_list("at", flat=True).first()
    return _as_id(at) if at else ""


def club_id_of(file: Path) -> str:
    """Returns the id of the club in a backup of any version, or "" if none can be read."""
    with suppress(sqlite3.DatabaseError, TypeError, ValueError), read_only_sqlite(file) as backup:
        [(at,)] = backup.execute(_FIRST_LINE)
        return _as_id(datetime.fromisoformat(at).replace(tzinfo=UTC))
    return ""


def _as_id(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y%m%d-%H%M%S-%f}"
