"""Standings, a member's page and saving a game, through Django's whole stack in this process."""

import io
import json
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from clubs import MEMBERS, copy_of, last_month, opened, switch_extras_on
from django.core.management import call_command
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.test import Client
from timing import LARGE, MEDIUM, SMALL, Row, Work, medians

from club.backups.tables import as_default, migrate
from club.base.database import prepare_database
from club.league.awards import titles
from club.league.checkpoints import replayed
from club.league.grades.replay import Grades
from club.league.ratings import Ratings
from club.league.standings import standings
from club.ledger.models import Game
from club.ledger.rule_sets import default_rule_set
from club.ledger.selectors import Scope
from club.members.models import Account, Club, Member
from scoring.standings.tally import NUMBERS

RUNS = 40
# A thread in the background would not open the club that is being timed.
titles.MOST_TOTALS_IN_A_REQUEST = 10**9
# NOT INDEXED is the faster plan: through the index on members it takes twice as long.
_SCAN = (
    f"SELECT member_id, {', '.join(f'sum({column})' for column in NUMBERS)} "
    "FROM ledger_result NOT INDEXED GROUP BY member_id"
)


# With no tie, nobody bust, and no two alike, which the form would ask about.
_SCORES = product(range(390, 450), range(260, 300), range(180, 200))


def slip(players: list[int], table: int = 1) -> dict[str, Any]:
    """The entry form, with its players."""
    columns = [{"member": player} for player in players]
    house = {"rule_set": default_rule_set().pk, "epoch": str(Club.load().epoch)}
    return house | {"table": table, "columns": columns}


def typed(form: dict[str, Any], action: str = "save") -> dict[str, Any]:
    """The request for a new game of three scores."""
    scores = zip(form["columns"], [*next(_SCORES), ""], strict=True)
    columns = [column | {"points": str(score)} for column, score in scores]
    return {"do": action, "slip": json.dumps(form | {"columns": columns, "key": uuid.uuid4().hex})}


class Site:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.staff, self.viewer = (Client(headers={"Accept-Encoding": "gzip"}) for _ in range(2))
        migrate(database)
        with as_default(database):
            self.staff.force_login(Account.objects.get(role="staff"))
            players = list(Member.objects.order_by("pk").values_list("pk", flat=True)[:4])
            self.slip, self.month, self.games = slip(players), last_month(), Game.objects.count()

    def doing(self, work: Callable[["Site"], object]) -> Work:
        def run() -> None:
            with as_default(self.database):
                work(self)

        return run

    def get(self, address: str) -> None:
        _expect(self.viewer.get(address.format(month=self.month)).status_code == 200, address)

    def press(self, action: str) -> None:
        data = typed(self.slip, action)
        answer = self.staff.post("/enter/", data, headers={"HX-Request": "true"})
        _expect(answer.status_code == 200, action)
        self.games += action == "save"

    def use_extras(self) -> None:
        switch_extras_on(None)
        replayed(Ratings, 4)
        replayed(Grades, 4)

    def check_saves(self) -> None:
        _expect(Game.objects.count() == self.games, "saving every game")

    def scan(self) -> None:
        with self.database.cursor() as cursor:
            _expect(len(cursor.execute(_SCAN).fetchall()) == MEMBERS, "the scan")


def _expect(holds: bool, what: str) -> None:
    if not holds:
        raise RuntimeError(f"This failed: {what}")


def _page(address: str) -> Callable[[Site], None]:
    return partial(Site.get, address=address)


def _saving(*sites: Site) -> Work:
    return lambda: [site.doing(partial(Site.press, action="save"))() for site in sites]


def _against_a_scan(site: Site) -> list[Row]:
    works: dict[str, tuple[Callable[[Site], object], float]] = {
        "all-time standings": (lambda _site: standings(Scope()), 1 / 50),
        "  their page": (_page("/standings/?period=all"), 1 / 20),
        "  their command": (lambda _site: call_command("standings", stdout=io.StringIO()), 1 / 10),
    }
    timed = [Site.scan, *(work for work, _target in works.values())]
    scan, *times = medians(list(map(site.doing, timed)), RUNS // 2, before=_saving(site))
    return [
        Row(f"{name}, {MEDIUM:,} games, against a scan", seconds, scan, target)
        for (name, (_work, target)), seconds in zip(works.items(), times, strict=True)
    ]


def _old_against_young(old: Site, young: Site) -> list[Row]:
    works: dict[str, tuple[Callable[[Site], object], float | None]] = {
        "all-time standings": (_page("/standings/?period=all"), 1.5),
        "a month's standings": (_page("/standings/?month={month}"), 1.5),
        "a member's page": (_page("/standings/members/1/"), 2),
        "the live preview": (partial(Site.press, action="preview"), None),
        "saving a game": (partial(Site.press, action="save"), 1.5),
    }
    rows = []
    for name, (work, target) in works.items():
        both = [old.doing(work), young.doing(work)]
        seconds, baseline = medians(both, RUNS, before=_saving(old, young))
        rows.append(Row(f"{name}, {LARGE:,} games against {SMALL:,}", seconds, baseline, target))
    for site in (old, young):
        site.doing(Site.check_saves)()
    return rows


def measure(folder: Path) -> list[Row]:
    prepare_database()
    with ExitStack() as stack:
        young, middle, old = (
            Site(stack.enter_context(opened(copy_of(folder, games))))
            for games in (SMALL, MEDIUM, LARGE)
        )
        for site in (young, middle, old):
            site.doing(Site.use_extras)()
        return _against_a_scan(middle) + _old_against_young(old, young)
