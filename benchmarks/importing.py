"""`import_games` on a made-up sheet."""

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
from openpyxl import Workbook
from timing import MEDIUM, SMALL, Row, seconds_of

from club.backups.tables import as_default
from club.base.database import prepare_database
from club.ledger.models import Game
from club.ledger.rule_sets import default_rule_set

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


def _import(sheet: Path, games: int) -> float:
    said = io.StringIO()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        shutil.copyfile(settings.DATA_DIR / FILE, Path(scratch, FILE))
        with opened(Path(scratch)) as database, as_default(database):
            seconds = seconds_of(
                partial(call_command, "import_games", sheet, stdout=said, stderr=said)
            )
            if Game.objects.count() != games:
                raise RuntimeError(f"The import failed: {said.getvalue()}")
    return seconds


def _timed(games: int, suffix: str, runs: int) -> float:
    sheet = settings.DATA_DIR / f"sheet{suffix}"
    write(sheet, games)
    return statistics.median(_import(sheet, games) for _run in range(runs))


def measure(_folder: Path) -> list[Row]:
    prepare_database()
    default_rule_set()
    connection.close()
    small, medium = _timed(SMALL, ".csv", 3), _timed(MEDIUM, ".csv", 3)
    return [
        Row(f"{MEDIUM:,} games from CSV", medium),
        Row(f"each game, at {MEDIUM:,} against {SMALL:,}", medium / MEDIUM, small / SMALL, 1.5),
        Row(f"{MEDIUM:,} games from .xlsx", _timed(MEDIUM, ".xlsx", 1)),
    ]
