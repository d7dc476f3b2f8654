"""Recomputes past standings under another rule, without saving anything."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext_noop

from club.base.dates import Month
from club.base.text import error_message
from club.league.periods import Period
from club.league.standings import standings, terms_for
from club.ledger.models import Result, Revision, RuleSet
from club.ledger.selectors import Scope
from club.members.models import Club
from club.seasons.models import Competition
from club.seasons.selectors import load_season_data, results_filter
from scoring import Game, Refusal, Rules
from scoring.resettling import lapsed_events, settle_again, with_events_that_fit
from scoring.standings import SeasonData, SeasonStandings, tabulate
from scoring.standings.tally import Tally, tallies

MAX_GAMES = 20_000


class RuleTrial(NamedTuple):
    real: SeasonStandings
    tried: SeasonStandings
    played_under: list[Rules]  # the versions that it replaces, oldest first
    games: int  # settled again
    as_written: int  # their results were written down, so they stay
    under_other_rules: int
    places_only: int  # the tried rule needs their points, so they stay
    events_left_out: list[str]  # marked in these games, but not as the tried rule has them


def range_as_season(first: date, last: date, players: int, club: Club) -> Competition:
    """Returns an unsaved season for these dates that ranks as the club's standings do."""
    month = Period.of_month(Month.of(first))
    period = month if (month.first, month.last) == (first, last) else Period("range", first, last)
    order, min_games = terms_for(period, club)
    terms = {"order": list(order), "min_games": min_games, "substitutes": "substitute"}
    return Competition(first=first, last=last, players=players, **terms)


def rule_sets_in(season: Competition) -> list[RuleSet]:
    """Returns the rule sets played, most games first. Refuses more than `MAX_GAMES` games."""
    games = Result.objects.filter(results_filter(season), seat=0)
    if games[MAX_GAMES : MAX_GAMES + 1].exists():
        sentence = gettext_noop("At most %(most)s games can be tried at once. Choose fewer days.")
        raise Refusal("too_many", sentence, most=f"{MAX_GAMES:,}")
    counts = Counter(dict(games.values_list("rule_set").annotate(Count("pk"))))
    return sorted(RuleSet.objects.filter(pk__in=counts), key=lambda each: -counts[each.pk])


def try_rule(season: Competition, rule_set: RuleSet, tried: Rules) -> RuleTrial:
    """Returns the real standings, and those with the rule set's games settled under `tried`."""
    data = load_season_data(season) if season.pk else _range_data(season)
    games = {seat.game for seat in data.played if seat.game}
    entered = Revision.objects.in_club().filter(season.days, rule_version__rule_set=rule_set)
    ours = [
        row for row in entered.values_list("game", "rule_version", "entered") if row[0] in games
    ]
    versions = rule_set.versions.filter(pk__in={row[1] for row in ours}).order_by("number")
    rules = {version.pk: version.rules for version in versions}
    new, as_written, left_out = {}, 0, set()
    for game, version, as_entered in ours:
        played = Game.parse(as_entered)
        if played.places and tried.count_points:
            continue
        left_out.update(lapsed_events(played, rules[version], tried))
        new[game] = iter(_tallies(game, played, tried))  # In seat order, like data.played.
        as_written += played.stated_results is not None
    again = [x._replace(tally=next(new[x.game])) if x.game in new else x for x in data.played]
    real, imagined = tabulate(data).table, tabulate(replace(data, played=again)).table
    counts = len(new) - as_written, as_written, len(games) - len(ours), len(ours) - len(new)
    return RuleTrial(real, imagined, list(rules.values()), *counts, sorted(left_out))


def _tallies(number: int, game: Game, tried: Rules) -> list[Tally]:
    try:
        return tallies(*settle_again(with_events_that_fit(game, tried), tried))
    except Refusal as refusal:
        sentence = gettext_noop("Game %(game)s can't be settled: %(why)s")
        raise Refusal("bad_input", sentence, game=number, why=error_message(refusal)) from None


def _range_data(days: Competition) -> SeasonData:
    """Loads a date range's data. In a closed month, the guests are those it was closed with."""
    lines = standings(Scope(days.players, days.first, days.last))
    return load_season_data(days, guests=frozenset(x.row.who for x in lines if not x.can_be_ranked))
