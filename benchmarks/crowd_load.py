"""Saving games on a real server with 20,000 members, while phones browse or it publishes."""

import json
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from threading import Event

from clubs import copy_of, opened
from crowds import PAGES
from django.conf import settings
from django.test import override_settings
from load import signed_in
from pages import slip, typed
from serving import Phone, Server, serving
from timing import MANY, Row, seconds_of

from club.backups.tables import as_default, migrate
from club.members.models import Club
from club.publishing import services, state

PHONES, SECONDS_ON_A_PAGE = 10, 5
SAVES, SECONDS_A_SAVE = 40, 0.6
AT_MOST, MOST_MEGABYTES = 3, 300
_COSTLY = ("league:front", "league:member", "league:grades", "insights:records", "board:show")
_STANDINGS = ("", "period=all", "period=all&sort=-rating", "period=all&page=50", "year={year}")


def _slow_saves(
    phone: Phone, forms: Sequence[dict[str, object]], goes_on: Callable[[], bool] = lambda: False
) -> float:
    """The 95th percentile of `SAVES`, and of any more while it `goes_on`."""
    times: list[float] = []
    dice, turns = Random(1), cycle(forms)
    phone.connection.close()  # The server may have done so by now, and it opens again.
    while len(times) < SAVES or goes_on():
        time.sleep(dice.uniform(0, 2 * SECONDS_A_SAVE) * (1 if len(times) < SAVES else 5))
        times.append(_seconds_to_save(phone, next(turns)))
    return statistics.quantiles(times, n=20)[-1]


def _seconds_to_save(phone: Phone, form: dict[str, object]) -> float:
    fields = typed(form)
    return seconds_of(lambda: phone.post("/enter/", fields, **{"HX-Request": "true"}))


@contextmanager
def _browsing(server: Server, pages: Sequence[str]) -> Iterator[None]:
    ending = Event()

    def browse(number: int) -> None:
        phone, dice = Phone(server), Random(number)
        while not ending.wait(dice.uniform(0, 2 * SECONDS_ON_A_PAGE)):
            phone.get(dice.choice(pages))

    first = Phone(server)
    for page in pages:  # The server has been running for a while.
        first.get(page)
    with ThreadPoolExecutor(PHONES) as pool:
        phones = pool.map(browse, range(PHONES))
        try:
            yield
        finally:
            ending.set()
    list(phones)


def _while_publishing(data: Path, owner: Phone, forms: Sequence[dict[str, object]]) -> float:
    (site := settings.DATA_DIR / "site").mkdir()
    with override_settings(DATA_DIR=data), opened(data) as database, as_default(database):
        place = state.Destination(way="folder", folder=str(site))
        services.publish_to(place, None, with_pocket=True)
        owner.post("/publishing/act/", {"place": state.load().mark, "action": "send"})
        seconds = _slow_saves(owner, forms, lambda: state.load().is_asked)
    if not (site / "index.html").exists():
        raise RuntimeError("The site was not published.")
    return seconds


def _row(name: str, seconds: float, idle: float, server: Server) -> Row:
    peak = server.peak_megabytes()
    remark = f"the server's peak memory {peak} MB (under {MOST_MEGABYTES})"
    return Row(
        f"95% of saves, {name}, against idle",
        seconds,
        idle,
        AT_MOST,
        remark,
        peak >= MOST_MEGABYTES,
    )


def measure(folder: Path) -> list[Row]:
    data = copy_of(folder, f"{MANY}-members")
    routes = json.loads((folder / f"{MANY}-members" / PAGES).read_text())["addresses"]
    with opened(data) as database, as_default(database):
        migrate(database)
        forms = [slip([10 + 4 * n + seat for seat in range(4)], 11 + n) for n in range(10)]
        year = Club.load().today().year
    pages = [routes[name] for name in _COSTLY]
    pages += [f"/standings/?{query.format(year=year)}" for query in _STANDINGS]
    with serving(data) as server:
        while not any((data / "backups").glob("*.sqlite3")):  # The day's backup comes first.
            time.sleep(1)
        idle = _slow_saves(owner := signed_in(server, 0), forms)
        with _browsing(server, pages):
            busy = _slow_saves(owner, forms)
        rows = [_row(f"{PHONES} phones browsing", busy, idle, server)]
        busy = _while_publishing(data, owner, forms)
        return [*rows, _row("while publishing", busy, idle, server)]
