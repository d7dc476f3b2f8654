"""`StandingsTable`, which every page, sheet and picture renders, and a period's standings."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from club.base.database import read_snapshot
from club.base.dates import Month
from club.base.text import search_key
from club.league.columns import StandingsColumn, headed_for_marks, measure_column, rating_column
from club.league.periods import Period
from club.league.ratings import RATING, rating_merit, ratings_at_end
from club.league.steady import steady
from club.ledger.house_events import house_events
from club.ledger.models import Result
from club.ledger.month_terms import guests_among, order_in, ranking_order, stored_terms
from club.ledger.selectors import Scope, tallies_by_member
from club.members.models import Club, Member
from club.members.roster import members_by_id, sort_name_of
from club.members.status import rewind_to_change, rewind_to_day
from scoring.events import EVENTS
from scoring.standings import StandingsRow, Terms, TotalAndMarks
from scoring.standings.best import all_are_best, left_out
from scoring.standings.measures import MEASURES, RANKING_MEASURES, measures_for, own_measures
from scoring.standings.ranking import among, merit, order_in_use, ranked
from scoring.standings.tally import Tally
from scoring.standings.tournament import WITHDRAWN

Shown = Callable[[Member], Member]  # gives a member with the name that the viewer may see
RANKING_KEYS = [*RANKING_MEASURES, RATING]
_USUAL_KEYS = {*MEASURES} - {"marks", *(event.key for event in EVENTS)}
BAND_TITLES = {
    "promoted": gettext_lazy("Promoted"),
    "through": gettext_lazy("Goes through"),
    "relegated": gettext_lazy("Relegated"),
    "final": gettext_lazy("Finalists"),
    "passed": gettext_lazy("Passed an earlier cut"),
    "withdrawn": pgettext_lazy("from a tournament", "Withdrew"),
    "unranked": gettext_lazy("Not yet ranked"),
    "guests": gettext_lazy("Guests"),
    "staff": gettext_lazy("Staff"),
}


@dataclass(frozen=True)
class NamedStandingsRow:
    """A row with the name that the viewer may see. Members use the subclass, and teams this."""

    row: StandingsRow
    name: str
    is_guest: bool = False
    is_staff: bool = False

    @property
    def can_be_ranked(self) -> bool:
        return not (self.is_guest or self.is_staff)

    @property
    def status(self) -> str:
        """What stands in place of the rank of a guest, of staff or of someone who withdrew."""
        if self.row.zone == WITHDRAWN:
            return str(BAND_TITLES[WITHDRAWN])
        if self.rank or self.can_be_ranked:
            return ""
        return gettext("Staff") if self.is_staff else gettext("Guest")

    @property
    def rank(self) -> int | None:
        return self.row.rank

    @property
    def tally(self) -> Tally:
        return self.row.tally

    @property
    def has_medal(self) -> bool:
        """Before a season's first game everyone is first, and that earns none."""
        return self.rank in (1, 2, 3) and (self.tally.has_played or any(self.row.score))

    @property
    def band(self) -> str:
        """The part of the table that it is in: a key of `BAND_TITLES`, or empty."""
        if self.rank or self.row.zone:
            return self.row.zone
        return "staff" if self.is_staff else "guests" if self.is_guest else "unranked"

    @property
    def sort_name(self) -> tuple[str, ...]:
        return (search_key(self.name),)


@dataclass(frozen=True, kw_only=True)
class MemberStanding(NamedStandingsRow):
    member: Member

    @property
    def sort_name(self) -> tuple[str, ...]:
        return sort_name_of(self.member)


def stand_in_name(shown: Shown) -> str:
    """Tells one way of naming members from another, for a key. Empty unless names are hidden."""
    return shown(Member(pk=0)).name


class LongLines(Sequence[MemberStanding]):
    """Lines that may be too many to go through. The two functions below take these, or a list."""

    @property
    @abstractmethod
    def samples(self) -> list[Tally]: ...

    @abstractmethod
    def lines_of(self, ids: Iterable[int]) -> dict[int, MemberStanding]: ...


