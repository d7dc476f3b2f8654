"""Keeping a restored club from giving out the number of a member whom the restore took away.

Plain SQL on the two files, because the one that was live may be of any version, or damaged.
"""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from club.base.database import read_only_sqlite
from club.members.roster import RESTORED

# Where nothing shows how far the numbers had gone, they skip these, and one for each second since.
_LEAST_SKIPPED, _MOST_SKIPPED = 1000, 10**8
_LAST_NUMBER = f"""
    SELECT coalesce(max(number), 0) FROM (
        SELECT max(id) AS number FROM members_member UNION ALL
        SELECT json_extract(data, '$.last_member') FROM members_change WHERE code = '{RESTORED}'
    )"""
_THIS_RESTORE = f"(SELECT max(id) FROM members_change WHERE code = '{RESTORED}')"
_LAST_OWN_CHANGE = f"""
    SELECT id, at FROM members_change WHERE code NOT IN ('{RESTORED}', 'totals.rebuilt')
    AND id < {_THIS_RESTORE} ORDER BY id DESC LIMIT 1"""
_HAS_CHANGE = "SELECT 1 FROM members_change WHERE id = ? AND at = ?"
_RESERVE = f"""
    UPDATE members_change SET data = json_set(data, '$.last_member', ?)
    WHERE id = {_THIS_RESTORE}"""


def reserve(restored: sqlite3.Connection, replaced: Path | None) -> None:
    """Logs with the restore the highest member id that may have been used, for `roster`."""
    [(last,)] = restored.execute(_LAST_NUMBER)
    for change in restored.execute(_LAST_OWN_CHANGE).fetchall():
        last_live, is_sequel = _read_replaced(replaced, change) if replaced else (0, False)
        if not is_sequel:
            age = timezone.now() - datetime.fromisoformat(change[1]).replace(tzinfo=UTC)
            last += _LEAST_SKIPPED + min(max(0, int(age.total_seconds())), _MOST_SKIPPED)
        last = max(last, last_live)
    with restored:
        restored.execute(_RESERVE, [last])


def _read_replaced(file: Path, change: tuple[int, str]) -> tuple[int, bool]:
    """The replaced database's highest member id, and whether it contains that change."""
    with suppress(sqlite3.DatabaseError), read_only_sqlite(file) as replaced:
        [(last,)] = replaced.execute(_LAST_NUMBER)
        return last, bool(replaced.execute(_HAS_CHANGE, change).fetchall())
    return 0, False
