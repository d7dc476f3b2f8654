"""`import_games` on a made-up sheet, against a bare `executemany` of the rows that it wrote."""

import csv
import io
import json
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from clubs import FILE, opened
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from openpyxl import Workbook
from timing import MEDIUM, SMALL, Row, seconds_of

from club.base.database import prepare_database
from club.ledger.derived import Movements, players_of, results_of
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


class Times(NamedTuple):
    whole: float
    bare: float
    reading: float  # a dry run: reading the file, and checking and settling its games
    deriving: float  # from settled games to the values of their rows


def _import_and_baselines(sheet: Path, games: int) -> Times:
    said = io.StringIO()
    importing = partial(call_command, "import_games", sheet, stdout=said, stderr=said)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        ours, bare = Path(scratch, "ours"), Path(scratch, "bare")
        ours.mkdir()
        shutil.copyfile(settings.DATA_DIR / FILE, ours / FILE)
        with opened(ours) as database, standing_in(database):
            reading = seconds_of(partial(importing, dry_run=True))
            whole = seconds_of(importing)
            if Game.objects.count() != games:
                raise RuntimeError(f"The import failed: {said.getvalue()}")
            deriving = _derive_again() * games / SMALL
        shutil.copytree(ours, bare)
        with opened(ours) as source, opened(bare) as target:
            return Times(whole, _write_again(source, target), reading, deriving)


def _derive_again() -> float:
    """Only the JSON, the checksums, the results and their totals, for the first games."""
    revisions = list(Revision.objects.current().order_by("pk")[:SMALL])
    members = players_of(revisions)
    for revision in revisions:
        results_of(revision, members)  # It is settled here, before the clock starts.

    def derive() -> None:
        totals = Movements()
        for revision in revisions:
            json.dumps(revision.players), json.dumps(revision.played.as_json())
            revision.right_seal()
            totals.add_results(results_of(revision, members))
        totals.sums()

    return seconds_of(derive)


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


def _timed(games: int, suffix: str, runs: int) -> Times:
    sheet = settings.DATA_DIR / f"sheet{suffix}"
    write(sheet, games)
    each_run = [_import_and_baselines(sheet, games) for _run in range(runs)]
    return Times._make(map(statistics.median, zip(*each_run, strict=True)))


def measure(_folder: Path) -> list[Row]:
    prepare_database()
    default_rule_set()
    connection.close()
    small, medium = _timed(SMALL, ".csv", 3), _timed(MEDIUM, ".csv", 3)
    xlsx, floor = _timed(MEDIUM, ".xlsx", 1), medium.reading + medium.deriving + medium.bare
    each_game = medium.whole / MEDIUM, small.whole / SMALL
    return [
        Row(f"{MEDIUM:,} games from CSV, against executemany", medium.whole, medium.bare, 4),
        Row("  reading, checking and settling alone", medium.reading, medium.bare),
        Row("  making the rows' values alone", medium.deriving, medium.bare),
        Row("  the floor: those two and executemany", floor, medium.bare),
        Row(f"each game, at {MEDIUM:,} against {SMALL:,}", *each_game, 1.5),
        Row(f"{MEDIUM:,} games from .xlsx, against executemany", xlsx.whole, xlsx.bare),
    ]
