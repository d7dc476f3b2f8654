"""The made-up club that `serve --demo`, the benchmarks and the screenshots use."""

from datetime import timedelta
from random import Random

from club.members.changes import change_settings, change_texts
from club.members.models import Account
from club.server.demo import awards, parlor, seasons, seating, table, tournament
from club.server.demo.filling import demo_accounts, fill_demo
from club.server.demo.fixture import fixture

__all__ = ["demo_accounts", "fill_demo", "fill_demo_with_extras"]


def fill_demo_with_extras(games: int = 1500) -> Account:
    """With everything switched on that a club can switch on. Returns the owner."""
    owner = fill_demo(members=34, games=games)
    today, rng = change_settings(owner, has_rating=True).today(), Random(1)
    for extra in (table, seasons, seating, awards, tournament, parlor):
        extra.furnish(owner, today, rng)
    news = fixture("club")["news"]
    change_texts("club.notice_written", owner, next_date=today + timedelta(days=7), **news)
    return owner
