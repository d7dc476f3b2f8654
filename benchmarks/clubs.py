"""Made-up clubs of any age: 200 members, and the same 2,000 games in every month."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.utils import ConnectionHandler
from django.utils import timezone
from timing import seconds_of

from club.base.bulk import insert_rows
from club.base.database import prepare_database
from club.base.dates import HOUR, Month
from club.ledger import services
from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings, log_change, write_transaction
from club.members.models import Account, Change, Club, Member
from club.server.demo import fill_demo
from club.server.demo.play import made_up_game

MEMBERS, GAMES_A_MONTH = 200, 2000
FILE = "jancho.sqlite3"


def build(games: int) -> float:
    """Fills this process's own database, up to the end of last month. Returns the seconds."""

    def fill() -> None:
        prepare_database()
        owner = fill_demo(members=MEMBERS, games=0)
        month, last = list(a_month_of_games()), last_month()
        for ago in reversed(range(games // GAMES_A_MONTH)):
            first = last.shifted(-ago).first
            days = (first + timedelta(days=28 * n // GAMES_A_MONTH) for n in range(GAMES_A_MONTH))
            with write_transaction():
                _lengthen_the_log(GAMES_A_MONTH - 1)
                record_month([replace(game, day=next(days)) for game in month], owner, not ago)
        connection.close()

    return seconds_of(fill)


def record_month(games: list[services.GameEntry], by: Account, is_last: bool) -> None:
    """As an import does, which looks for no twins. The last month also leaves tables in use."""
    with write_transaction():
        line = None if is_last else log_change("game.recorded", by, games=len(games))
        services.record(games, by, imported_by=line)


def switch_extras_on(by: Account | None) -> None:
    extras = ("league", "seating", "floor", "tournaments", "board", "rating", "grades")
    change_settings(by, keeps_hands=True, **{f"has_{extra}": True for extra in extras})


def last_month() -> Month:
    return Month.of(Club.load().today()).shifted(-1)


def a_month_of_games() -> Iterator[services.GameEntry]:
    dice, rule_set = Random(1), default_rule_set()
    members = list(Member.objects.order_by("pk").values_list("pk", flat=True))
    for number in range(GAMES_A_MONTH):
        yield services.GameEntry(
            players=dice.sample(members, 4),
            game=made_up_game(rule_set.newest_first[0].rules, [100] * 4, dice),
            rules=rule_set,
            time=12 * HOUR + 20 * number,
            table=number % 10 + 1,
        )


def _lengthen_the_log(lines: int) -> None:
    """A real club's log has a line for each game, because they are entered one by one."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    row = (now, "game.recorded", "", '{"games": 0}')
    insert_rows(Change, ("at", "code", "reason", "data"), [row] * lines)


def copy_of(folder: Path, club: int | str) -> Path:
    """A data folder that may be written to, within this process's own."""
    copy = settings.DATA_DIR / str(club)
    copy.mkdir(exist_ok=True)
    shutil.copyfile(folder / str(club) / FILE, copy / FILE)
    return copy


@contextmanager
def opened(data: Path) -> Iterator[Database]:
    """With the settings that Jancho itself runs on."""
    described = settings.DATABASES[DEFAULT_DB_ALIAS] | {"NAME": data / FILE}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    try:
        yield database
    finally:
        database.close()
