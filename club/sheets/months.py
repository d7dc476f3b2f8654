"""The months that have a workbook worth opening."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Sum

from club.base.dates import Month
from club.ledger.models import ALL_TIME, Total
from club.rulebook.terms import players_label


class Played(NamedTuple):
    month: Month
    games: list[tuple[str, int]]  # how many of each kind, four-player first


def months_with_games(current: Month) -> list[Played]:
    """Newest first. The current month is there even before its first game."""
    games: defaultdict[Month, list[tuple[str, int]]] = defaultdict(list, {current: []})
    for code, players, seats in (
        Total.objects.filter(month__gt=ALL_TIME, games__gt=0)
        .values_list("month", "rule_set__players")
        .annotate(seats=Sum("games"))
        .order_by("-rule_set__players")
    ):
        games[Month.from_code(code)].append((players_label(players), seats // players))
    return [Played(month, games[month]) for month in sorted(games, reverse=True)]
