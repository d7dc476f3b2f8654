"""Trying a rule on the past. It only reads."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext_noop

from club.ledger.models import Result, Revision, RuleSet, RuleVersion
from club.seasons.books import counting_in, played_in, terms_of
from club.seasons.models import Competition
from club.seasons.tables import book_of
from scoring import Game, Refusal, Rules
from scoring.standings import Book, Played, Table, tabulate
from scoring.standings.tally import Tally
from scoring.standings.trial import replayed, with_same_changes

MAX_GAMES = 20_000


class Trial(NamedTuple):
    real: Table
    tried: Table
    games: int  # settled again
    without_points: int  # only their results were written down, so they stay
    under_other_rules: int


def range_as_season(first: date, last: date, players: int, rank_by: str) -> Competition:
    """Never saved."""
    return Competition(first=first, last=last, players=players, order=[rank_by])


def rule_sets_in(season: Competition) -> list[RuleSet]:
    """The most played first. Refuses more games than can be tried."""
    games = Result.objects.filter(counting_in(season), seat=0)
    if games[MAX_GAMES : MAX_GAMES + 1].exists():
        sentence = gettext_noop("At most %(most)s games can be tried at once. Choose fewer days.")
        raise Refusal("too_many", sentence, most=f"{MAX_GAMES:,}")
    counts = Counter(dict(games.values_list("rule_set").annotate(Count("pk"))))
    return sorted(RuleSet.objects.filter(pk__in=counts), key=lambda each: -counts[each.pk])


def try_rule(season: Competition, rule_set: RuleSet, base: Rules, tried: Rules) -> Trial:
    """Makes the changes from `base` to `tried` in each version of the rule set."""
    book = book_of(season) if season.pk else _plain_book(season)
    games = {seat.game for seat in book.played if seat.game}
    entered = Revision.objects.counted().filter(season.days, rule_version__rule_set=rule_set)
    ours = [
        row for row in entered.values_list("game", "rule_version", "entered") if row[0] in games
    ]
    versions = RuleVersion.objects.in_bulk({version for _game, version, _entered in ours})
    rules = {
        pk: (version.rules, with_same_changes(version.rules, base, tried))
        for pk, version in versions.items()
    }
    new = {
        game: iter(replayed(Game.parse(data), *rules[version]))
        for game, version, data in ours
        if "points" in data
    }
    changed = replace(book, played=[_again(seat, new) for seat in book.played])
    real, imagined = tabulate(book).table, tabulate(changed).table
    return Trial(real, imagined, len(new), len(ours) - len(new), len(games) - len(ours))


def _plain_book(days: Competition) -> Book:
    return Book(terms_of(days), list(played_in(counting_in(days))))


def _again(seat: Played, new: dict[int, Iterator[Tally]]) -> Played:
    """A game's seats come in seat order, as its new tallies do."""
    return seat._replace(tally=next(new[seat.game])) if seat.game in new else seat
