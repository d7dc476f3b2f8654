"""Ordering backups by how far their data had got, so that a wrong clock doesn't matter."""

import sqlite3
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from club.base.database import read_only_sqlite
from club.members.identity import club_id_of
from club.members.roster import RESTORED

# A restore takes the log back, so each one begins an era, whose number is in its line.
_LOGGED = f"""
    SELECT max(count(*), coalesce(max(json_extract(data, '$.era')), 0)),
        (SELECT max(id) FROM members_change),
        (SELECT count(*) FROM ledger_game),
        (SELECT json_extract(label, '$.games') FROM jancho_backup)
    FROM members_change WHERE code = '{RESTORED}'"""
# What is written with no line in the log. Each figure only ever rises.
UNLOGGED = {
    "ledger_submission": "max(id)",
    "ledger_repeatsending": "max(id)",
    "table_scorecard": "sum(edition)",
    "floor_floortable": "sum(edition)",
}


class Contents(NamedTuple):
    """The club in a backup, and how far its data had got. All empty for an unreadable file."""

    club: str = ""
    era: int = 0
    last_change: int = 0
    unlogged: int = 0
    games: int = 0  # voided ones too
    counted_games: int = 0

    @property
    def progress(self) -> tuple[int, int, int]:
        return self.era, self.last_change, self.unlogged


def contents_of(backup: Path) -> Contents:
    with suppress(OSError, sqlite3.DatabaseError):
        facts = backup.stat()
        return _read(backup, (facts.st_mtime_ns, facts.st_size))
    return Contents()


@lru_cache(maxsize=512)
def _read(backup: Path, _version: tuple[int, int]) -> Contents:
    with read_only_sqlite(backup) as file:
        [(era, last_change, games, counted)] = file.execute(_LOGGED)
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
        unlogged = sum(
            file.execute(f"SELECT {figure} FROM {table}").fetchone()[0] or 0
            for table, figure in UNLOGGED.items()
            if table in tables
        )
    return Contents(club_id_of(backup), era, last_change or 0, unlogged, games, counted or 0)