def sample_rows(lines: Sequence[NamedStandingsRow]) -> list[StandingsRow]:
    """Rows that answer "does anyone have any of this?" as all the lines would."""
    if isinstance(lines, LongLines):
        return [StandingsRow(0, tally) for tally in lines.samples]
    return [line.row for line in lines]


def anyone_has_yakuman(lines: Sequence[NamedStandingsRow]) -> bool:
    return any(row.tally.events.get("yakuman") for row in sample_rows(lines))


def lines_of(
    lines: Sequence[NamedStandingsRow], ids: Iterable[int]
) -> Mapping[int, NamedStandingsRow]:
    """The lines of those of these members or teams who have one."""
    if isinstance(lines, LongLines):
        return lines.lines_of(ids)
    wanted = set(ids)
    return {line.row.who: line for line in lines if line.row.who in wanted}


class StandingsTable(NamedTuple):
    lines: Sequence[NamedStandingsRow]  # in the order to show
    columns: Sequence[StandingsColumn]
    ranking: StandingsColumn
    has_zones: bool = False  # whether a listing gets that column, as a season's does

    def only(self, keys: Collection[str]) -> "StandingsTable":
        """The same table with just these columns."""
        return self._replace(columns=[column for column in self.columns if column.key in keys])

    def for_people(self, marks_apart: bool) -> "StandingsTable":
        """Leaves out what nobody here has any of, and says so if the total includes the marks."""
        always = {*_USUAL_KEYS, RATING, self.ranking.key, *["marks"] * marks_apart}
        rows = sample_rows(self.lines)
        used = [
            column
            for column in self.columns
            if column.key in always or any(map(column.value, rows))
        ]
        return self._replace(columns=headed_for_marks(used, marks_apart))


class PeriodTerms(NamedTuple):
    order: tuple[str, ...]  # of `ranking_keys`: the first ranks, and the others break ties
    min_games: int

    @property
    def rank_by(self) -> str:
        return self.order[0]

    def order_by(self, key: str) -> tuple[str, ...]:
        """The order for ranking by this key. The tie-breaks belong to the period's own measure."""
        return self.order if key == self.rank_by else (key,)


def ranking_keys(scope: Scope) -> list[str]:
    """What can rank these games: `RANKING_KEYS`, and the house's own events."""
    return [*RANKING_KEYS, *own_measures(house_events(scope.rule_sets))]


def terms_of(month: Month, club: Club) -> PeriodTerms:
    """Returns how a month is ranked. Once closed it keeps its terms, even if it is reopened."""
    source = stored_terms(month) or club
    return PeriodTerms(ranking_order(source), source.min_games)


def terms_for(period: Period, club: Club) -> PeriodTerms:
    """Returns how a period is ranked. The minimum of games applies to a month and a year."""
    if period.kind == "month":
        return terms_of(period.month, club)
    if period.kind == "year":
        kept = club.settings_of_year(period.first.year)
        return PeriodTerms(order_in(kept), kept["year_min_games"])
    return PeriodTerms(ranking_order(club), 0)


def standings(
    scope: Scope,
    by: str | tuple[str, ...] = "total",
    min_games: int = 0,
    shown: Shown = lambda member: member,
    best: int | None = None,
) -> list[MemberStanding]:
    """Everyone who played, best first. `by` is one of `ranking_keys`, or `PeriodTerms.order`.

    With `best`, a total holds only so many results, and any adjustments.
    """
    order = (by,) if isinstance(by, str) else by
    return rank_members(_rows(scope, best), scope, order, min_games, shown)


