"""From the start command to the first page, and the weight of the standings."""

import re
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from clubs import copy_of
from django.conf import settings
from serving import Phone, serving
from timing import MANAGE, MEDIUM, ROOT, Row, seconds_of

RUNS = 5
START = [MANAGE[0], str(ROOT / "scripts" / "start.py")]


def _to_the_first_page(data: Path | None, options: Sequence[str] = ()) -> float:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as empty:
        start = time.perf_counter()
        with serving(data or Path(empty), command=[*START, *options]) as server:
            Phone(server).get(server.first_page)
            return time.perf_counter() - start


def _weight(data: Path) -> Row:
    with serving(data) as server:
        phone, pages = Phone(server), []
        seconds = seconds_of(lambda: pages.append(phone.get("/standings/?period=all")))
        alone = phone.received
        for file in set(re.findall(r'"(/static/[^"#]+)', pages[0])):
            phone.get(file)
    sizes = f"{alone / 1000:.1f} kB, and {phone.received / 1000:.1f} kB with all that it loads"
    return Row("a new server's first all-time standings", seconds, remark=sizes)


def measure(folder: Path) -> list[Row]:
    data = copy_of(folder, MEDIUM)
    _to_the_first_page(data)  # It installs, migrates and backs up, which happen once.
    starts: dict[str, tuple[Path | None, list[str]]] = {
        "an empty folder": (None, []),
        f"{MEDIUM:,} games": (data, []),
        "the sample club": (None, ["--demo"]),
    }
    rows = [
        Row(
            f"start to first page, {name}",
            statistics.median(_to_the_first_page(*how) for _run in range(RUNS)),
        )
        for name, how in starts.items()
    ]
    return [*rows, _weight(data)]
