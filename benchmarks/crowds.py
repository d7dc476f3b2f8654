"""Two made-up clubs with the same 30,000 games: one of 200 members, and one of 20,000."""

import json
from dataclasses import replace
from datetime import date, timedelta
from importlib import import_module
from itertools import cycle, islice
from random import Random
from types import SimpleNamespace
from typing import Any

from clubs import GAMES_A_MONTH, MEMBERS, a_month_of_games, record_month, switch_extras_on
from django.conf import settings
from django.db import connection
from timing import seconds_of

from club.api.tokens import make_token
from club.base.database import prepare_database
from club.base.dates import Month
from club.insights.records import ClubRecords
from club.league.awards.lists import set_awards
from club.league.checkpoints import replayed
from club.league.grades.replay import Grades
from club.league.models import Award
from club.league.periods import Period
from club.league.ratings import Ratings
from club.ledger import services, submissions
from club.ledger.adjustments import adjust
from club.ledger.merging import merge
from club.ledger.models import Adjustment, EntryLink, Revision
from club.ledger.month_close import close_month
from club.ledger.rule_sets import default_rule_set
from club.members.groups import add_group
from club.members.models import Account, Club, Member
from club.members.roster import add_member, add_members
from club.server.demo import fill_demo

ROUTES = import_module("tests.access.routes")  # by name, as the tests have no types for mypy
GAMES = 30_000
PAGES = "pages.json"  # in the club's folder: an address for every route, and an API token
_AWARDS = ("highest", "games", "top_rate")


def build(members: int) -> float:
    """Fills this process's own database, up to today. Returns the seconds."""

    def fill() -> None:
        prepare_database()
        owner = fill_demo(members=MEMBERS, games=0)
        switch_extras_on(owner)
        groups = [add_group(name, owner) for name in ("A", "B", "C")]
        add_members([_person(n, groups) for n in range(MEMBERS, members)], owner)
        for group, remainder in zip(groups, range(3), strict=True):
            Member.objects.filter(pk__in=range(1 + remainder, MEMBERS, 4)).update(group=group)
        _play(owner)
        pages: dict[str, Any] = {"addresses": dict(ROUTES.addresses(_samples(owner)))}
        replayed(Ratings, 4)
        replayed(Grades, 4)
        replayed(ClubRecords, 4)
        pages["token"] = make_token("benchmark", "read", owner)[1]
        (settings.DATA_DIR / PAGES).write_text(json.dumps(pages))
        connection.close()

    return seconds_of(fill)


def _person(number: int, groups: list[Any]) -> dict[str, Any]:
    details = {"name": f"客{number}", "reading": f"きゃく{number}", "number": str(number)}
    return details | {"is_guest": number % 50 == 0, "group": [*groups, None][number % 4]}


def _play(owner: Account) -> None:
    """Two seats of each game go to the first 200, and two to everybody in turn."""
    dice, today, month = Random(2), Club.load().today(), list(a_month_of_games())
    ids = list(Member.objects.order_by("pk").values_list("pk", flat=True))
    turns = cycle(ids)
    for ago in reversed(range(GAMES // GAMES_A_MONTH)):
        first = Month.of(today).shifted(-ago).first
        days, games = min(28, (today - first).days), []
        for number, game in enumerate(month):
            players = list(islice(turns, 2))
            players += [pk for pk in dice.sample(ids[:MEMBERS], 4) if pk not in players][:2]
            day = first + timedelta(days=days * number // GAMES_A_MONTH) - timedelta(days=not days)
            games.append(replace(game, players=players, day=day))
        record_month(games, owner, is_last=not ago)


def _samples(owner: Account) -> dict[str, Any]:
    """One of everything that a route can name, as the tests of access make it."""
    club, rules, day = Club.load(), default_rule_set(), date(2026, 4, 10)
    submissions.set_entry_link(True, owner)
    members = list(Member.objects.filter(is_guest=False, tag="").order_by("pk")[:4])
    players, game = [each.pk for each in members], next(a_month_of_games())
    services.record([replace(game, players=players, day=day, time=None)], owner)
    revision, double = Revision.objects.latest("pk"), add_member("double", owner)
    adjust(
        penalty := Adjustment(member=double, rule_set=rules, day=day, total=-1000), owner, "late"
    )
    merge(double, members[0], owner)
    samples: dict[str, Any] = {"pk": players[0], "rulebook pk": rules.pk}
    samples["members:account pk"] = owner.pk
    samples |= dict.fromkeys(("ledger:game pk", "ledger:correct pk"), revision.game_id)
    samples |= {"ledger:adjustment pk": penalty.pk, "ledger:unmerge pk": double.pk}
    samples |= {"token": club.viewer_link or "none", "ledger token": EntryLink.objects.get().token}
    cast = SimpleNamespace(by=owner, rules=rules, members=members, game=revision, day=day)
    for app in ROUTES.APPS:
        samples |= app.furnish("", cast)
    month = Month.of(club.today())
    for period in (Period.of_month(month), Period.year_holding(month.first, club)):
        set_awards(period, [Award(kind=kind) for kind in _AWARDS], owner)
    close_month(month.shifted(-1), owner)
    day = month.shifted(-1).first
    return samples | {"day": day, "month": Month.of(day), "number": 1, "players": 4, "key": "club"}