def period_table(
    lines: Sequence[NamedStandingsRow], scope: Scope, by: str, apart: bool
) -> StandingsTable:
    """Returns a table with every measure's column, and the rating's if `by` is the rating."""
    events = steady(lambda: house_events(scope.rule_sets, [by]), key=("events", scope, by))
    measures = measures_for(scope.players, events)
    columns = [measure_column(measure, apart) for measure in measures]
    if by == RATING:
        columns.append(rating_column(scope))
        return StandingsTable(lines, columns, columns[-1])
    [key] = order_in_use([by], (row.score for row in sample_rows(lines)))
    return StandingsTable(lines, columns, next(each for each in columns if each.key == key))


def ranking_terms(
    scope: Scope, order: tuple[str, ...], min_games: int, guests: frozenset[int]
) -> Terms:
    events = house_events(scope.rule_sets, order) if set(order).difference(RANKING_KEYS) else ()
    return Terms(scope.players, order, min_games, guests=guests, events=events)


def rank_members(
    rows: Collection[StandingsRow],
    scope: Scope,
    by: Sequence[str],
    min_games: int,
    shown: Shown,
    at_change: int | None = None,
) -> list[MemberStanding]:
    """`at_change` gives everyone their status at that line of the log."""
    members = members_as_they_were((row.who for row in rows), at_change or scope)
    guests = frozenset(who for who, member in members.items() if not member.can_be_ranked)
    order = order_in_use(by, (row.score for row in rows))
    terms = ranking_terms(scope, order, min_games, guests)
    placed = ranked(rows, terms, rating_merit(ratings_at_end(scope)) if by[0] == RATING else merit)
    if scope.group:
        placed = among(placed, {who for who, x in members.items() if x.group_id == scope.group.pk})
    return with_members(placed, {row.who: shown(members[row.who]) for row in placed})


def with_members(rows: Iterable[StandingsRow], members: dict[int, Member]) -> list[MemberStanding]:
    """Adds members to rows. Ties sort by displayed name, so the order reveals no hidden name."""
    pairs = ((row, members[row.who]) for row in rows)
    lines = [MemberStanding(row, x.label, x.is_guest, x.is_staff, member=x) for row, x in pairs]
    lines.sort(key=lambda line: line.band == "staff")
    runs = groupby(lines, lambda x: (x.rank or x.band, x.row.score.total, not x.tally.has_played))
    return [line for _key, run in runs for line in sorted(run, key=lambda line: line.sort_name)]


def _rows(scope: Scope, best: int | None) -> list[StandingsRow]:
    if not best:
        return [StandingsRow(*pair) for pair in tallies_by_member(scope).items()]
    with read_snapshot():
        tallies, dropped = tallies_by_member(scope), {}
        if any(tally.games > best for tally in tallies.values()):
            results = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
            dropped = left_out(results.values_list("member", "total").iterator(), best)
    for who, tally in tallies.items():
        if not all_are_best(tally, best):
            dropped[who] = dropped.get(who, 0) + tally.past.get("total", 0)
    return [
        StandingsRow(who, tally, dropped=TotalAndMarks(dropped.get(who, 0)))
        for who, tally in tallies.items()
    ]


def members_as_they_were(ids: Iterable[int], scope: Scope | int) -> dict[int, Member]:
    """A month that has been closed and a year that has ended keep everyone's `status`."""
    members = members_by_id(ids)
    if isinstance(scope, int):
        rewind_to_change(members.values(), scope)
        return members
    month, days = Month.of(scope.first), (scope.first, scope.last)
    if days == (month.first, month.last) and (close := stored_terms(month)):
        unranked = guests_among(members.values(), close)
        rewind_to_change(members.values(), close.first_change_id)
        for member in members.values():  # The month's own list decides, as it can be corrected.
            member.is_staff &= member.pk in unranked
            member.is_guest = member.pk in unranked and (member.is_guest or not member.is_staff)
    elif any(member.former_statuses for member in members.values()):
        year = Period.year_holding(scope.first, Club.load())
        if days == (year.first, year.last):
            rewind_to_day(members.values(), year.last)
    return members
