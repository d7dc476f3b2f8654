"""The months that have a workbook worth opening."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Sum

from club.base.dates import Month
from club.ledger.models import ALL_TIME, Total
from club.rulebook.terms import players_label

_PLAYED = Total.objects.filter(month__gt=ALL_TIME, games__gt=0)


class Played(NamedTuple):
    month: Month
    games: list[tuple[str, int]]  # how many of each kind, four-player first


def years_with_games(current: Month, before: int) -> Iterator[int]:
    """Newest first, each found in one step along an index. The current year is always there."""
    while True:
        earlier = _PLAYED.filter(month__lt=Month(before, 1).code).order_by("-month")
        years = [Month.from_code(code).year for code in earlier.values_list("month", flat=True)[:1]]
        if current.year < before:
            years.append(current.year)
        if not years:
            return
        yield (before := max(years))


def months_with_games(current: Month, years: Sequence[int]) -> list[Played]:
    """Newest first. The current month is there even before its first game."""
    if not years:
        return []
    games: defaultdict[Month, list[tuple[str, int]]] = defaultdict(list)
    if current.year in years:
        games[current] = []
    for code, players, seats in (
        _PLAYED.filter(month__range=(Month(min(years), 1).code, Month(max(years), 12).code))
        .values_list("month", "rule_set__players")
        .annotate(seats=Sum("games"))
        .order_by("-rule_set__players")
    ):
        games[Month.from_code(code)].append((players_label(players), seats // players))
    return [Played(month, games[month]) for month in sorted(games, reverse=True)]
