"""A selection's standings as people read them: on the page, on a member's page and in a picture."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.league.columns import (
    StandingsColumn,
    games_in_all,
    heading_of,
    keeps_marks_apart,
    ranking_notes,
    rating_column,
)
from club.league.past import past_notes
from club.league.ratings import RATING
from club.league.selection import Link, Selection
from club.league.standings import (
    RANKING_KEYS,
    MemberStanding,
    NamedStandingsRow,
    Shown,
    StandingsTable,
    period_table,
    standings,
    with_members,
)
from club.ledger.house_events import house_events
from club.ledger.models import MonthClose, Result, RuleVersion
from club.ledger.month_terms import stored_terms
from scoring.figures import POINTS_PER_PT
from scoring.game import SEATS
from scoring.standings import Terms
from scoring.standings.measures import MEASURES, own_measures
from scoring.standings.ranking import fair_minimum, ranked
from scoring.standings.rows import SUMS
from scoring.standings.tally import PLACES

_LISTED_YAKUMAN = 5


class Celebrated(NamedTuple):
    day: date | None  # None for a past one that is known only by its year
    winner: str
    hand: str


@dataclass(frozen=True)
class PeriodStandings:
    selection: Selection
    lines: Sequence[MemberStanding]  # best first
    table: StandingsTable
    minimum: int
    marks_apart: bool
    usual_key: str  # of the column that ranks unless the reader sorts by another
    is_sorted: bool

    @classmethod
    def of(cls, selection: Selection, shown: Shown) -> Self:
        scope, (order, minimum) = selection.scope, selection.terms(selection.club)
        lines = standings(scope, order, minimum, shown)
        apart = keeps_marks_apart(scope, has_past=any(line.tally.past for line in lines))
        table = period_table(lines, scope, order[0], apart)
        if selection.club.has_rating:
            table = table._replace(columns=[*table.columns, rating_column(scope)])
        usual, key = table.ranking.key, selection.sort.removeprefix("-")
        column = next((each for each in table.columns if each.key == key), None)
        if column and (key != usual or not _is_best_first(selection)):
            minimum = max(minimum, _fair_minimum(lines, key))
            lines = _ranked_by(column, lines, selection, minimum)
            table = table._replace(lines=lines, ranking=column)
        else:
            column = None
        table = table.for_people(apart)
        if key == "name":
            table = table._replace(lines=sorted(lines, key=_by_name))
        return cls(selection, lines, table, minimum, apart, usual, is_sorted=bool(column))

    @property
    def has_medals(self) -> bool:
        return not self.is_sorted or _is_best_first(self.selection)

    @property
    def ranked_by(self) -> str:
        return ranking_notes(self.table.ranking, 0)[0]

    @property
    def phone_keys(self) -> set[str]:
        is_crowded = self.marks_apart and self.table.ranking.key not in ("games", "total", "marks")
        sums = ["total", "marks"] if self.marks_apart else ["total"]
        return {*sums, self.table.ranking.key, *["games"] * (not is_crowded)}

    @cached_property
    def close(self) -> MonthClose | None:
        """For a month that is closed, or once was."""
        period = self.selection.period
        return stored_terms(period.month) if period.kind == "month" else None

    @property
    def is_closed(self) -> bool:
        return bool(self.close and self.close.is_closed)

    @property
    def has_ended(self) -> bool:
        return self.selection.period.last < self.selection.today or self.is_closed

    @cached_property
    def has_whole_numbers(self) -> bool:
        if any(line.tally.total % POINTS_PER_PT for line in self.lines):
            return False
        versions = RuleVersion.objects.filter(self.selection.scope.rule_sets)
        return any(version.rules.gives_whole_numbers for version in versions)

    @cached_property
    def notes(self) -> list[str]:
        tallies, ranking = [line.tally for line in self.lines], self.table.ranking
        games = games_in_all(sum(tally.games for tally in tallies) // self.selection.players)
        ranked_by, *minimum = ranking_notes(ranking, self.minimum)
        is_obvious = ranking.key == "total" and not (self.marks_apart or self.is_sorted)
        return [
            *[games] * (all(x.has_all_games for x in tallies) and not self.selection.group),
            *past_notes(tallies),
            *[ranked_by] * (not is_obvious),
            *minimum,
            *[_("Closed")] * self.is_closed,
        ]

    def champions(self) -> list[str]:
        """The names in first rank, once a month or a year has ended."""
        selection = self.selection
        is_official = not (self.is_sorted or selection.rule_set)
        if not (is_official and selection.period.kind in ("month", "year") and self.has_ended):
            return []
        return [line.name for line in self.lines if line.rank == 1 and line.tally.has_played]

    def games_needed(self, line: MemberStanding) -> int:
        """The games that would still bring a rank, or 0."""
        if line.band != "unranked" or self.has_ended:
            return 0
        return max(self.minimum - _games_behind(line, self.table.ranking.key), 0)

    def needs(self) -> dict[int, str]:
        """For each member who can still reach the minimum, a note of what is missing."""
        missing = {line.row.who: self.games_needed(line) for line in self.lines if not line.rank}
        return {
            who: ngettext("%(games)s more game", "%(games)s more games", games) % {"games": games}
            for who, games in missing.items()
            if games
        }

    def sort_href(self, key: str) -> str:
        """Most comes first, even of busts: whoever asks for those is looking for who has them."""
        sort = key if key in ("average_place", "name") else f"-{key}"
        return self.selection.sorted_href("" if key == self.usual_key else sort)

    def sort_links(self) -> list[Link]:
        labels = {x.key: x.label for x in self.table.columns if x.key not in PLACES[1:]}
        labels |= {
            key: heading_of(MEASURES[key], self.marks_apart) for key in SUMS if key in labels
        }
        current = "name" if self.selection.sort == "name" else self.table.ranking.key
        return [
            Link(label, self.sort_href(key), key == current)
            for key, label in (labels | {"name": _("Name")}).items()
        ]

    @cached_property
    def yakuman(self) -> list[Celebrated]:
        """A day's or a month's latest. A longer period would have too many games to search."""
        scope = self.selection.scope
        if self.selection.period.kind not in ("day", "month"):
            return []
        seats = scope.rule_sets & Q(day__range=(scope.first, scope.last), stays_out=False)
        return yakuman_among(seats, self.lines, _LISTED_YAKUMAN)


def yakuman_among(
    seats: Q, lines: Iterable[NamedStandingsRow], most: int | None = None
) -> list[Celebrated]:
    """Returns those that these players won in these `Result`s, latest first."""
    winners = {x.row.who: x.name for x in lines if x.tally.events.get("yakuman")}
    won = Result.everything.filter(
        seats,
        member__in=winners,
        events__has_key="yakuman",
        game__revisions__number=F("game__current"),
    )
    found = won.order_by("-day", "-game").values_list(
        "day", "member", "seat", "game__revisions__entered__yakuman"
    )
    return [
        Celebrated(day, winners[who], hand.get("name", ""))
        for day, who, seat, hands in (found[:most] if winners else ())
        for hand in hands
        if hand["winner"] == SEATS[seat]
    ]


def _is_best_first(selection: Selection) -> bool:
    sort = selection.sort
    key, direction = sort.removeprefix("-"), 1 if sort.startswith("-") else -1
    if key in (RATING, "place_1"):
        return direction == 1
    known = MEASURES if key in MEASURES else own_measures(house_events(selection.scope.rule_sets))
    return key in known and known[key].direction == direction


def _by_name(line: MemberStanding) -> tuple[bool, bool, bool, tuple[str, ...]]:
    return not line.rank, line.is_staff, line.is_guest, line.sort_name


def _games_behind(line: MemberStanding, key: str) -> int:
    return MEASURES[key].games(line.tally) if key in MEASURES else line.tally.games


def _fair_minimum(lines: Sequence[MemberStanding], key: str) -> int:
    if key not in MEASURES or not MEASURES[key].mean_of:
        return 0
    least = fair_minimum(_games_behind(line, key) for line in lines if line.can_be_ranked)
    return least if least > 1 else 0


def _ranked_by(
    column: StandingsColumn, lines: Sequence[MemberStanding], selection: Selection, minimum: int
) -> list[MemberStanding]:
    sign = -1 if selection.sort.startswith("-") else 1
    guests = frozenset(line.row.who for line in lines if not line.can_be_ranked)
    # The order says only whose value is known. Any other count is known as the games are.
    key = column.key if column.key in RANKING_KEYS else "games"
    terms = Terms(selection.players, (key,), minimum, guests=guests)
    rows = [line.row for line in lines]
    placed = ranked(rows, terms, lambda row, _terms: (sign * (column.value(row) or 0),))
    return with_members(placed, {line.row.who: line.member for line in lines})
