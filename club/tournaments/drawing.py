"""Working out a tournament's rounds. Nothing is stored here.

A filler is a negative id, -1 for the first to be called on, until the round is stored.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from club.base.text import match_key
from club.seasons.draws import Seating, best_first, numbered
from club.seasons.models import Round
from club.tournaments.progress import Progress
from club.tournaments.services.hiding import check_nothing_hidden
from club.tournaments.standings import standings_of
from scoring.seating import Method, RoundPlan, draw

OWN_PLAN = "plan"  # a round's `method`, where it was pasted in


class Draft(NamedTuple):
    method: str
    seating: Seating


def spare_seats(progress: Progress) -> int:
    """How many fillers it takes to complete the tables."""
    return sum(-len(group) % progress.seats for group in progress.groups)


def kept_tables(progress: Progress) -> dict[int, int]:
    tables = {pk: progress.entrants[pk].fixed_table for pk in progress.players}
    return {pk: table for pk, table in tables.items() if table}


def team_mates(progress: Progress) -> list[list[int]]:
    teams = {pk: str(team.pk) for pk, team in progress.teams.items()}
    return _sharing(teams) if progress.tournament.teams_apart else []


def compatriots(progress: Progress) -> list[list[int]]:
    countries = {pk: match_key(progress.entrants[pk].country) for pk in progress.players}
    return _sharing(countries) if progress.tournament.countries_apart else []


def drafts(
    progress: Progress, first: int, methods: Sequence[str], seed: int, *, sit_out: bool
) -> list[Draft]:
    """Draws a round for each method, from round `first`. Equal ones are drawn together."""
    stand_ins = dict(zip(progress.fillers, count(-1, -1)))
    plans = [
        RoundPlan(tuple(tuple(stand_ins.get(p, p) for p in t) for t in tables), resting)
        for tables, resting in (each.plan for each in progress.rounds[: first - 1])
    ]
    for method, alike in groupby(methods):
        plans += _plans(progress, Method(method), len(list(alike)), seed, plans, sit_out)
    kept, taken = kept_tables(progress), range(progress.tournament.first_table)
    new = zip(methods, plans[first - 1 :], strict=True)
    return [Draft(method, numbered(plan, taken=taken, kept=kept)) for method, plan in new]


def with_seats_exchanged(progress: Progress, drawn: Round) -> Draft | None:
    """The same tables, with newcomers and fillers in the seats of those who left.

    Returns None if a newcomer would have no seat, and after a cut, where tables are not alike.
    """
    playing, known = set(progress.to_seat), progress.drawn_for(drawn)
    waiting = sorted(progress.unseated(drawn), key=known.__contains__)
    seating = {table.number: list(table.ids) for table in drawn.tables.all()}
    free = [(t, pk) for t in seating.values() for pk in t if pk not in playing]
    free.sort(key=lambda seat: seat[1] in progress.fillers)
    if progress.cuts or not known.issuperset(waiting[len(free) :]):
        return None
    # Fillers who keep their seats keep their names, which may be on the slips.
    staying = [pk for _table, pk in free[len(waiting) :] if pk in progress.fillers]
    held = {pk: -1 - progress.fillers.index(pk) for pk in staying}
    others = (stand_in for stand_in in count(-1, -1) if stand_in not in held.values())
    for table, pk in free:
        table[table.index(pk)] = waiting.pop(0) if waiting else held.get(pk) or next(others)
    return Draft(drawn.method, {n: table for n, table in seating.items() if max(table) > 0})


def _plans(
    progress: Progress,
    method: Method,
    rounds: int,
    seed: int,
    earlier: list[RoundPlan],
    sit_out: bool,
) -> list[RoundPlan]:
    """Draws each group by itself, and lists the finalists' tables first."""
    rows = []
    if method.needs_standings:
        check_nothing_hidden(progress.tournament)
        rows = list(standings_of(progress.tournament).rows)
    ranked = [row.member.pk for row in rows if row.row.tally.games]
    stand_ins, plans = count(-1, -1), [RoundPlan(())] * rounds
    for group in filter(None, progress.groups):
        is_short = len(group) < progress.seats
        spare = 0 if sit_out and not is_short else -len(group) % progress.seats
        fillers = [next(stand_ins) for _seat in range(spare)]
        drawn = draw(
            [*(best_first(group, ranked, seed) if rows else group), *fillers],
            rounds,
            seats=progress.seats,
            seed=seed,
            method=method,
            earlier=earlier,
            teams=[*team_mates(progress), fillers],
            countries=compatriots(progress),
            staying=kept_tables(progress),
        )
        both = zip(plans, drawn, strict=True)
        plans = [RoundPlan(a.tables + b.tables, a.resting + b.resting) for a, b in both]
    return plans


def _sharing(values: Mapping[int, str]) -> list[list[int]]:
    groups = defaultdict(list)
    for pk, value in values.items():
        groups[value].append(pk)
    return [group for value, group in groups.items() if value]
