"""Times `import_games` on made-up sheets. Usage: python benchmarks/importing.py [GAMES ...]

Each run is a new process with an empty data folder, so start-up and migration are included.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from openpyxl import Workbook

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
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


def measure(games: int, suffix: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"sheet{suffix}")
        write(file, games)
        environment = os.environ | {"JANCHO_DATA": folder, "DATABASE_URL": "", "LC_ALL": "C"}
        command = [sys.executable, str(MANAGE), "import_games", str(file)]
        start = time.perf_counter()
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            said = process.stdout.read() if process.stdout else b""
            usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - start
    if f"Games imported: {games}.".encode() not in said:
        sys.exit(f"The import of {games} games failed.")
    return f"{games:>9,} games {suffix:6}{seconds:7.1f} s{usage.ru_maxrss / 1024:7.0f} MB"


if __name__ == "__main__":
    for size in list(map(int, sys.argv[1:])) or [10_000, 100_000]:
        for kind in (".csv", ".xlsx"):
            print(measure(size, kind), flush=True)
