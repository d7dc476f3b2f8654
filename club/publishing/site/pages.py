"""Which pages are published, under which names, and which of them a live address leads to."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

from django.db.models import Max, Sum
from django.urls import reverse

from club.base.dates import Month
from club.league.past import evenings_with_totals, years_with_totals
from club.league.periods import Period
from club.league.query import StandingsQuery
from club.league.selection import Selection, kinds_offered
from club.league.selectors import days_played, months_played, rule_sets_played
from club.ledger.models import RuleSet, Total
from club.ledger.rule_sets import default_rule_set
from club.ledger.selectors import HAS_PLAYED, Scope
from club.ledger.spellings import is_erased
from club.members.models import Club, Group
from club.members.roster import members_by_id
from club.seasons.models import Competition

INDEX = "index.html"
ALL_ROWS = ("page", "all")  # Every page is rendered with this, so it tells none apart.
EVENINGS, MONTHS, YEARS, SEASONS, RULE_SETS = 12, 24, 30, 12, 10
MEMBER_PAGES = 300
GROUP_PERIODS = {"all": 1, "year": 3, "month": 3}


class Address(NamedTuple):
    path: str
    query: frozenset[tuple[str, str]]

    @classmethod
    def of(cls, route: str, *args: int, **query: object) -> Self:
        return cls(reverse(route, args=args), frozenset((k, str(v)) for k, v in query.items()))

    @classmethod
    def parse(cls, href: str, here: str) -> Self:
        parts = urlsplit(href)
        pairs = parse_qsl(parts.query, keep_blank_values=True)
        return cls(parts.path or here, frozenset(pair for pair in pairs if pair != ALL_ROWS))


class SiteMap:
    def __init__(self, club: Club) -> None:
        self.club, self.kinds = club, kinds_offered(club, rule_sets_played())
        self.pages: dict[str, Address] = {}  # by the file's name
        self._files: dict[Address, str] = {}
        self._member_files: dict[tuple[str, str | None], str] = {}  # by path and kind of game
        self.add(INDEX, Address.of("league:front"), Address.of("home"))
        seasons = list(Competition.objects.listed()[:SEASONS]) if club.has_league else []
        self._add_league(seasons)
        tournaments = list(Competition.objects.tournaments()[:SEASONS]) * club.has_tournaments
        self._add_tournaments(tournaments)
        self._add_rules()
        months = sorted({month for n in self.kinds for month in months_played(Scope(n))})
        periods = [Period(), *self._years(months), *self._months_and_days(months)]
        self._add_standings(periods)
        self._add_groups(periods)
        self._add_members(periods, seasons + tournaments)

    def add(self, file: str, address: Address, *others: Address) -> None:
        self.pages[file] = address
        self._files |= dict.fromkeys((address, *others), file)

    def file_of(self, address: Address, here: str) -> str | None:
        """From another page, a member's link leads to all time if its period is not published."""
        if address in self._files or address.path == here:
            return self._files.get(address)
        return self._member_files.get((address.path, dict(address.query).get("players")))

    def _add_league(self, seasons: list[Competition]) -> None:
        if seasons:
            self.add("seasons.html", Address.of("seasons:list"))
        for season in seasons:
            self.add(f"season-{season.pk}.html", Address.of("seasons:table", season.pk))
        for players in self.kinds if self.club.has_grades else ():
            self.add(f"grades-{players}p.html", Address.of("league:grades", players=players))
        for players in self.kinds if self.club.has_league else ():
            for name in ("records", "yakuman"):
                self.add(f"{name}-{players}p.html", Address.of(f"insights:{name}", players=players))

    def _add_tournaments(self, tournaments: list[Competition]) -> None:
        if tournaments:
            self.add("tournaments.html", Address.of("tournaments:list"))
        for each in tournaments:
            self.add(f"tournament-{each.pk}.html", Address.of("tournaments:table", each.pk))

    def _add_rules(self) -> None:
        default = default_rule_set().pk
        others = RuleSet.objects.filter(is_retired=False).exclude(pk=default)[: RULE_SETS - 1]
        for pk in (default, *(each.pk for each in others)):
            usual = [Address.of("rulebook:house")] * (pk == default)
            self.add(f"rules-{pk}.html", Address.of("rulebook:house", pk), *usual)

    def _years(self, months: list[Month]) -> list[Period]:
        past = (year for players in self.kinds for year in years_with_totals(Scope(players)))
        years = {self.club.year_of(each.first) for each in months}
        years |= {self.club.year_of(each.first) for each in past}
        return [Period.of_year(year, self.club) for year in sorted(years)[::-1][:YEARS]]

    def _months_and_days(self, months: list[Month]) -> Iterator[Period]:
        recent = months[::-1][:MONTHS]
        yield from map(Period.of_month, recent)
        scopes = [Scope(players, recent[-1].first) for players in self.kinds] if recent else []
        days = {day for x in scopes for day in (*days_played(x), *evenings_with_totals(x))}
        yield from map(Period.of_day, sorted(days)[::-1][:EVENINGS])

    def _add_standings(self, periods: list[Period]) -> None:
        """Each kind of game gets every period, so that the switch between them always works."""
        opening = {
            n: Selection.of(StandingsQuery({"players": n}), self.club).period for n in self.kinds
        }
        for players in self.kinds:
            for period in dict.fromkeys([*periods, *opening.values()]):
                address = Address.of("league:standings", **period.query, players=players)
                self.add(f"standings{_suffix(players, period)}", address)
            first = f"standings{_suffix(players, opening[players])}"
            self._files[Address.of("league:standings", players=players)] = first
            self._files.setdefault(Address.of("league:standings"), first)

    def _add_groups(self, periods: list[Period]) -> None:
        """All time, and the latest years and months. Other periods have no link to a group."""
        latest: list[Period] = []
        for kind, most in GROUP_PERIODS.items():
            latest += [each for each in periods if each.kind == kind][:most]
        for group, players, period in product(Group.objects.all(), self.kinds, latest):
            address = Address.of(
                "league:standings", **period.query, players=players, group=group.pk
            )
            self.add(f"standings-group{group.pk}{_suffix(players, period)}", address)

    def _add_members(self, periods: list[Period], seasons: list[Competition]) -> None:
        """All time for each. Then the latest year and the latest month, if all of those fit."""
        played = _latest_players(self.kinds)
        for pk, players, _month in played:
            file = f"member-{pk}{_suffix(players, Period())}"
            address = Address.of("league:member", pk, period="all", players=players)
            self.add(file, address, Address.of("league:member", pk, players=players))
            self._member_files[address.path, str(players)] = file
            self._member_files.setdefault((address.path, None), file)
            for season in (each for each in seasons if each.players == players):
                path = reverse(f"{season.kind}s:player", args=[season.pk, pk])
                self._member_files[path, None] = file
        room = MEMBER_PAGES - len(played)
        for kind in ("year", "month"):
            for period in [each for each in periods if each.kind == kind][:1]:
                within = [(pk, n) for pk, n, month in played if month >= period.month.code]
                for pk, players in within if len(within) <= room else ():
                    address = Address.of("league:member", pk, **period.query, players=players)
                    self.add(f"member-{pk}{_suffix(players, period)}", address)
                    room -= 1


def _suffix(players: int, period: Period) -> str:
    return f"-{players}p-{''.join(period.query.values())}.html"


def _latest_players(kinds: list[int]) -> list[tuple[int, int, int]]:
    """A member's id, a kind of game and their last month in it. The latest and busiest first."""
    rows = (
        Total.objects.filter(HAS_PLAYED, rule_set__players__in=kinds)
        .values_list("member", "rule_set__players")
        .annotate(last=Max("month"), played=Sum("games"))
        .order_by("-last", "-played", "member", "-rule_set__players")
    )
    found: list[tuple[int, int, int]] = []
    for start in range(0, len(rows), MEMBER_PAGES):
        batch = rows[start : start + MEMBER_PAGES]
        members = members_by_id(row[0] for row in batch)
        found += [row[:3] for row in batch if not is_erased(members[row[0]])]
        if len(found) >= MEMBER_PAGES:
            break
    return found[:MEMBER_PAGES]
