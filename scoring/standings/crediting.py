"""Which results count in a season, and for which player, given its entrants and substitutes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from scoring.standings.season_data import CountedResult, Terms
from scoring.standings.tally import Tally


def in_season(played: Iterable[CountedResult], terms: Terms) -> Iterator[CountedResult]:
    """Yields entrants' adjustments, and games with any entrant (with `whole_tables`, all)."""
    enough = all if terms.whole_tables else any
    for game, group in groupby(played, attrgetter("game")):
        seats = list(group)
        if game is None:
            yield from (each for each in seats if terms.admits(each.player))
        elif enough(_is_entrants(seat, terms) for seat in seats):
            yield from seats


def credited(seat: CountedResult, terms: Terms) -> CountedResult | None:
    """Applies the substitute rule to a result. Returns None if it counts for no entrant."""
    if seat.stands_in_for is not None and terms.substitutes != "substitute":
        if terms.substitutes == "nobody":
            return None
        seat = seat._replace(player=seat.stands_in_for)
        if terms.substitutes == "fixed":
            seat = seat._replace(tally=_forfeit(terms), points=None)
    return seat if terms.admits(seat.player) else None


def by_player(played: Sequence[CountedResult], terms: Terms) -> dict[int, list[CountedResult]]:
    seats: dict[int, list[CountedResult]] = {}
    for each in in_season(played, terms):
        if seat := credited(each, terms):
            seats.setdefault(seat.player, []).append(seat)
    return seats


def _is_entrants(seat: CountedResult, terms: Terms) -> bool:
    absent = seat.stands_in_for
    return terms.admits(seat.player) or (absent is not None and terms.admits(absent))


def _forfeit(terms: Terms) -> Tally:
    """The fixed result, as a game finished in last place."""
    last: dict[str, Any] = {f"place_{terms.players}": 1}
    return Tally(
        1, terms.fixed.total, terms.fixed.marks, lasts=1, half_places=2 * terms.players, **last
    )
