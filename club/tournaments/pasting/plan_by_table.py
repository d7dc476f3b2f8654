"""A plan that lists each table's players."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.imports.cells import is_blank, plain
from club.tournaments.pasting import plan_cells
from club.tournaments.pasting.plan_cells import (
    RESTING,
    ROUND,
    TABLE,
    WIND,
    WINDS,
    People,
    Tables,
    says,
)

_TABLE_HEADING = re.compile(r"(table|卓|テーブル)(no\.?|番号)?")
_JOINED = re.compile(r"\d+(?:\s*[-,、・/ ]\s*\d+){2,3}")  # a whole table in one cell


class _Line(NamedTuple):
    number: int  # of the table, or 0
    tables: list[list[int]]  # none for a heading


def read_by_table(rows: list[list[str]], people: People) -> list[Tables]:
    """The rounds stand one under another, side by side, or each on a row of its own."""
    lines = list(_lines(rows, people))
    widest = max((len(line.tables) for line in lines), default=0)
    if widest <= 1:
        return _one_under_another(lines, people)
    lines = [line for line in lines if line.tables]
    side_by_side = [
        {number or n: tables[at] for n, (number, tables) in enumerate(lines, 1) if tables[at:]}
        for at in range(widest)
    ]
    on_rows = [dict(enumerate(line.tables, 1)) for line in lines]
    return max(side_by_side, on_rows, key=lambda rounds: _share_seated(rounds, people))


def _lines(rows: list[list[str]], people: People) -> Iterator[_Line]:
    columns = _columns(rows, people.seats)
    for line, row in enumerate(rows, start=1):
        cells = [row[at] for at in columns if not is_blank(row[at])]
        if not any(row) or (cells and says(RESTING, cells[0])):
            continue
        cells = [part for cell in cells if not says(ROUND, cell) for part in _parted(cell)]
        labels = [c for c in cells if says(TABLE, c) and not c.isdecimal() and not people.find(c)]
        cells = [cell for cell in cells if cell not in labels]
        yield _line(line, labels, cells, people) if people.are_most_of(cells) else _Line(0, [])


def _columns(rows: list[list[str]], seats: int) -> list[int]:
    """The table's and the seats', where headings name them. Otherwise all but who sits out."""
    for row in rows:
        winds = {
            at: WINDS.index(w[1]) % 4 for at, cell in enumerate(row) if (w := says(WIND, cell))
        }
        if len(set(winds.values())) == seats:
            table = [at for at, cell in enumerate(row) if says(_TABLE_HEADING, cell)][:1]
            if len(winds) == seats and table:
                return table + sorted(winds, key=winds.__getitem__)
            if table:
                return table + list(winds)
    resting = {at for row in rows for at, cell in enumerate(row) if at and says(RESTING, cell)}
    return [at for at in range(len(rows[0])) if at not in resting]


def _line(line: int, labels: list[str], cells: list[str], people: People) -> _Line:
    """Cells beyond whole tables are the round's number and the table's, which come first."""
    seats = people.seats
    extra = len(cells) % seats
    numbers = [says(TABLE, cell) for cell in (*cells[:extra], *labels)]
    if extra > 2 or extra == len(cells) or not all(numbers):
        sentence = gettext_noop("Line %(line)s doesn’t have %(seats)s players to a table.")
        raise plan_cells.refusal(sentence, line=line, seats=seats)
    players = [people.get(cell, line) for cell in cells[extra:]]
    number = plan_cells.table_number(numbers[-1][1], line) if numbers and numbers[-1] else 0
    return _Line(number, [players[at : at + seats] for at in range(0, len(players), seats)])


def _parted(cell: str) -> list[str]:
    return re.findall(r"\d+", plain(cell)) if _JOINED.fullmatch(plain(cell)) else [cell]


def _one_under_another(lines: list[_Line], people: People) -> list[Tables]:
    """A round ends at a heading, where a table's number recurs, or once everyone has a seat."""
    rounds: list[Tables] = [{}]
    for number, tables in lines:
        seated = _seated(rounds[-1], people)
        is_full = len(seated) > len(people.playing) - people.seats
        if not tables or number in rounds[-1] or (is_full and seated & set(tables[0])):
            rounds.append({})
        if tables:
            rounds[-1][number or max(rounds[-1], default=0) + 1] = tables[0]
    return list(filter(None, rounds))


def _seated(tables: Tables, people: People) -> set[int]:
    return people.playing.intersection(pk for table in tables.values() for pk in table)


def _share_seated(rounds: list[Tables], people: People) -> float:
    """Nearest to 1 where each round seats everyone, and nobody twice."""
    seats = sum(max(len(each) * people.seats, len(people.playing)) for each in rounds)
    return sum(len(_seated(each, people)) for each in rounds) / seats
