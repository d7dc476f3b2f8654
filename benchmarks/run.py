"""Times Jancho beside its baselines, on made-up clubs. docs/performance.md gives the method.

Usage: python benchmarks/run.py [PART ...] [--keep FOLDER] [--postgres URL]
"""

import argparse
import gc
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import django
from timing import FEW, LARGE, MANY, MEDIUM, ROOT, SMALL, Row, peak_megabytes

sys.path.insert(0, str(ROOT))

PARTS = (
    "pages",
    "members",
    "crowd_load",
    "league",
    "importing",
    "workbook",
    "load",
    "hall",
    "starting",
    "seating",
)
_CLUBS: dict[str, tuple[Any, ...]] = {  # what builds those that a part needs, and their sizes
    "pages": ("clubs", SMALL, MEDIUM, LARGE),
    "members": ("crowds", FEW, MANY),
    "crowd_load": ("crowds", MANY),
    "importing": ("clubs",),
    "seating": ("clubs",),
}


def apart(data: Path, module: str, function: str, *arguments: object) -> tuple[Any, int]:
    """Calls it in a new process, so that the peak memory that comes back is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_call, data, module, function, *arguments).result()


def _call(data: Path, module: str, function: str, *arguments: object) -> tuple[Any, int]:
    from club.cli import OBJECTS_BETWEEN_COLLECTIONS

    os.environ.update(
        JANCHO_DATA=str(data), DATABASE_URL="", DJANGO_SETTINGS_MODULE="club.settings", LC_ALL="C"
    )
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as `jancho` does
    django.setup()
    return getattr(import_module(module), function)(*arguments), peak_megabytes()


def build(folder: Path, module: str, size: int) -> None:
    name = str(size) if module == "clubs" else f"{size}-members"
    if not (folder / f"{name}.built").exists():
        seconds, peak = apart(folder / name, module, "build", size)
        print(f"Built the club {name} in {seconds:.0f} s, with {peak} MB.", flush=True)
        (folder / f"{name}.built").touch()


def measure(part: str, folder: Path, postgres: str | None) -> list[Row]:
    module, *sizes = _CLUBS.get(part, ("clubs", MEDIUM))
    for size in sizes:
        build(folder, module, size)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        more = [postgres] if part == "load" else []
        measured, peak = apart(Path(scratch), part, "measure", folder, *more)
    rows: list[Row] = measured
    print(f"\n{part} (peak memory {peak} MB)", *rows, sep="\n", flush=True)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--keep", type=Path, help="where the clubs stay, for the next run")
    parser.add_argument(
        "--postgres",
        metavar="URL",
        default=os.environ.get("TEST_DATABASE_URL"),
        help="a PostgreSQL server on which a database may be made, to run the load there too",
    )
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (asked.keep or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        rows = [row for p in asked.parts or PARTS for row in measure(p, folder, asked.postgres)]
    sys.exit(any(row.is_missed for row in rows))


if __name__ == "__main__":
    main()
