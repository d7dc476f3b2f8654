"""Which games the standings and a member's page show, and their links to other games."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple, Self

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.base.dates import FIRST_DAY, LAST_DAY, Month
from club.league.past import evenings_with_totals, page_of, years_with_totals
from club.league.periods import Period
from club.league.query import KINDS, StandingsQuery
from club.league.selectors import (
    days_played,
    first_day_played,
    last_day_played,
    months_played,
    rule_sets_played,
)
from club.league.standings import PeriodTerms, terms_for
from club.league.steady import steady
from club.ledger.models import PastTotal, RuleSet
from club.ledger.selectors import Scope
from club.members.models import Club, Group

_ONE_DAY = timedelta(days=1)


class Link(NamedTuple):
    label: str
    href: str
    is_current: bool = False


def kinds_offered(club: Club, played: list[RuleSet]) -> list[int]:
    """Returns the numbers of players (4, 3) that a page offers, with the default first."""
    plays = [players for players, on in ((4, club.four_player), (3, club.three_player)) if on]
    return list(dict.fromkeys([*(rule_set.players for rule_set in played), *plays])) or [4]


def _latest(months: list[Month], today: date) -> Month:
    """Returns the latest of these months that is not in the future, or else this month."""
    return max((month for month in months if month.first <= today), default=Month.of(today))


def _opening_period(months: list[Month], scope: Scope, club: Club) -> Period:
    """The latest month with games. A club that has only years' past totals gets the last year."""
    years = [] if months else years_with_totals(scope)
    return page_of(years[-1], club) if years else Period.of_month(_latest(months, club.today()))


@dataclass(frozen=True)
class Selection:
    period: Period
    players: int
    rule_set: RuleSet | None
    sort: str
    kinds: list[int]
    played: list[RuleSet]
    months: list[Month]  # those with games
    club: Club
    today: date
    group: Group | None = None

    @classmethod
    def of(cls, query: StandingsQuery, club: Club, member: int | None = None) -> Self:
        """Uses the default for each parameter that is missing or invalid.

        For a member's page, those are all time and the kind of game that they play, and no group.
        """
        played, rule_set = steady(rule_sets_played, member), query.asked("rules")
        kinds = kinds_offered(club, played)
        players = rule_set.players if rule_set else query.asked("players") or kinds[0]
        months = steady(months_played, scope := Scope(players, rule_set=rule_set))
        period = query.asked("period") or (
            Period() if member else _opening_period(months, scope, club)
        )
        sort, today = query.asked("sort") or "", club.today()
        group = None if member else query.asked("group")
        return cls(period, players, rule_set, sort, kinds, played, months, club, today, group)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.players, self.period.first, self.period.last, self.rule_set, self.group)

    @property
    def kind(self) -> str:
        return str(KINDS[self.players])

    @cached_property
    def href(self) -> str:
        return self._href(self.period, self.sort)

    @cached_property
    def has_past(self) -> bool:
        """Most clubs have no past totals, and this one simple query saves them several."""
        return steady(PastTotal.objects.exists)

    def terms(self, club: Club) -> PeriodTerms:
        return terms_for(self.period, club)

    def sorted_href(self, sort: str) -> str:
        return self._href(self.period, sort)

    def kind_links(self) -> list[Link]:
        offered = {*self.kinds, self.players}
        return [
            Link(str(label), replace(self, players=n, rule_set=None).href, n == self.players)
            for n, label in KINDS.items()
            if len(offered) == len(KINDS)
        ]

    def rule_links(self) -> list[Link]:
        choices = [rule_set for rule_set in self.played if rule_set.players == self.players]
        if len(choices) < 2 and not self.rule_set:
            return []
        return [
            Link(
                str(each or _("All rules")),
                replace(self, rule_set=each).href,
                each == self.rule_set,
            )
            for each in dict.fromkeys([None, *choices, self.rule_set])
        ]

    def group_links(self) -> list[Link]:
        groups = steady(lambda: list(Group.objects.all()), key="groups")
        return [
            Link(str(each or _("Everyone")), replace(self, group=each).href, each == self.group)
            for each in ([None, *groups] if groups else [])
        ]

    @cached_property
    def period_choices(self) -> list[tuple[str, list[Link]]]:
        """Titled groups: all time and the years, then one year's months, and one month's days."""
        month = self._month_in_focus()
        year = Period.year_holding(month.first, self.club)
        months = [each for each in self.months if year.first <= each.first <= year.last]
        in_month = replace(self.scope, first=month.first, last=month.last)
        days = sorted(
            {*days_played(in_month), *(evenings_with_totals(in_month) if self.has_past else ())}
        )
        month_format = pgettext("a month with no year, as a Django date format", "M")
        day_format = pgettext("a day in a known month, as a Django date format", "D j")
        groups = {
            _("By the year"): [self._link_to(each) for each in (*self._years[::-1], Period())],
            _("Months of %(year)s") % {"year": year.label}: [
                self._link_to(Period.of_month(each), format_date(each.first, month_format))
                for each in months
            ],
            _("Days of %(month)s") % {"month": Period.of_month(month).label}: [
                self._link_to(Period.of_day(day), format_date(day, day_format)) for day in days
            ],
        }
        return [(title, links) for title, links in groups.items() if links]

    def earlier(self) -> Link | None:
        return self._link_to(period) if (period := self._neighbour(-1)) else None

    def later(self) -> Link | None:
        return self._link_to(period) if (period := self._neighbour(1)) else None

    def latest(self) -> Link:
        return self._link_to(_opening_period(self.months, self.scope, self.club))

    def _href(self, period: Period, sort: str) -> str:
        rules = self.rule_set.pk if self.rule_set else ""
        query = {**period.query, "players": self.players, "rules": rules, "sort": sort}
        query["group"] = self.group.pk if self.group else ""
        # Dates, numbers and measures' keys need no quoting, which would be slow for so many links.
        return "?" + "&".join(f"{key}={value}" for key, value in query.items() if value)

    def _link_to(self, period: Period, label: str = "") -> Link:
        return Link(label or period.label, self._href(period, self.sort), period == self.period)

    def _month_in_focus(self) -> Month:
        """The period's latest month with games, or else its month that is nearest to today."""
        first, last = self.period.month, Month.of(self.period.last)
        inside = [month for month in self.months if first <= month <= last]
        return min(max(_latest(inside, self.today), first), last)

    @cached_property
    def _years(self) -> list[Period]:
        """Those with games or past totals, oldest first."""
        past = years_with_totals(self.scope) if self.has_past else []
        starts = [month.first for month in self.months] + [year.first for year in past]
        years = sorted(set(map(self.club.year_of, starts)))
        return [Period.of_year(year, self.club) for year in years]

    def _neighbour(self, step: int) -> Period | None:
        """Returns the previous or next period, skipping days, months and years with no games."""
        if self.period.kind == "day":
            before = replace(self.scope, first=FIRST_DAY, last=self.period.first - _ONE_DAY)
            after = replace(self.scope, first=self.period.last + _ONE_DAY, last=LAST_DAY)
            day = first_day_played(after) if step > 0 else last_day_played(before)
            return Period.of_day(day) if day else None
        if self.period.kind == "month":
            here = self.period.month.code
            beyond = [month for month in self.months[::step] if (month.code - here) * step > 0]
            return Period.of_month(beyond[0]) if beyond else None
        if self.period.kind == "year":
            here = self.period.first.year
            return next((x for x in self._years[::step] if (x.first.year - here) * step > 0), None)
        return self.period.shifted(step)
