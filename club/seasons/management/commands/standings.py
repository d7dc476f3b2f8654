from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.database import one_moment
from club.league.listing import Listing
from club.league.period_listing import RANKING_KEYS
from club.league.ratings import RATING
from club.league.standings_command import Options, StandingsCommand, min_games, ranking_key
from club.seasons.listing import by_rating, of_season
from club.seasons.models import Competition
from club.seasons.organising import season_named
from club.seasons.tables import book_of, table_of, with_names
from club.seasons.wording import marks_apart
from scoring import Refusal
from scoring.standings import Table, tabulate
from scoring.standings.measures import RANKING_MEASURES


class Command(StandingsCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--best", type=int, metavar="N", help=_("total only each member's N best results"))
        add("--season", metavar="NAME", help=_("a season, with its own dates and settings"))
        add("--teams", action="store_true", help=_("the season's teams instead of its players"))

    def listing(self, options: Options) -> Listing:
        if options["best"] is not None and options["best"] < 1:
            raise Refusal("bad_input", gettext_noop("--best must be 1 or more."))
        if options["season"] is not None:
            return _of_season(options)
        if options["teams"]:
            raise Refusal("bad_input", gettext_noop("--teams needs --season."))
        return self.period_listing(options, options["best"])


def _of_season(options: Options) -> Listing:
    by = ranking_key(options, RANKING_MEASURES if options["teams"] else RANKING_KEYS)
    with one_moment():
        season = season_named(options["season"])
        _check_agrees(season, options)
        table, apart = with_names(season, _table(season, options)), marks_apart(season)
    if options["teams"] and not table.teams:
        raise Refusal("bad_input", gettext_noop("“%(name)s” has no teams."), name=season.name)
    if by == RATING:
        return by_rating(table, min_games(options, season.min_games), marks_apart=apart)
    return of_season(table, teams=options["teams"], marks_apart=apart)


def _check_agrees(season: Competition, options: Options) -> None:
    narrows = any(options[key] is not None for key in ("month", "first", "last", "rules"))
    if narrows or options["players"] not in (None, season.players):
        sentence = gettext_noop(
            "A season has its own days and rules, so --season can't be used with "
            "--month, --from, --to, --players or --rules."
        )
        raise Refusal("bad_input", sentence)


def _table(season: Competition, options: Options) -> Table:
    """A flag replaces the season's setting, and then even a finished one is worked out anew."""
    asked: dict[str, Any] = {}
    if options["by"] in RANKING_MEASURES:
        asked["order"] = (options["by"],)
    if options["min_games"] is not None:
        asked["min_games"] = min_games(options, season.min_games)
    if options["best"] is not None:
        asked |= {"best": options["best"], "in_a_row": False, "best_by": "total"}
    if not asked:
        return table_of(season)
    book = book_of(season)
    return tabulate(replace(book, terms=replace(book.terms, **asked))).table
