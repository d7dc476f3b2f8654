"""Times the pages of a made-up club. Usage: python benchmarks/pages.py [--games N] [--members N]

Each request goes through Django's whole stack, in this process, to a real SQLite file.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django

RUNS = 40


def requests(games: int, members: int) -> dict[str, Callable[[], Any]]:
    from django.db.models import Count
    from django.test import Client

    from club.base.database import prepare_database
    from club.base.dates import Month
    from club.ledger.models import Game
    from club.members.models import Club, Member
    from club.server.demo import fill_demo

    prepare_database()
    staff, viewer = (Client(headers={"Accept-Encoding": "gzip"}) for _ in range(2))
    staff.force_login(fill_demo(members=members, games=games))
    today = Club.load().today()
    month = Month.of(today).shifted(-1)
    regulars = list(Member.objects.annotate(played=Count("results")).order_by("-played")[:4])
    slip = {"day": today, "table": 1, "player": [member.pk for member in regulars]}
    slip |= {"points0": "423", "points1": "281", "points2": "186"}

    def press(action: str) -> Any:
        data = slip | {"do": action, "key": uuid.uuid4().hex}
        return staff.post("/enter/", data, headers={"HX-Request": "true"})

    before = Game.objects.count()
    if press("save").status_code != 200 or Game.objects.count() != before + 1:
        sys.exit("The benchmark's game was not saved.")
    return {
        "a month's standings": lambda: viewer.get(f"/standings/?month={month}"),
        "all-time standings": lambda: viewer.get("/standings/?period=all"),
        "the busiest member's page": lambda: viewer.get(f"/standings/members/{regulars[0].pk}/"),
        "the live preview": lambda: press("preview"),
        "saving a game": lambda: press("save"),
    }


def measure(name: str, request: Callable[[], Any]) -> str:
    times = []
    for _ in range(RUNS + 1):
        start = time.perf_counter()
        response = request()
        times.append(1000 * (time.perf_counter() - start))
        if response.status_code != 200:
            sys.exit(f"{name}: status {response.status_code}")
    warm = times[1:]
    median, slow = statistics.median(warm), statistics.quantiles(warm, n=20)[-1]
    return f"{name:28}{median:10.0f}{slow:10.0f}{len(response.content) / 1000:10.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--members", type=int, default=200)
    asked = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            JANCHO_DATA=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="club.settings"
        )
        django.setup()
        timed = requests(asked.games, asked.members)
        print(f"{asked.games:,} games, {asked.members} members, {RUNS} runs each")
        print(f"{'':28}{'median ms':>10}{'95% ms':>10}{'kB':>10}")
        for name, request in timed.items():
            print(measure(name, request))


if __name__ == "__main__":
    main()
