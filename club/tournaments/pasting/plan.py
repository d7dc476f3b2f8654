"""Reading and checking the organiser's own seating plan."""

import re
from collections import Counter
from itertools import count

from django.utils.translation import gettext_noop

from club.ledger.models import MAX_TABLE
from club.tournaments.drawing import OWN_PLAN, Draft
from club.tournaments.pasting.cells import pasted_rows
from club.tournaments.pasting.plan_by_player import read_by_player
from club.tournaments.pasting.plan_by_table import read_by_table
from club.tournaments.pasting.plan_cells import People, Tables, refusal
from club.tournaments.progress import Progress
from club.tournaments.remarks import first_few
from scoring.seating import MAX_ROUNDS
from scoring.seating.seats import balance_seats

# Where spaces part the cells, "Round 1" must not become a word and a player.
_LABEL_WITH_SPACE = re.compile(r"\b(round|session|hanchan|table|filler) +(?=\w\w?\b)", re.I)


def read_plan(progress: Progress, text: str, *, by_player: bool) -> list[Draft]:
    """Returns the rounds that follow those drawn, or refuses with the first fault."""
    (rows, _), people = pasted_rows(_LABEL_WITH_SPACE.sub(r"\1", text)), People(progress)
    read, has_seats = (
        read_by_player(rows, people) if by_player else (read_by_table(rows, people), True)
    )
    if not read:
        raise refusal(gettext_noop("No tables were found. Use the entrants’ numbers or names."))
    if len(read) > MAX_ROUNDS:
        raise refusal(gettext_noop("A draw has from 1 to %(most)s rounds."), most=MAX_ROUNDS)
    numbered = enumerate(read, start=len(progress.rounds) + 1)
    rounds = [_checked(progress, tables, number) for number, tables in numbered]
    if not has_seats:
        balance_seats([[*each.values()] for each in rounds], [r.plan for r in progress.rounds])
    shift = max(progress.tournament.first_table - min(map(min, rounds)), 0)
    if max(map(max, rounds)) + shift > MAX_TABLE:
        raise refusal(gettext_noop("Tables are numbered from 1 to %(last)s."), last=MAX_TABLE)
    return [Draft(OWN_PLAN, {n + shift: each[n] for n in each}) for each in rounds]


def _checked(progress: Progress, tables: Tables, number: int) -> Tables:
    """Gives the fillers negative ids, and leaves out a table that would have only them."""

    def fault(sentence: str, players: list[int], **values: object) -> Exception:
        names = first_few([progress.entrants[pk].member.label for pk in players if pk > 0])
        return refusal(sentence, round=number, names=names, **values)

    seated, fillers = Counter(pk for t in tables.values() for pk in t if pk), count(-1, -1)
    if twice := [pk for pk, times in seated.items() if times > 1]:
        raise fault(gettext_noop("In round %(round)s, %(names)s would have two seats."), twice)
    tables = {n: [pk or next(fillers) for pk in table] for n, table in tables.items() if any(table)}
    missing = [pk for pk in progress.to_seat if pk not in seated]
    if not tables or len(missing) >= progress.seats or (missing and next(fillers) < -1):
        raise fault(gettext_noop("In round %(round)s, %(names)s would have no table."), missing)
    for at, table in tables.items():
        if len(table) != progress.seats:
            sentence = gettext_noop(
                "In round %(round)s, table %(table)s would have %(count)s players: %(names)s."
            )
            raise fault(sentence, table, table=at, count=len(table))
        if len(progress.stages(table)) > 1:
            raise refusal(gettext_noop("Finalists play only among themselves."))
    return tables
