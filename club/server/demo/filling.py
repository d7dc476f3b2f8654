"""Writing the sample club into an empty database."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import chain, count, cycle, islice
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_noop

from club.base.dates import HOUR
from club.ledger import services
from club.ledger.models import RuleSet
from club.ledger.rule_sets import add_rule_set, make_default
from club.members.accounts import add_account
from club.members.changes import change_settings, write_transaction
from club.members.models import Account, Change, Club
from club.members.roster import add_member
from club.server.demo.fixture import fixture
from club.server.demo.year import Visitor, Year
from scoring import Refusal, preset

FEWEST_MEMBERS = 4


def demo_accounts() -> tuple[list[str], str]:
    """Their names, and the password that they share."""
    return list(fixture("club")["accounts"]), fixture("club")["password"]


def fill_demo(*, members: int = 24, games: int = 1500, now: datetime | None = None) -> Account:
    """A year of games that ends `now`, the same for the same arguments. Returns the owner."""
    if members < FEWEST_MEMBERS or games < 0:
        raise ValueError(f"{members} members can't play {games} games")
    rng = Random(1)
    with write_transaction():
        if Change.objects.exists():
            sentence = gettext_noop("The sample club can only be put into an empty database.")
            raise Refusal("not_empty", sentence)
        about = fixture("club")
        club = change_settings(
            None,
            name=about["name"],
            min_games=about["min_games"],
            three_player=True,
            viewing=Club.Viewing.ROOM.value,
        )
        owner, staff = (
            add_account(name, about["password"], role, None)
            for name, role in about["accounts"].items()
        )
        visitors = [_visitor(person, owner) for person in islice(_people(rng), members)]
        moment = now or timezone.now()
        year = Year(visitors, _rule_shares(owner), club.day_and_time(moment)[0], rng)
        services.record(_none_later_than(moment, list(year.games(games)), club), staff)
    return owner


def _people(rng: Random) -> Iterator[dict[str, Any]]:
    people = fixture("members")
    surnames, names = people["surnames"], people["given_names"]
    further = (
        {
            "name": f"{surname[0]} {given[0]}",
            "reading": f"{surname[1]} {given[1]}",
            "tag": str(lap + 1) if lap else "",
            "visits": rng.randint(1, 20),
            "skill": rng.randint(88, 112),
        }
        for lap in count()
        for shift in range(len(names))
        for surname, given in zip(surnames, islice(cycle(names), shift, None), strict=False)
    )
    return chain(people["members"], further)


def _visitor(person: dict[str, Any], by: Account) -> Visitor:
    details = {key: value for key, value in person.items() if key not in Visitor._fields}
    return Visitor(add_member(by=by, **details), person["visits"], person["skill"])


def _rule_shares(by: Account) -> dict[RuleSet, int]:
    shares = {
        add_rule_set(preset(about["preset"]).changed(**about["changes"]), by): about["share"]
        for about in fixture("club")["rule_sets"]
    }
    make_default(next(iter(shares)), by)
    return shares


def _none_later_than(
    moment: datetime, games: list[services.GameEntry], club: Club
) -> list[services.GameEntry]:
    """Moves today's games earlier, so that one entered now comes after them."""
    today, now = club.day_and_time(moment)
    ahead = max([0, *((game.time or 0) - now for game in games if game.day == today)])
    dawn = club.day_ends_at * HOUR
    return [
        replace(game, time=max(dawn, (game.time or 0) - ahead)) if game.day == today else game
        for game in games
    ]
