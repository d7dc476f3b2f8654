"""What makes an SQLite file a backup: an application id, a label, and a checksum of its bytes."""

import hashlib
import mmap
import secrets
import sqlite3
from contextlib import closing
from datetime import date
from functools import cache
from pathlib import Path

from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext_noop
from pydantic import AwareDatetime, BaseModel

from club import VERSION
from club.base.database import read_only_sqlite
from scoring import Refusal

APPLICATION_ID = b"JANC"
FORMAT = 1
_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100
_REFUSALS = {
    "absent": gettext_noop("There is no file “%(file)s”."),
    "empty": gettext_noop("“%(file)s” is empty. Copy it again, or choose another backup."),
    "foreign": gettext_noop(
        "“%(file)s” is not a Jancho backup. A backup is made on the Backups page or by "
        "“jancho backup”, and must be unpacked if it was zipped."
    ),
    "cut": gettext_noop(
        "“%(file)s” is cut short: its end is missing. Copy it again, or choose another backup."
    ),
    "corrupt": gettext_noop(
        "“%(file)s” is corrupt: it has changed since it was made. Choose another backup."
    ),
    "newer": gettext_noop(
        "“%(file)s” was made by a newer version of Jancho. Update Jancho, then restore it."
    ),
}
_COUNTED = """
    SELECT count(*), max(day) FROM ledger_revision JOIN ledger_game ON ledger_game.id = game_id
    WHERE number = current AND NOT void
"""
_OWNERS = "SELECT username FROM members_account WHERE role = 'owner' AND is_active ORDER BY id"


class Label(BaseModel, frozen=True):
    made_at: AwareDatetime
    version: str
    club: str
    games: int
    last_day: date | None
    owners: list[str]
    erased: list[str] = []  # the keys of the erasures that were done in the file afterwards


def add_label(file: Path) -> Label:
    """Turns a copy of the database into a backup, by adding its label and checksum."""
    with closing(sqlite3.connect(file, isolation_level=None)) as copy:
        # With no journal the file stands alone. A session would sign in whoever holds the file.
        copy.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
            PRAGMA application_id = {int.from_bytes(APPLICATION_ID)};
            PRAGMA user_version = {FORMAT};
            DELETE FROM django_session;
            DROP TABLE IF EXISTS jancho_backup;
            CREATE TABLE jancho_backup (sha256 TEXT NOT NULL, label TEXT NOT NULL);
        """)
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'league_checkpoint'").fetchall():
            # Only a cache, which a restore discards, and it can be several times all the rest.
            copy.executescript("""
                DELETE FROM league_replay WHERE id IN (SELECT replay_id FROM league_checkpoint);
                DELETE FROM league_checkpoint;
            """)
        label = _describe(copy)
    rewrite_label(file, label)
    return label


def rewrite_label(file: Path, label: Label) -> None:
    """Writes a new label and checksum, keeps the format's version, and vacuums old data away."""
    place_holder = secrets.token_hex(32)
    with closing(sqlite3.connect(file, isolation_level=None)) as copy:
        copy.executescript("""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; DELETE FROM jancho_backup;
        """)
        row = (place_holder, label.model_dump_json())
        copy.execute("INSERT INTO jancho_backup VALUES (?, ?)", row)
        copy.execute("VACUUM")
    start, checksum = _checksum_around(file, place_holder)
    with file.open("r+b") as stream:
        stream.seek(start)
        stream.write(checksum.encode())


def difference_from_label(file: Path) -> str:
    """The name of a fact that is not as the label says, or an empty string."""
    label = read_label(file)
    with read_only_sqlite(file) as backup:
        found = _describe(backup)
    facts = ("club", "games", "last_day", "owners")
    return next((fact for fact in facts if getattr(found, fact) != getattr(label, fact)), "")


def remove_label(file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        copy.executescript(
            "DROP TABLE jancho_backup; PRAGMA application_id = 0; PRAGMA user_version = 0"
        )


def read_label(file: Path, name: str = "") -> Label:
    """Reads the label without `check`'s slow checksum. `name` is the file's name in errors."""
    name = name or file.name
    _check_header(file, name)
    try:
        with read_only_sqlite(file) as backup:
            if set(backup.execute("SELECT app, name FROM django_migrations")) - _known_migrations():
                raise _refusal("newer", name)
            [(label,)] = backup.execute("SELECT label FROM jancho_backup")
        return Label.model_validate_json(label)
    except (sqlite3.DatabaseError, ValueError):
        raise _refusal("corrupt", name) from None


def check(file: Path, name: str = "") -> Label:
    """Refuses anything but a backup that this version can open, exactly as it was written."""
    label = read_label(file, name)
    if not is_unchanged(file):
        raise _refusal("corrupt", name or file.name)
    return label


def is_unchanged(file: Path) -> bool:
    try:
        with read_only_sqlite(file) as backup:
            [(stored,)] = backup.execute("SELECT sha256 FROM jancho_backup")
    except (sqlite3.DatabaseError, ValueError):
        return False
    return isinstance(stored, str) and _checksum_around(file, stored)[1] == stored


def _check_header(file: Path, name: str) -> None:
    """Refuses a file by its first 100 bytes. The offsets are those of SQLite's file format."""
    if not file.is_file():
        raise _refusal("foreign" if file.exists() else "absent", name)
    with file.open("rb") as stream:
        header = stream.read(_HEADER_SIZE)
    if not header:
        raise _refusal("empty", name)
    if not (_MAGIC.startswith(header[:16]) and APPLICATION_ID.startswith(header[68:72])):
        raise _refusal("foreign", name)
    stated_size = int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
    if file.stat().st_size < max(stated_size, _HEADER_SIZE):
        raise _refusal("cut", name)
    if int.from_bytes(header[60:64]) > FORMAT:
        raise _refusal("newer", name)


def _checksum_around(file: Path, slot: str) -> tuple[int, str]:
    """Where the slot is, and the SHA-256 of all the other bytes."""
    with (
        file.open("rb") as stream,
        mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content,
        memoryview(content) as view,
    ):
        start = content.find(slot.encode())
        checksum = hashlib.sha256(view[:start])
        checksum.update(view[start + len(slot) :])
    return start, checksum.hexdigest()


def _describe(copy: sqlite3.Connection) -> Label:
    """Builds the label in SQL, because before a migration the models are ahead of the tables."""
    games, last_day = copy.execute(_COUNTED).fetchone()
    return Label(
        made_at=timezone.now(),
        version=VERSION,
        club="".join(name for (name,) in copy.execute("SELECT name FROM members_club")),
        games=games,
        last_day=last_day,
        owners=[name for (name,) in copy.execute(_OWNERS)],
    )


@cache
def _known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def _refusal(code: str, name: str) -> Refusal:
    return Refusal(code, _REFUSALS[code], field="file", file=name)
