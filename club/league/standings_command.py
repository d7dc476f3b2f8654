"""The `standings` command, for periods. club.seasons adds its own flags to it."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.base.dates import Month, parse_day
from club.league.listing import FORMATS, Extra, Listing
from club.league.periods import Period
from club.league.query import check_players
from club.league.ratings import RATING, ratings_at_end
from club.league.standings import Standing, standings, terms_for
from club.ledger.models import RuleSet
from club.ledger.rule_names import rules_named
from club.ledger.sums import Scope
from club.members.models import Club
from scoring import Refusal, write_rules
from scoring.measures import RANKING_MEASURES

Options = dict[str, Any]
RANKING_KEYS = [*RANKING_MEASURES, RATING]


class StandingsCommand(JanchoCommand):
    """Each method is a step that a subclass may replace."""

    help = gettext_noop("Print the standings: by default, four-player games over all time.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--month", metavar="YYYY-MM", help=_("one month"))
        add("--from", dest="first", metavar="YYYY-MM-DD", help=_("the first day that counts"))
        add("--to", dest="last", metavar="YYYY-MM-DD", help=_("the last day that counts"))
        add("--players", type=int, choices=(3, 4), help=_("three- or four-player games"))
        add("--rules", metavar="NAME", help=_("only the games of this rule set"))
        add("--by", metavar="KEY", help=_("what ranks (default: total)"))
        minimum = _("games needed for a rank (default: the club's for a month, otherwise 0)")
        add("--min-games", type=int, metavar="N", help=minimum)
        add("--format", choices=FORMATS, default="table", help=_("the output (default: table)"))

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(FORMATS[options["format"]](self.listing(options)))

    def listing(self, options: Options) -> Listing:
        by, scope = self.ranking_key(options), self.scope(options)
        return self.listed(self.rows(scope, by, self.minimum(options), options), scope, by)

    def ranking_key(self, options: Options) -> str:
        key = "total" if options["by"] is None else str(options["by"])
        if key not in RANKING_KEYS:
            sentence = gettext_noop("“%(key)s” can't rank. --by takes one of: %(keys)s.")
            raise Refusal("bad_input", sentence, key=key[:40], keys=", ".join(RANKING_KEYS))
        return key

    def period(self, options: Options) -> Period:
        return _period(options["month"], options["first"], options["last"])

    def scope(self, options: Options) -> Scope:
        period = self.period(options)
        rule_set = None if options["rules"] is None else _rule_set(options["rules"])
        check_players(rule_set, options["players"])
        players = rule_set.players if rule_set else options["players"] or 4
        return Scope(players, period.first, period.last, rule_set)

    def minimum(self, options: Options) -> int:
        return _minimum(options["min_games"], self.period(options))

    def rows(self, scope: Scope, by: str, minimum: int, options: Options) -> list[Standing]:
        return standings(scope, by, minimum)

    def listed(self, rows: list[Standing], scope: Scope, by: str) -> Listing:
        listing = Listing.of(rows, scope)
        return listing.plus(_rating_column(rows, scope)) if by == RATING else listing


def _rating_column(rows: list[Standing], scope: Scope) -> Extra:
    ratings = {pk: float(rating.shown) for pk, rating in ratings_at_end(scope).items()}
    return Extra(RATING, _("Rating"), [ratings.get(row.member.pk) for row in rows], ".2f")


def _period(month: str | None, first: str | None, last: str | None) -> Period:
    if month is None:
        return Period.between(*(None if day is None else parse_day(day) for day in (first, last)))
    if (first, last) != (None, None):
        raise Refusal("bad_input", gettext_noop("--month can't be used with --from or --to."))
    return Period.of_month(Month.parse(month))


def _minimum(asked: int | None, period: Period) -> int:
    if asked is None:
        return terms_for(period, Club.load()).min_games
    if asked < 0:
        raise Refusal("bad_input", gettext_noop("--min-games must be 0 or more."))
    return asked


def _rule_set(name: str) -> RuleSet:
    """A preset or a file means the rule set that `record` puts its games in."""
    rules = rules_named(name)
    if isinstance(rules, RuleSet):
        return rules
    holders = RuleSet.objects.filter(versions__toml=write_rules(rules)).order_by("versions__pk")
    if holder := holders.first():
        return holder
    sentence = gettext_noop("None of the club's rule sets is “%(name)s”.")
    raise Refusal("bad_input", sentence, field="rules", name=name[:80])
