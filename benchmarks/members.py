"""Every page in a club of 20,000 members, against one of 200 with the same games."""

import json
import os
import re
import statistics
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from clubs import copy_of, opened
from crowd_cases import CASES, TABLE, Case
from crowds import PAGES
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.test import Client
from pages import Site, slip
from timing import FEW, MANY, Row, seconds_of

from club.backups.tables import as_default
from club.base.database import prepare_database
from club.members import memory
from club.members.models import Account, Club

AT_MOST, MOST_BYTES = 3, 200_000
RUNS, CLOSER_RUNS = 1, 5  # the second for a page that comes near the target
# Files that list everybody who played or belongs, as they are meant to.
LEFT_OUT = (
    *("exports:roster", "exports:workbook", "exports:period_workbook", "exports:season_workbook"),
    "backups:download_backup",
    "backups:check",  # It verifies every game, in either club.
)
_STANDINGS = (
    *("period=all", "period=all&page=2", "period=all&sort=-top_rate", "period=all&sort=-rating"),
    *("period=all&sort=name", "period=all&group=1", "year={year}", "month={month}"),
)
_MORE = (
    *(f"/standings/?{query}" for query in _STANDINGS),
    *("/standings/members/150/?year={year}", "{board:show}?show=year", "{members:search}?q=き"),
    "{members:search}?q=該当なし",
    *("{exports:poster}?year={year}", "{insights:race}?period=all", "{members:list}?page=2"),
    "{insights:needs}?" + TABLE,
    "{insights:needs}?standings=all&" + TABLE,
    *("/api/v1/standings", "/api/v1/standings?by=rating", "/api/v1/members", "/api/v1/games"),
)


class Crowd(Site):
    def __init__(self, database: Database, pages: dict[str, Any]) -> None:
        super().__init__(database)
        self.seats = count(10, 4)
        self.figures = memory.Memory(memory.figures.most)
        token = {"Authorization": f"Bearer {pages['token']}"}
        self.readers = {role: Client(headers=token) for role in ("owner", "viewer")}
        with as_default(database):
            self.readers["owner"].force_login(Account.objects.get(username="owner"))
            self.readers["viewer"].post(pages["addresses"]["league:me"], {"member": 150})
            self.routes = pages["addresses"]
            self.addresses = dict(_addresses(self.routes, self))

    def arrange(self, case: Case) -> None:
        with as_default(self.database):
            values = case.arrange()
            self.addresses |= {case.name_of(x): self.filled(x, **values) for x in case.pages}

    def filled(self, address: str, **more: object) -> str:
        values = self.routes | {"year": Club.load().today().year, "month": self.month} | more
        return re.sub(r"\{(.+?)\}", lambda key: str(values[key[1]]), address)

    def read(self, name: str, role: str) -> tuple[float, int, int]:
        """Returns the seconds, the status and the bytes."""
        answers: list[Any] = []
        memory.figures = self.figures  # Each club has a server's memory to itself.
        with as_default(self.database):
            get = partial(self.readers[role].get, self.addresses[name])
            seconds = seconds_of(lambda: answers.append(get()))
            return seconds, answers[0].status_code, len(answers[0].getvalue())

    def first_after_a_save(self, name: str, role: str) -> tuple[float, int, int]:
        with as_default(self.database):
            first = next(self.seats) % 180 + 10
            self.slip = slip(list(range(first, first + 4)), table=9)
            self.press("save")
        return self.read(name, role)


def _addresses(routes: dict[str, str], site: Crowd) -> Iterator[tuple[str, str]]:
    yield from ((name, address) for name, address in routes.items() if name not in LEFT_OUT)
    yield from ((each, site.filled(each)) for each in _MORE)


def _compared(name: str, role: str, many: Crowd, few: Crowd) -> Row | None:
    """None for a route that shows this role no page. The first reading fills the memory."""
    _first, status, _size = few.read(name, role)
    if status >= 500:
        raise RuntimeError(f"This failed: {name}")
    if status != 200:
        return None
    cold = many.read(name, role)[0]
    for runs in (RUNS, CLOSER_RUNS):
        turns = [[x.first_after_a_save(name, role) for x in (many, few)] for _run in range(runs)]
        seconds, baseline = (statistics.median(turn[n][0] for turn in turns) for n in (0, 1))
        if seconds < 2 * baseline:
            break
    size = turns[-1][0][2]
    remark = f"{size / 1000:.0f} kB" + f"; {cold:.1f} s the very first time" * (cold > 0.5)
    return Row(f"{name}, {role}", seconds, baseline, AT_MOST, remark, size > MOST_BYTES)


def measure(folder: Path) -> list[Row]:
    prepare_database()
    only, rows = os.environ.get("PAGES", ""), []
    with ExitStack() as stack:
        many, few = (
            Crowd(
                stack.enter_context(opened(copy_of(folder, f"{members}-members"))),
                json.loads((folder / f"{members}-members" / PAGES).read_text()),
            )
            for members in (MANY, FEW)
        )
        for name in filter(partial(re.search, only), many.addresses):
            rows += [_compared(name, role, many, few) for role in many.readers]
        for case in CASES:
            names = list(filter(partial(re.search, only), map(case.name_of, case.pages)))
            for site in (many, few) if names else ():
                site.arrange(case)
            rows += [_compared(name, role, many, few) for name in names for role in many.readers]
        for site in (many, few):
            site.doing(Site.check_saves)()
    return [row for row in rows if row]
