"""`import_games` on a made-up sheet, against a bare `executemany` of the rows that it wrote."""

import csv
import io
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from clubs import FILE, opened
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from openpyxl import Workbook
from timing import MEDIUM, SMALL, Row, seconds_of

from club.base.database import prepare_database
from club.ledger.models import Game, Result, Revision, Total
from club.ledger.rule_sets import default_rule_set
from club.server.backups.tables import standing_in

TABLES = [model._meta.db_table for model in (Game, Revision, Result, Total)]
NAMES = [f"会員{number}" for number in range(200)]
GAMES_A_DAY = 55


def rows(games: int) -> Iterator[list[object]]:
    chance = random.Random(1)
    yield ["日付", "東家", "点数", "南家", "点数", "西家", "点数", "北家", "点数"]
    for game in range(games):
        points = [100 * chance.randint(50, 450) for _ in range(3)]
        seats = zip(chance.sample(NAMES, 4), [*points, 100_000 - sum(points)], strict=True)
        day = date(2020, 1, 1) + timedelta(days=game // GAMES_A_DAY)
        yield [day, *(cell for seat in seats for cell in seat)]


def write(file: Path, games: int) -> None:
    if file.suffix == ".csv":
        with file.open("w", encoding="utf-8", newline="") as text:
            csv.writer(text).writerows(rows(games))
        return
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows(games):
        sheet.append(row)
    book.save(file)


def _import_and_baseline(sheet: Path, games: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        ours, bare = Path(scratch, "ours"), Path(scratch, "bare")
        ours.mkdir()
        shutil.copyfile(settings.DATA_DIR / FILE, ours / FILE)
        with opened(ours) as database, standing_in(database):
            said = io.StringIO()
            seconds = seconds_of(
                lambda: call_command("import_games", sheet, stdout=said, stderr=said)
            )
            if Game.objects.count() != games:
                raise RuntimeError(f"The import failed: {said.getvalue()}")
        shutil.copytree(ours, bare)
        with opened(ours) as source, opened(bare) as target:
            return seconds, _write_again(source, target)


def _write_again(source: Database, target: Database) -> float:
    """The same tables, indexes and settings, with one transaction and no Django in between."""
    source.connect()
    target.connect()
    bare, seconds = target.connection, 0.0
    for table in reversed(TABLES):
        bare.execute(f"DELETE FROM {table}")
    bare.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE); BEGIN IMMEDIATE")
    for table in TABLES:
        columns = [f'+"{each[1]}"' for each in bare.execute(f"PRAGMA table_info({table})")]
        # With a plus sign before it, a date comes back as the text that it is stored as.
        stored = source.connection.execute(f"SELECT {', '.join(columns)} FROM {table}").fetchall()
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
        seconds += seconds_of(partial(bare.executemany, insert, stored))
    return seconds + seconds_of(bare.commit)


def _timed(games: int, suffix: str, runs: int) -> tuple[float, float]:
    sheet = settings.DATA_DIR / f"sheet{suffix}"
    write(sheet, games)
    ours, bare = zip(*(_import_and_baseline(sheet, games) for _run in range(runs)), strict=True)
    return statistics.median(ours), statistics.median(bare)


def measure(_folder: Path) -> list[Row]:
    prepare_database()
    default_rule_set()
    connection.close()
    small, medium = _timed(SMALL, ".csv", 3), _timed(MEDIUM, ".csv", 3)
    each_game = medium[0] / MEDIUM, small[0] / SMALL
    return [
        Row(f"{SMALL:,} games from CSV, against executemany", *small),
        Row(f"{MEDIUM:,} games from CSV, against executemany", *medium, 4),
        Row(f"each game, at {MEDIUM:,} against {SMALL:,}", *each_game, 1.5),
        Row(f"{MEDIUM:,} games from .xlsx, against executemany", *_timed(MEDIUM, ".xlsx", 1)),
    ]
