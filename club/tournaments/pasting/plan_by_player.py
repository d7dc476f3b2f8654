"""A plan that lists each player's table, and perhaps seat, in each round."""

from collections import defaultdict
from itertools import dropwhile

from django.utils.translation import gettext_noop

from club.imports.cells import is_blank
from club.tournaments.pasting import plan_cells
from club.tournaments.pasting.plan_cells import FILLER, RESTING, ROUND, SEAT, People, Tables, says

_Lines = list[tuple[int, int, list[str]]]  # a line's number, its player and its cells


def read_by_player(rows: list[list[str]], people: People) -> tuple[list[Tables], bool]:
    """Returns the rounds, and whether the plan says who has which seat."""
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    number, who = _columns_of_people(columns, people)
    others = [at for at in range(len(columns)) if at not in (number, who)]
    named = [(line, row[who] or row[number], row) for line, row in enumerate(rows, 1) if any(row)]
    body = dropwhile(lambda each: people.find(each[1]) is None, named)  # titles and headings
    lines = [
        (line, people.get(name, line), row)
        for line, name, row in body
        if people.find(name) or any(says(SEAT, row[at]) for at in others)
    ]
    used = [at for at in others if any(row[at] for *_, row in lines)]
    headed = {at: int(h[1] or h[2]) for at in used for c in columns[at] if (h := says(ROUND, c))}
    likely = [at for at in used if _holds_tables(lines, at)]
    rounds = sorted(headed, key=headed.__getitem__) or [at for at in likely if at > who] or likely
    has_winds = any((s := says(SEAT, row[at])) and s[2] for *_, row in lines for at in rounds)
    return [_round(lines, at, people.seats) for at in rounds], has_winds


def _columns_of_people(columns: list[list[str]], people: People) -> tuple[int, int]:
    """Where the numbers and the names are. A round's column has each figure many times over."""
    used = [at for at, column in enumerate(columns) if column] or [0]
    distinct = (
        at
        for at in used
        if 2 * len({*map(people.find, columns[at])} & people.playing) > len(people.playing)
    )
    number = next(distinct, used[0])
    words = ([cell for cell in column if not says(SEAT, cell)] for column in columns)
    return number, next((at for at, each in enumerate(words) if people.are_most_of(each)), number)


def _holds_tables(lines: _Lines, at: int) -> bool:
    return 2 * sum(bool(says(SEAT, row[at])) for _line, _pk, row in lines) > len(lines)


def _round(lines: _Lines, at: int, seats: int) -> Tables:
    seated: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for line, pk, row in lines:
        if seat := says(SEAT, row[at]):
            wind = plan_cells.WINDS.index(seat[2]) % 4 if seat[2] else seats
            seated[plan_cells.table_number(seat[1], line)].append((wind, pk))
        elif not (is_blank(row[at]) or says(RESTING, row[at])):
            sentence = gettext_noop("Line %(line)s: “%(text)s” is not a table, such as 3 or C.")
            raise plan_cells.refusal(sentence, line=line, text=row[at][:40])
    # The fillers may have no rows, where they only complete the last table.
    if sum(max(seats - len(table), 0) for table in seated.values()) < seats:
        for table in seated.values():
            free = sorted(set(range(seats)).difference(wind for wind, _pk in table))
            table += [(wind, FILLER) for wind in free[: max(seats - len(table), 0)]]
    return {number: [pk for _wind, pk in sorted(seated[number])] for number in sorted(seated)}
