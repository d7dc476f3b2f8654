"""A draw from start to finish: who rests, who meets whom, and who has which seat."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import permutations
from math import comb
from random import Random

from scoring.errors import Refusal
from scoring.errors import translatable as _
from scoring.seating.designs import assign_players, design, improve_assignment, played_by
from scoring.seating.rounds import RoundPlan, Tables, in_tables, meetings, resting_by_round
from scoring.seating.search import Costs, TabuSearch
from scoring.seating.seats import balance_seats

MAX_PLAYERS = 400
MAX_ROUNDS = 50
_WORK = 1_000_000  # swaps weighed, from one start
_WORK_FOR_A_SEAT = 12_000
# What it costs when two meet. A meeting on another day costs 1, and by standings the square of
# the gap between their ranks is added, so compatriots are parted by up to a dozen ranks.
_BOTH_STAY = 10**15
_TEAM_MATES = 10**12
_TONIGHT = 10**6
_COMPATRIOTS = 10**3

Groups = list[tuple[int, set[int]]]  # players to keep apart, after the cost of a meeting


class Method(StrEnum):
    RARELY = "rarely"
    RANDOM = "random"
    STANDINGS = "standings"
    SWISS = "swiss"  # by standings, as far as that repeats no pair

    @property
    def needs_standings(self) -> bool:
        return self in (Method.STANDINGS, Method.SWISS)


def draw(
    players: Iterable[int],
    rounds: int,
    *,
    seats: int = 4,
    seed: int = 0,
    method: Method = Method.RARELY,
    earlier: Sequence[RoundPlan] = (),
    met_before: Mapping[tuple[int, int], int] | None = None,
    teams: Iterable[Collection[int]] = (),
    countries: Iterable[Collection[int]] = (),
    staying: Collection[int] = (),
) -> list[RoundPlan]:
    """The rounds that follow tonight's `earlier` ones. For standings, list the best first.

    `met_before` counts meetings on other days. The players of each of `teams` sit apart, and
    those of `countries` too where that repeats no pair. `staying` each keep a table of their own.
    """
    ids = list(players)
    check_size(len(ids), rounds, seats)
    if len(set(ids)) < len(ids):
        raise Refusal("bad_input", _("A player is listed twice."), field="players")
    # From here on a player is a position in `ids`.
    index = {player: position for position, player in enumerate(ids)}
    rng = Random(f"{seed}/{len(earlier)}")
    shuffled = Random(str(seed)).sample(range(len(ids)), len(ids))
    due = resting_by_round([ids[p] for p in shuffled], seats, rounds, earlier)
    resting = [[index[player] for player in each] for each in due]
    groups = _groups(index, {_TEAM_MATES: teams, _BOTH_STAY: [staying], _COMPATRIOTS: countries})
    costs = _costs(index, method, earlier, met_before or {}, groups)
    starts = []
    if method == Method.RARELY:
        starts = _from_design(_by_group(shuffled, groups), seats, resting, len(earlier), costs, rng)
    starts.append([_fill_tables(len(ids), seats, out, method, rng) for out in resting])
    found = _improved(starts, costs, rng)
    if method.needs_standings:
        found = [[rng.sample(table, seats) for table in sorted(each, key=sum)] for each in found]
    named = [[[ids[p] for p in table] for table in tables] for tables in found]
    balance_seats(named, earlier)
    return [
        RoundPlan(tuple(map(tuple, tables)), tuple(sorted(out)))
        for tables, out in zip(named, due, strict=True)
    ]


def check_size(players: int, rounds: int, seats: int) -> None:
    if seats not in (3, 4):
        raise Refusal("bad_input", _("A table has 3 or 4 seats."), field="seats")
    if players < seats:
        sentence = _("A table needs %(seats)s players, and there are %(players)s.")
        raise Refusal("too_few_players", sentence, field="players", seats=seats, players=players)
    if players > MAX_PLAYERS:
        sentence = _("A draw can have at most %(most)s players.")
        raise Refusal("bad_input", sentence, field="players", most=MAX_PLAYERS)
    if not 1 <= rounds <= MAX_ROUNDS:
        sentence = _("A draw has from 1 to %(most)s rounds.")
        raise Refusal("bad_input", sentence, field="rounds", most=MAX_ROUNDS)


def _groups(index: dict[int, int], by_cost: Mapping[int, Iterable[Collection[int]]]) -> Groups:
    return [
        (cost, {index[player] for player in group if player in index})
        for cost, groups in by_cost.items()
        for group in sorted(groups, key=len, reverse=True)
    ]


def _costs(
    index: dict[int, int],
    method: Method,
    earlier: Sequence[RoundPlan],
    met_before: Mapping[tuple[int, int], int],
    groups: Groups,
) -> Costs:
    everyone = range(len(index))
    weight = int(method.needs_standings)  # Least in sum when neighbours share the tables.
    first = [[weight * (a - b) ** 2 for b in everyone] for a in everyone]
    for cost, (a, b) in {(cost, pair) for cost, group in groups for pair in permutations(group, 2)}:
        first[a][b] += cost
    if method not in (Method.RARELY, Method.SWISS):
        return Costs(first, repeat=0)
    for met, weight in ((met_before, 1), (meetings(earlier), _TONIGHT)):
        for (a, b), times in met.items():
            if a != b and a in index and b in index:
                first[index[a]][index[b]] += weight * times
                first[index[b]][index[a]] += weight * times
    return Costs(first, repeat=_TONIGHT)


def _by_group(players: list[int], groups: Groups) -> list[int]:
    """Lists each group side by side: in a transversal design, neighbours meet last or never."""
    grouped = [p for _cost, group in groups if len(group) > 1 for p in players if p in group]
    return list(dict.fromkeys(grouped + players))


def _from_design(
    players: list[int], seats: int, resting: list[list[int]], done: int, costs: Costs, rng: Random
) -> list[list[Tables]]:
    """The design's rounds after the first `done`, which tonight's earlier ones may have been."""
    whole = design(len(players), seats, min(done + len(resting), MAX_ROUNDS))
    if not whole:
        return []
    ahead = [whole[(done + number) % len(whole)] for number in range(len(resting))]
    parts = improve_assignment(ahead, assign_players(ahead, players, resting), costs.first, rng)
    start = [played_by(each, parts, out) for each, out in zip(ahead, resting, strict=True)]
    for lap in range(len(whole), len(start), len(whole)):  # A second lap has other tables.
        parts = rng.sample(parts, len(parts))
        for number in range(lap, min(lap + len(whole), len(start))):
            start[number] = played_by(ahead[number], parts, resting[number])
    return [start]


def _fill_tables(
    players: int, seats: int, resting: list[int], method: Method, rng: Random
) -> Tables:
    playing = [player for player in range(players) if player not in resting]
    if not method.needs_standings:
        rng.shuffle(playing)
    return in_tables(playing, seats)


def _improved(starts: list[list[Tables]], costs: Costs, rng: Random) -> list[Tables]:
    tables = [table for each in starts[0] for table in each]
    work = min(_WORK, _WORK_FOR_A_SEAT * sum(map(len, tables)))
    # No draw is cheaper than one that spreads its meetings evenly over all the pairs.
    pairs = comb(len(costs.first), 2)
    each, more = divmod(len(tables) * comb(len(tables[0]), 2), pairs)
    floor = costs.repeat * (pairs * comb(each, 2) + more * each)
    # Meetings on other days are worth only a part of the work.
    good_enough = floor + max(costs.repeat - 1, 0)
    searches = []
    for start in starts:
        searches.append(search := TabuSearch(start, costs, rng))
        search.run(work * 3 // 4, good_enough)
        search.run(work // 4, floor)
        if search.best_cost <= good_enough:
            break
    return min(searches, key=lambda search: search.best_cost).best
