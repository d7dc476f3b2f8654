"""A selection's standings as people read them: on the page, on a member's page and in a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple, Self

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.league.columns import (
    StandingsColumn,
    column_of_ratings,
    games_in_all,
    heading_of,
    keeps_marks_apart,
    ranking_notes,
)
from club.league.past import past_notes
from club.league.ranked_lines import RankedLines
from club.league.ratings import RATING, ratings_at_end
from club.league.selection import Link, Selection
from club.league.standings import (
    RANKING_KEYS,
    NamedStandingsRow,
    Shown,
    StandingsTable,
    anyone_has_yakuman,
    lines_of,
    period_table,
)
from club.league.steady import steady
from club.ledger.house_events import house_events
from club.ledger.models import MonthClose, Result, RuleVersion
from club.ledger.month_terms import stored_terms
from club.ledger.selectors import Scope
from scoring.figures import POINTS_PER_PT
from scoring.game import SEATS
from scoring.standings import Terms
from scoring.standings.measures import MEASURES, own_measures
from scoring.standings.ranking import fair_minimum
from scoring.standings.rating import Rating
from scoring.standings.rows import SUMS
from scoring.standings.tally import PLACES, Tally

_LISTED_YAKUMAN = 5


class Celebrated(NamedTuple):
    day: date | None  # None for a past one that is known only by its year
    winner: str
    hand: str


@dataclass(frozen=True)
class PeriodStandings:
    selection: Selection
    lines: RankedLines  # best first
    table: StandingsTable
    minimum: int
    marks_apart: bool
    usual_key: str  # of the column that ranks unless the reader sorts by another
    is_sorted: bool

    @classmethod
    def of(cls, selection: Selection, shown: Shown) -> Self:
        scope, (order, minimum) = selection.scope, selection.terms(selection.club)
        lines = RankedLines.of(scope, order, minimum, shown)
        has_past = any(tally.past for tally in lines.samples)
        apart = steady(partial(keeps_marks_apart, has_past=has_past), scope, key="marks apart")
        table, key = period_table(lines, scope, order[0], apart), selection.sort.removeprefix("-")
        ratings = ratings_at_end(scope) if selection.club.has_rating else {}
        is_asked = key == RATING and selection.club.has_rating
        if is_asked or (ratings and any(who in ratings for who, _entry in lines.entries())):
            table = table._replace(columns=[*table.columns, column_of_ratings(ratings)])
        usual = table.ranking.key
        column = next((each for each in table.columns if each.key == key), None)
        if column and (key != usual or not _is_best_first(selection)):
            minimum = max(minimum, _fair_minimum(lines, key))
            lines = _ranked_by(column, lines, selection, minimum, ratings if is_asked else {})
            table = table._replace(lines=lines, ranking=column)
        else:
            column = None
        table = table.for_people(apart)
        if key == "name":
            table = table._replace(lines=replace(lines, is_by_name=True))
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
        if any(tally.total % POINTS_PER_PT for tally in self.lines.samples):
            return False
        return steady(_has_whole_rule, self.selection.scope)

    @cached_property
    def notes(self) -> list[str]:
        tallies, ranking = self.lines.samples, self.table.ranking
        games = games_in_all(self.lines.games)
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
        return [line.name for line in self.lines[: self.lines.down_to(1)] if line.tally.has_played]

    def games_needed(self, who: int) -> int:
        """The games that would still bring this member a rank, or 0."""
        entry = self.lines.tallied.entries[who]
        games = self.minimum - _games_behind(entry.tally, self.table.ranking.key)
        if games <= 0 or not entry.can_be_ranked or self.lines.rank_of(who) or self.has_ended:
            return 0
        return games

    def need(self, who: int) -> str | None:
        """For a member who can still reach the minimum, a note of what is missing."""
        if not (games := self.games_needed(who)):
            return None
        return ngettext("%(games)s more game", "%(games)s more games", games) % {"games": games}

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
    seats: Q, lines: Sequence[NamedStandingsRow], most: int | None = None
) -> list[Celebrated]:
    """Returns those that these players won in these `Result`s, latest first."""
    if not anyone_has_yakuman(lines):
        return []
    won = Result.everything.filter(
        seats, events__has_key="yakuman", game__revisions__number=F("game__current")
    )
    found = won.order_by("-day", "-game").values_list(
        "day", "member", "seat", "game__revisions__entered__yakuman"
    )
    theirs = lines_of(lines, (who for _day, who, _seat, _hands in found))
    winners = {who: x.name for who, x in theirs.items() if x.tally.events.get("yakuman")}
    return [
        Celebrated(day, winners[who], hand.get("name", ""))
        for day, who, seat, hands in [each for each in found if each[1] in winners][:most]
        for hand in hands
        if hand["winner"] == SEATS[seat]
    ]


def _has_whole_rule(scope: Scope) -> bool:
    return any(x.rules.gives_whole_numbers for x in RuleVersion.objects.filter(scope.rule_sets))


def _is_best_first(selection: Selection) -> bool:
    sort = selection.sort
    key, direction = sort.removeprefix("-"), 1 if sort.startswith("-") else -1
    if key in (RATING, "place_1"):
        return direction == 1
    known = MEASURES if key in MEASURES else own_measures(house_events(selection.scope.rule_sets))
    return key in known and known[key].direction == direction


def _games_behind(tally: Tally, key: str) -> int:
    return MEASURES[key].games(tally) if key in MEASURES else tally.games


def _fair_minimum(lines: RankedLines, key: str) -> int:
    if key not in MEASURES or not MEASURES[key].mean_of:
        return 0
    games = MEASURES[key].games
    least = fair_minimum(games(x.tally) for _who, x in lines.entries() if x.can_be_ranked)
    return least if least > 1 else 0


def _ranked_by(
    column: StandingsColumn,
    lines: RankedLines,
    selection: Selection,
    minimum: int,
    ratings: Mapping[int, Rating],
) -> RankedLines:
    sign = -1 if selection.sort.startswith("-") else 1
    # The order says only whose value is known. Any other count is known as the games are.
    key = column.key if column.key in RANKING_KEYS else "games"
    terms = Terms(selection.players, (key,), minimum)
    return lines.ranked_by(
        terms, lambda row, _terms: (sign * (column.value(row) or 0),), selection.sort, ratings
    )
