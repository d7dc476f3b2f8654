"""Everyone's rating. docs/statistics.md says which games count."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from copy import copy
from typing import Any, ClassVar, Self

from django.utils.translation import gettext_noop

from club.league.checkpoints import Position, Replayable, Seats
from club.league.latest import latest
from club.ledger.selectors import Scope
from scoring.standings.ranking import MeritOf
from scoring.standings.rating import Rating, rated

RATING = "rating"


class Ratings(Replayable):
    subject: ClassVar[str] = RATING
    fault: ClassVar[str] = gettext_noop(
        "The stored %(players)s-player ratings are wrong from %(day)s on."
    )
    columns: ClassVar[tuple[str, ...]] = ("member", "place")
    stride: ClassVar[int] = 1000

    def __init__(self, players: int, saved: Any = None) -> None:
        self.by_member = defaultdict(Rating, {pk: Rating(*rest) for pk, *rest in saved or ()})

    def add(self, position: Position, seats: Seats) -> None:
        members, places = zip(*seats, strict=True)
        after = rated([self.by_member[pk] for pk in members], places)
        self.by_member.update(zip(members, after, strict=True))

    def saved(self) -> Any:
        return [(pk, *rating) for pk, rating in self.by_member.items()]

    def copy_for(self, members: Collection[int]) -> Self:
        new = copy(self)
        new.by_member = self.by_member.copy()
        return new

    @property
    def size(self) -> int:
        return 200 * len(self.by_member)


def ratings_at_end(scope: Scope) -> Mapping[int, Rating]:
    """Returns ratings by member id on the scope's last day, ignoring its first day and rule set."""
    return dict(latest(Ratings, scope.players, scope.last).by_member)


def rating_merit(ratings: Mapping[int, Rating]) -> MeritOf:
    return lambda row, _terms: (-ratings.get(row.who, Rating()).exact,)
