"""The input of a season's standings. Players and teams are plain ids here."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

from scoring.own_events import OwnEvent
from scoring.standings.match_days import MatchDaySpan
from scoring.standings.measures import RANKING_MEASURES, Measure, own_measures
from scoring.standings.tally import Tally


class TotalAndMarks(NamedTuple):
    total: int = 0  # points
    marks: int = 0  # tenths

    def plus(self, other: "TotalAndMarks | Tally", times: int = 1) -> "TotalAndMarks":
        return TotalAndMarks(self.total + times * other.total, self.marks + times * other.marks)


class CountedResult(NamedTuple):
    """One player's result in a game, an adjustment (whose `tally.games` is 0) or a past total."""

    day: date
    player: int
    tally: Tally
    points: int | None = None
    game: int | None = None
    stands_in_for: int | None = None
    since: date | None = None  # the first day of a past total, whose last is `day`
    round: int | None = None  # in a tournament, where it stands for the match day

    @property
    def is_game(self) -> bool:
        return bool(self.tally.games) and self.since is None

    @property
    def is_of_one_day(self) -> bool:
        """A game or an evening's past total, which shows that the player came that day."""
        return self.is_game or self.since == self.day


def with_games(
    results: Sequence[CountedResult], later: Iterable[CountedResult]
) -> list[CountedResult]:
    """Adds later games' seats after those of the games, and before any other results."""
    end = bisect_left(results, True, key=lambda each: each.game is None)
    return [*results[:end], *later, *results[end:]]


class TeamMembershipSpan(NamedTuple):
    """A player's time in a team. Both days are included."""

    team: int
    player: int
    first: date = date.min
    last: date = date.max


@dataclass(frozen=True)
class Terms:
    players: int = 4
    order: tuple[str, ...] = ("total",)  # keys of measures: later ones break ties
    min_games: int = 0
    best: int = 0  # how many results count; 0 for all
    in_a_row: bool = False
    best_by: str = "total"  # or "marks": the figure that only the best results go into
    entrants: frozenset[int] | None = None  # None lets in everyone but the guests
    guests: frozenset[int] = frozenset()  # and staff
    whole_tables: bool = False  # a game counts only if every seat is an entrant's
    substitutes: str = "absent"  # whose the seat is: absent, substitute, nobody; or fixed
    fixed: TotalAndMarks = field(default_factory=TotalAndMarks)
    promoted: int = 0
    cut: int = 0
    relegated: int = 0
    events: tuple[OwnEvent, ...] = ()  # the house's own, which `order` may name

    @cached_property
    def measures(self) -> list[Measure]:
        known = RANKING_MEASURES | own_measures(self.events)
        return [known[key] for key in self.order]

    def admits(self, player: int) -> bool:
        return player not in self.guests if self.entrants is None else player in self.entrants


@dataclass(frozen=True)
class SeasonData:
    terms: Terms
    played: Sequence[CountedResult] = ()  # in the order of play, with a game's seats together
    match_days: Sequence[MatchDaySpan] = ()
    carried: Mapping[int, TotalAndMarks] = field(default_factory=dict)
    teams: Mapping[int, TotalAndMarks] = field(default_factory=dict)  # each with what it carries
    memberships: Sequence[TeamMembershipSpan] = ()

    def until(self, day: date) -> Self:
        """Returns a copy without the results after that day."""
        return replace(self, played=[each for each in self.played if each.day <= day])

    def team_of(self, player: int, day: date) -> int | None:
        memberships = self._memberships_by_player.get(player, ())
        return next((span.team for span in memberships if span.first <= day <= span.last), None)

    @cached_property
    def _memberships_by_player(self) -> dict[int, list[TeamMembershipSpan]]:
        memberships: dict[int, list[TeamMembershipSpan]] = {}
        for span in self.memberships:
            memberships.setdefault(span.player, []).append(span)
        return memberships
