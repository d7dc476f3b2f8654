"""From rows to ranks, for periods and seasons alike."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil

from scoring.standings.measures import Exact
from scoring.standings.rows import SUMS, StandingsRow
from scoring.standings.season_data import Terms, TotalAndMarks
from scoring.standings.tally import Tally

Merit = tuple[Exact, ...]
MeritOf = Callable[[StandingsRow, Terms], Merit]


def merit(row: StandingsRow, terms: Terms) -> Merit:
    """Returns a sort key that puts the best row first, by exact values.

    Someone with no games can hold a total, but is last on every average, rate and tie-break.
    """
    key: list[Exact] = []
    for position, measure in enumerate(terms.measures):
        is_last = not measure.is_known(row.tally) and (position > 0 or measure.key not in SUMS)
        key += (is_last, -measure.direction * row.value(measure))
    return tuple(key)


def order_in_use(order: Sequence[str], scores: Iterable[TotalAndMarks | Tally]) -> tuple[str, ...]:
    """Returns the ranking order, with total in place of marks if nobody has any marks."""
    scored = [each for each in scores if each.total or each.marks] if order[0] == "marks" else []
    if scored and not any(each.marks for each in scored):
        return tuple(dict.fromkeys(("total", *order[1:])))
    return tuple(order)


def fair_minimum(games: Iterable[int]) -> int:
    """The games that an average or a rate should rest on, given how many each member played.

    It is a third of what a regular plays. The median is taken over games and not over members,
    so that a crowd of one-time visitors doesn't lower it.

    >>> fair_minimum([70, 66, 72, 3]), fair_minimum([1] * 20 + [30] * 4), fair_minimum([])
    (24, 10, 0)
    """
    counts = sorted(games)
    if not counts:
        return 0
    running = list(accumulate(counts))
    return ceil(counts[bisect_left(running, running[-1] / 2)] / 3)


def ranks_of(merits: Sequence[Merit]) -> list[int]:
    """The rank of each merit. Equal ones share it: 1, 2, 2, 4."""
    in_order = sorted(merits)
    return [bisect_left(in_order, value) + 1 for value in merits]


def usable_minimum(tallies: Iterable[Tally], min_games: int) -> int:
    """Past totals with no counts of games at all can't be held to a minimum."""
    played = [tally for tally in tallies if tally.has_played]
    return 0 if played and not any(tally.games for tally in played) else min_games


def placer(terms: Terms, merit_of: MeritOf = merit) -> Callable[[StandingsRow, bool], Merit]:
    """Returns what gives a sort key, from a row and whether it is a guest's.

    Equal keys share a rank, and a key begins with whether the row has no rank.
    """
    first = None if terms.order[0] == "rating" else terms.measures[0]

    def place(row: StandingsRow, is_guest: bool) -> Merit:
        games = first.games(row.tally) if first else row.tally.games - row.tally.past_games
        is_known = first.is_known(row.tally) if first else bool(games)
        # Only the total and marks can rank someone with no games.
        has_value = is_known or terms.order[0] in SUMS
        is_unranked = is_guest or not has_value or games < terms.min_games
        return is_unranked, is_guest, is_unranked and not is_known, *merit_of(row, terms)

    return place


def ranked(
    rows: Iterable[StandingsRow], terms: Terms, merit_of: MeritOf = merit
) -> list[StandingsRow]:
    """The rows with ranks and zones: best first, then those under the minimum, then guests."""
    listed = sorted(rows, key=lambda row: (not row.tally.has_played, -row.score.total, row.who))
    least = usable_minimum((row.tally for row in listed), terms.min_games)
    place = placer(replace(terms, min_games=least), merit_of)
    keyed = [(place(row, not terms.admits(row.who)), row) for row in listed]
    keyed.sort(key=lambda pair: pair[0])
    field = sum(not key[0] for key, _row in keyed)
    has_begun = any(row.tally.has_played or any(row.score) for row in listed)
    placed, rank = [], 0
    for position, (key, row) in enumerate(keyed[:field]):
        rank = rank if position and key == keyed[position - 1][0] else position + 1
        zone = zone_of(rank, field, terms) if has_begun else ""
        placed.append(row._replace(rank=rank, zone=zone))
    return placed + [row._replace(rank=None, zone="") for _key, row in keyed[field:]]


def among(rows: Iterable[StandingsRow], players: Container[int]) -> list[StandingsRow]:
    """These players' rows in the same order, ranked from 1 again."""
    kept = [row for row in rows if row.who in players]
    ranks = iter(ranks_of([(row.rank,) for row in kept if row.rank]))
    return [row._replace(rank=next(ranks), zone="") if row.rank else row for row in kept]


def zone_of(rank: int, field: int, terms: Terms) -> str:
    """`field` is how many have a rank."""
    if rank <= terms.promoted:
        return "promoted"
    if rank <= terms.cut:
        return "through"
    return "relegated" if rank > field - terms.relegated else ""
