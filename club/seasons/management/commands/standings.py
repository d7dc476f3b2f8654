from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.base.database import read_snapshot
from club.base.dates import Month, parse_day, parse_year
from club.league.columns import keeps_marks_apart, rating_column
from club.league.past import left_out_sentence, periods_cut_by
from club.league.periods import Period
from club.league.query import scope_of
from club.league.ratings import RATING
from club.league.standings import (
    RANKING_KEYS,
    StandingsTable,
    period_table,
    rank_members,
    ranking_keys,
    standings,
    terms_for,
)
from club.league.text_output import FORMATS
from club.ledger.models import RuleSet
from club.ledger.rule_names import rules_named
from club.ledger.rule_sets import version_holding
from club.ledger.selectors import Scope
from club.members.groups import group_named
from club.members.models import Club
from club.seasons.models import Competition
from club.seasons.selectors import load_season_data, season_events, table_of, tabulation
from club.seasons.services import season_named, tournament_named
from club.seasons.tables import only_group, with_names
from scoring import Refusal
from scoring.standings import SeasonStandings, tabulate
from scoring.standings.measures import RANKING_MEASURES, own_measures

Options = dict[str, Any]
_PERIOD_FLAGS = ("year", "month", "first", "last")


class Command(JanchoCommand):
    help = gettext_noop("Print the standings: by default, four-player games over all time.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--month", metavar="YYYY-MM", help=_("one month"))
        add("--year", metavar="YYYY", help=_("the club's year that begins in this one"))
        add("--from", dest="first", metavar="YYYY-MM-DD", help=_("the first day that counts"))
        add("--to", dest="last", metavar="YYYY-MM-DD", help=_("the last day that counts"))
        add("--players", type=int, choices=(3, 4), help=_("three- or four-player games"))
        add("--rules", metavar="NAME", help=_("only the games of this rule set"))
        add("--group", metavar="NAME", help=_("list and rank only this group"))
        add("--by", metavar="KEY", help=_("what ranks (default: total)"))
        minimum = _("games needed for a rank (default: the club's for the month or year, else 0)")
        add("--min-games", type=int, metavar="N", help=minimum)
        add("--format", choices=FORMATS, default="table", help=_("the output (default: table)"))
        add("--best", type=int, metavar="N", help=_("total only each member's N best results"))
        add("--season", metavar="NAME", help=_("a season, with its own dates and settings"))
        add("--tournament", metavar="NAME", help=_("a tournament, with a column for each round"))
        add("--teams", action="store_true", help=_("the season's teams instead of its players"))

    def handle(self, *args: Any, **options: Any) -> None:
        if options["best"] is not None and options["best"] < 1:
            raise Refusal("bad_input", gettext_noop("--best must be 1 or more."))
        named = sum(options[key] is not None for key in ("season", "tournament"))
        if named > 1:
            raise Refusal("bad_input", gettext_noop("--season can't be used with --tournament."))
        if options["teams"] and not named:
            raise Refusal("bad_input", gettext_noop("--teams needs --season or --tournament."))
        if options["min_games"] is not None and options["min_games"] < 0:
            raise Refusal("bad_input", gettext_noop("--min-games must be 0 or more."))
        if options["group"] is not None:
            if options["teams"]:
                raise Refusal("bad_input", gettext_noop("--group can't be used with --teams."))
            options["group"] = group_named(options["group"])
        warn = partial(self.stderr.write, style_func=str)
        table = _of_season(options) if named else _of_period(options, warn)
        self.stdout.write(FORMATS[options["format"]](table))


def _check_by(options: Options, keys: list[str]) -> None:
    if options["by"] not in (None, *keys):
        sentence = gettext_noop("“%(key)s” can't rank. --by takes one of: %(keys)s.")
        raise Refusal("bad_input", sentence, key=options["by"][:40], keys=", ".join(keys))


