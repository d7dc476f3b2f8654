from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.database import one_moment
from club.league.standings import ranked
from club.league.standings_command import Options, StandingsCommand
from club.ledger.models import Result
from club.ledger.sums import tallies_by_member
from club.seasons.columns import Columns
from club.seasons.listing import FORMATS, Counted, of_season
from club.seasons.models import Season
from club.seasons.organising import season_named
from club.seasons.tables import book_of, table_of, with_names
from club.seasons.wording import marks_apart
from scoring import Refusal
from scoring.measures import RANKING_MEASURES
from scoring.seasons import Row, Score, Table, tabulate
from scoring.seasons.best import left_out

_THE_SEASONS_OWN = ("month", "first", "last", "players", "rules")


class Command(StandingsCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--best", type=int, metavar="N", help=_("total only each member's N best results"))
        add("--season", metavar="NAME", help=_("a season, with its own dates and settings"))
        add("--teams", action="store_true", help=_("the season's teams instead of its players"))

    def handle(self, *args: Any, **options: Any) -> None:
        _check(options)
        if options["season"] is None and options["best"] is None:
            super().handle(*args, **options)
            return
        if options["season"] is None:
            counted = self._best(options)
        else:
            with one_moment():
                counted = self._season(season_named(options["season"]), options)
        self.stdout.write(FORMATS[options["format"]](counted))

    def _best(self, options: Options) -> Counted:
        by, scope, minimum = self.ranking_key(options), self.scope(options), self.minimum(options)
        results = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
        with one_moment():
            tallies = tallies_by_member(scope)
            dropped = left_out(results.values_list("member", "total").iterator(), options["best"])
        rows = {
            who: Row(who, tally, dropped=Score(dropped.get(who, 0)))
            for who, tally in tallies.items()
        }
        if by == "total":
            tallies = {who: row.tally_for(RANKING_MEASURES[by]) for who, row in rows.items()}
        in_order = [
            each._replace(tally=rows[each.member.pk].tally)
            for each in ranked(tallies, scope, by, minimum)
        ]
        return Counted(
            self.listed(in_order, scope, by), [rows[each.member.pk] for each in in_order]
        )

    def _season(self, season: Season, options: Options) -> Counted:
        table = with_names(season, self._table(season, options))
        if options["teams"] and not table.teams:
            raise Refusal("bad_input", gettext_noop("“%(name)s” has no teams."), name=season.name)
        lines = table.teams if options["teams"] else table.rows
        return of_season(lines, Columns(season, marks_apart(season)), table.match_days)

    def _table(self, season: Season, options: Options) -> Table:
        """A flag replaces the season's setting, and then even a finished one is worked out anew."""
        asked: dict[str, Any] = {}
        if options["by"] is not None:
            if self.ranking_key(options) not in RANKING_MEASURES:
                raise Refusal("bad_input", gettext_noop("A season can't be ranked by rating."))
            asked["order"] = (options["by"],)
        if options["min_games"] is not None:
            asked["min_games"] = self.minimum(options)
        if options["best"] is not None:
            asked |= {"best": options["best"], "in_a_row": False, "best_by": "total"}
        if not asked:
            return table_of(season)
        book = book_of(season)
        return tabulate(replace(book, terms=replace(book.terms, **asked))).table


def _check(options: Options) -> None:
    if options["best"] is not None and options["best"] < 1:
        raise Refusal("bad_input", gettext_noop("--best must be 1 or more."))
    if options["season"] is None:
        if options["teams"]:
            raise Refusal("bad_input", gettext_noop("--teams needs --season."))
    elif any(options[key] is not None for key in _THE_SEASONS_OWN):
        sentence = gettext_noop(
            "A season has its own days and rules, so --season can't be used with "
            "--month, --from, --to, --players or --rules."
        )
        raise Refusal("bad_input", sentence)
