"""The `standings` command, for periods. club.seasons adds its own flags to it."""

from argparse import ArgumentParser
from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.base.dates import Month, parse_day
from club.league.listing import FORMATS, Listing
from club.league.period_listing import RANKING_KEYS, of_period, scope_of
from club.league.periods import Period
from club.league.standings import terms_for
from club.ledger.models import RuleSet
from club.ledger.rule_names import rules_named
from club.ledger.rule_sets import version_holding
from club.ledger.sums import Scope
from club.members.models import Club
from scoring import Refusal

Options = dict[str, Any]


class StandingsCommand(JanchoCommand):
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
        return self.period_listing(options)

    def period_listing(self, options: Options, best: int | None = None) -> Listing:
        by = ranking_key(options)
        period = _period(options["month"], options["first"], options["last"])
        least = min_games(options, terms_for(period, Club.load()).min_games)
        return of_period(_scope(period, options), by, least, best)


def ranking_key(options: Options, keys: Collection[str] = RANKING_KEYS) -> str:
    key = "total" if options["by"] is None else str(options["by"])
    if key not in keys:
        sentence = gettext_noop("“%(key)s” can't rank. --by takes one of: %(keys)s.")
        raise Refusal("bad_input", sentence, key=key[:40], keys=", ".join(keys))
    return key


def min_games(options: Options, usual: int) -> int:
    asked: int | None = options["min_games"]
    if asked is not None and asked < 0:
        raise Refusal("bad_input", gettext_noop("--min-games must be 0 or more."))
    return usual if asked is None else asked


def _scope(period: Period, options: Options) -> Scope:
    rule_set = None if options["rules"] is None else _rule_set(options["rules"])
    return scope_of(period, rule_set, options["players"])


def _period(month: str | None, first: str | None, last: str | None) -> Period:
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