def _of_period(options: Options, warn: Callable[[str], None]) -> StandingsTable:
    club = Club.load()
    period = _period(options, club)
    rule_set = None if options["rules"] is None else _rule_set(options["rules"])
    scope = scope_of(period, rule_set, options["players"], options["group"])
    by = options["by"] or "total"
    _check_by(options, ranking_keys(scope))
    for cut in periods_cut_by(scope):
        warn(left_out_sentence(cut))
    terms = terms_for(period, club)
    lines = standings(
        scope, terms.order_by(by), _minimum(options, terms.min_games), best=options["best"]
    )
    return period_table(lines, scope, by, keeps_marks_apart(scope))


def _of_season(options: Options) -> StandingsTable:
    with read_snapshot():
        name = options["tournament"]
        season = season_named(options["season"]) if name is None else tournament_named(name)
        _check_agrees(season, options)
        keys = RANKING_MEASURES if options["teams"] else RANKING_KEYS
        _check_by(options, [*keys, *own_measures(season_events(season))])
        table = with_names(season, _table(season, options))
        table = only_group(table, options["group"]) if options["group"] else table
    if options["teams"] and not table.teams:
        raise Refusal("bad_input", gettext_noop("“%(name)s” has no teams."), name=season.name)
    if options["by"] != RATING:
        lines = table.teams if options["teams"] else table.rows
        return table.columns.listed(lines, table.match_days)
    scope = Scope(season.players, season.first, season.last)
    rows = [line.row._replace(who=line.member.pk) for line in table.rows]
    minimum = _minimum(options, season.min_games)
    rated = rank_members(rows, scope, [RATING], minimum, lambda x: x, season.finished_id)
    return table.columns.listed(rated, table.match_days, rating_column(scope))


def _minimum(options: Options, usual: int) -> int:
    return usual if options["min_games"] is None else int(options["min_games"])


def _period(options: Options, club: Club) -> Period:
    year, month, first, last = (options[key] for key in _PERIOD_FLAGS)
    if year is not None:
        if (month, first, last) != (None, None, None):
            sentence = gettext_noop("--year can't be used with --month, --from or --to.")
            raise Refusal("bad_input", sentence)
        return Period.of_year(parse_year(year), club)
    if month is None:
        return Period.between(*(None if day is None else parse_day(day) for day in (first, last)))
    if (first, last) != (None, None):
        raise Refusal("bad_input", gettext_noop("--month can't be used with --from or --to."))
    return Period.of_month(Month.parse(month))


def _rule_set(name: str) -> RuleSet:
    """A preset or a file means the rule set that `record` puts its games in."""
    rules = rules_named(name)
    if isinstance(rules, RuleSet):
        return rules
    if version := version_holding(rules):
        return version.rule_set
    sentence = gettext_noop("None of the club's rule sets is “%(name)s”.")
    raise Refusal("bad_input", sentence, field="rules", name=name[:80])


def _check_agrees(season: Competition, options: Options) -> None:
    narrows = any(options[key] is not None for key in (*_PERIOD_FLAGS, "rules"))
    if season.is_tournament and (narrows or options["best"] or options["by"] == RATING):
        sentence = gettext_noop(
            "A tournament counts its own rounds, so --tournament can't be used with "
            "--month, --year, --from, --to, --rules, --best or --by rating."
        )
        raise Refusal("bad_input", sentence)
    if narrows or options["players"] not in (None, season.players):
        sentence = gettext_noop(
            "A season has its own days and rules, so --season can't be used with "
            "--month, --year, --from, --to, --players or --rules."
        )
        raise Refusal("bad_input", sentence)


def _table(season: Competition, options: Options) -> SeasonStandings:
    """A flag replaces the season's setting, and then even a finished one is worked out anew."""
    asked: dict[str, Any] = {}
    if options["by"] not in (None, RATING):
        asked |= {"order": (options["by"],), "events": season_events(season)}
    if options["min_games"] is not None:
        asked["min_games"] = options["min_games"]
    if options["best"] is not None:
        asked |= {"best": options["best"], "in_a_row": False, "best_by": "total"}
    if not asked:
        return table_of(season)
    if season.is_tournament:
        return tabulation(season, **asked).table
    data = load_season_data(season)
    return tabulate(replace(data, terms=replace(data.terms, **asked))).table
