"""What the league's extras cost a reader: a long season, and figures that need a replay."""

import shutil
from datetime import timedelta
from functools import partial
from pathlib import Path

from clubs import FILE, GAMES_A_MONTH
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from pages import RUNS, Site
from timing import MEDIUM, Row, medians, seconds_of

from club.base.database import prepare_database
from club.league.catching_up import background
from club.members.changes import change_settings
from club.members.models import Club
from club.seasons.models import Competition
from club.seasons.services import save_season

SEASON_GAMES = 16_000


def _first_read(site: Site, name: str, address: str) -> Row:
    """The replay that it starts runs beside it, as in a server."""
    seconds = seconds_of(partial(site.get, address))
    replay = seconds + sum(seconds_of(x.join) for x in list(background.threads.values()))
    return Row(f"the first read of {name}, against their replay", seconds, replay, 1 / 4)


def _season(site: Site) -> Row:
    first = site.month.shifted(1 - SEASON_GAMES // GAMES_A_MONTH).first
    last = Club.load().today() + timedelta(days=1)
    season = save_season(Competition(name="Long", first=first, last=last), None)
    pages = (season.get_absolute_url(), "/standings/?month={month}")
    works = [partial(site.get, address) for address in pages]
    seconds, month = medians(works, RUNS // 2, before=partial(site.press, "save"))
    return Row(f"a season of {SEASON_GAMES:,} games, against a month", seconds, month, 3)


def measure(folder: Path) -> list[Row]:
    shutil.copyfile(folder / str(MEDIUM) / FILE, settings.DATA_DIR / FILE)
    prepare_database()
    site = Site(connections[DEFAULT_DB_ALIAS])
    site.get("/standings/?period=all")  # so that loading the templates is not counted
    change_settings(None, has_league=True, has_rating=True)
    rows = [
        _first_read(site, "ratings", "/standings/?period=all"),
        _first_read(site, "records", "/standings/records/"),
    ]
    site.use_extras()
    return [*rows, _season(site)]
