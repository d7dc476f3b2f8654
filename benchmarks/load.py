"""Saving games on a real server, alone and while a full room follows the standings."""

import re
import statistics
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import repeat
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

from clubs import copy_of, opened
from django.conf import settings
from pages import slip, typed
from serving import Phone, Server, environment, serving
from timing import MANAGE, MEDIUM, Row, seconds_of

from club.backups.tables import as_default, migrate
from club.server.demo.filling import demo_accounts

PHONES = 200
TABLES, SECONDS_A_GAME = 10, 6  # far faster than play, to have enough saves to count
SECONDS = 60
STANDINGS = "/standings/?period=all"

Forms = Iterator[tuple[str, dict[str, object]]]  # what one of the staff saves next, and where


class Room(NamedTuple):
    forms: Sequence[Forms]  # for each of `TABLES` staff
    open_page: Callable[[Phone, int], str]  # given the phone's number
    ask: Callable[[Phone, str], str]  # given the stamp of what it shows
    poll_seconds: int = 5


def _turns(every: float, dice: Random) -> Iterator[None]:
    """Once in each period, at a moment of its own, however long the last turn took."""
    start = time.monotonic() + dice.uniform(0, every)
    for turn in range(int(SECONDS / every)):
        time.sleep(max(0, start + turn * every - time.monotonic()))
        yield


def _follow(phone: Phone, page: str, dice: Random, *, room: Room) -> list[float]:
    """As the page's script does."""
    waits = []
    for _turn in _turns(room.poll_seconds, dice):
        start, stamp = time.perf_counter(), re.findall(r'data-stamp="([^"]+)', page)[0]
        page = room.ask(phone, stamp) or page
        waits.append(time.perf_counter() - start)
    return waits


def _enter_games(phone: Phone, forms: Forms, dice: Random) -> list[float]:
    def save() -> None:
        address, form = next(forms)
        phone.post(address, typed(form), **{"HX-Request": "true"})

    return [seconds_of(save) for _turn in _turns(SECONDS_A_GAME, dice)]


def signed_in(server: Server, account: int = -1) -> Phone:
    phone, (names, password) = Phone(server), demo_accounts()
    phone.get("/sign-in/")
    phone.post("/sign-in/", {"username": names[account], "password": password})
    return phone


def _evening(servers: Sequence[Server], room: Room, phones: int) -> tuple[list[float], list[float]]:
    """The seconds of each save, and of each poll. Any error ends the benchmark."""
    staff = [signed_in(servers[n % len(servers)]) for n in range(TABLES)]
    viewers = [Phone(servers[n % len(servers)]) for n in range(phones)]
    pages = list(map(room.open_page, viewers, range(phones)))
    for phone in (*staff, *viewers):
        phone.connection.close()  # The server may have done so by now, and it opens again.
    with ThreadPoolExecutor(TABLES + phones) as pool:
        saves = pool.map(_enter_games, staff, room.forms, map(Random, range(TABLES)))
        dice = map(Random, range(TABLES, TABLES + phones))
        polls = pool.map(partial(_follow, room=room), viewers, pages, dice)
        return [s for own in saves for s in own], [s for own in polls for s in own]


def _jancho(data: Path, url: str, *arguments: str) -> str:
    command = [*MANAGE, *arguments]
    return subprocess.check_output(command, env=environment(data, url), encoding="utf-8")


def _slowest_twentieth(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def under_load(name: str, data: Path, url: str, room: Room) -> list[Row]:
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(data, url)) for _server in range(2 if url else 1)]
        while not any((data / "backups").glob("*.sqlite3")):  # The day's backup comes first.
            time.sleep(1)
        idle, _none = _evening(servers, room, 0)
        busy, polls = _evening(servers, room, PHONES)
        peak = max(server.peak_megabytes() for server in servers)
    games = MEDIUM + len(idle) + len(busy)
    if f"Games checked: {games}." not in _jancho(data, url, "verify"):
        raise RuntimeError(f"The ledger doesn't hold {games} games.")
    remark = f"({len(busy)} saves, none lost; a server's peak memory {peak} MB)"
    saves, baseline, slow_polls = map(_slowest_twentieth, (busy, idle, polls))
    return [
        Row(f"{name}: 95% of saves, against idle", saves, baseline, 3, remark),
        Row(f"{name}: 95% of {len(polls):,} polls", slow_polls),
    ]


@contextmanager
def _database_on(server_url: str) -> Iterator[str]:
    import psycopg  # A club that uses SQLite doesn't have it.

    name = f"jancho_benchmark_{uuid.uuid4().hex}"
    address = urlsplit(server_url)
    with psycopg.connect(address._replace(path="/postgres").geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield address._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _epoch_in(url: str) -> str:
    """A restore renews it, and a form from before is not saved without a question."""
    import psycopg

    with psycopg.connect(url) as database:
        [(epoch,)] = database.execute("SELECT epoch FROM members_club")
    return str(epoch)


def _room(forms: Sequence[dict[str, object]]) -> Room:
    return Room(
        [repeat(("/enter/", form)) for form in forms],
        lambda phone, _number: phone.get(STANDINGS),
        lambda phone, stamp: phone.get(STANDINGS, **{"Jancho-Stamp": stamp}),
    )


def measure(folder: Path, postgres: str | None) -> list[Row]:
    data, backup = copy_of(folder, MEDIUM), str(settings.DATA_DIR / "backup.sqlite3")
    with opened(data) as database, as_default(database):
        migrate(database)
        forms = [slip([4 * n + seat for seat in range(1, 5)], n + 1) for n in range(TABLES)]
    _jancho(data, "", "backup", backup)
    rows = under_load("SQLite", data, "", _room(forms))
    if postgres:
        with _database_on(postgres) as url:
            _jancho(settings.DATA_DIR / "postgres", url, "restore", backup)
            room = _room([form | {"epoch": _epoch_in(url)} for form in forms])
            rows += under_load("PostgreSQL, 2 servers", settings.DATA_DIR / "postgres", url, room)
    return rows
