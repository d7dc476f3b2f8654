"""Rounds with no repeated pair, from a resolvable transversal design.

Players stand in one row for each seat, and a row is a ring with an element for each table. In
round r, table t takes element t + r·m of each row, where the rows' multipliers m are 0, 1, x and
x + 1. If the multipliers differ by units, two players of different rows meet exactly once.
"""

from collections.abc import Iterator
from itertools import product

from scoring.seating.rounds import Tables, in_tables

Element = tuple[int, ...]


def transversal_rounds(tables: int, seats: int) -> list[Tables]:
    """At least as many rounds as tables, or none where no such ring exists."""
    if tables == 1:
        return [in_tables(range(seats), seats)]
    parts = [_ring(prime, degree, seats) for prime, degree in _factors(tables)]
    if not all(parts):
        return []
    rounds = parts[0]
    for part in parts[1:]:
        rounds = _product(rounds, part)
    across = [
        [[row * tables + element for row, element in enumerate(table)] for table in each]
        for each in rounds
    ]
    return across + _within_rows(tables, seats)


def _within_rows(size: int, seats: int) -> list[Tables]:
    """Further rounds among the players of each row, who have not met yet."""
    if size % seats:
        return []
    inner = transversal_rounds(size // seats, seats) or [in_tables(range(size), seats)]
    return [
        [[row * size + player for player in table] for row in range(seats) for table in each]
        for each in inner
    ]


def _factors(number: int) -> Iterator[tuple[int, int]]:
    for prime in range(2, number + 1):
        degree = 0
        while number % prime == 0:
            number, degree = number // prime, degree + 1
        if degree:
            yield prime, degree


def _ring(prime: int, degree: int, seats: int) -> list[Tables]:
    """Rounds from the polynomials modulo one that no difference of multipliers divides."""
    elements = list(product(range(prime), repeat=degree))
    roots = (0, 1, -1)[: seats - 1]
    usable = (low for low in elements if all(_value(low, root) % prime for root in roots))
    if (modulus := next(usable, None)) is None:
        return []
    number = {element: index for index, element in enumerate(elements)}

    def add(first: Element, second: Element) -> Element:
        return tuple((a + b) % prime for a, b in zip(first, second, strict=True))

    def shifts(r: Element) -> list[Element]:
        times_x = add((0, *r[:-1]), tuple(-r[-1] * coefficient for coefficient in modulus))
        return [elements[0], r, times_x, add(r, times_x)][:seats]

    return [[[number[add(t, shift)] for shift in shifts(r)] for t in elements] for r in elements]


def _value(low_coefficients: Element, x: int) -> int:
    """Evaluates at `x` the polynomial with these coefficients and a leading 1."""
    return sum(coefficient * x**power for power, coefficient in enumerate((*low_coefficients, 1)))


def _product(first: list[Tables], second: list[Tables]) -> list[Tables]:
    size = len(second)
    return [
        [[a * size + b for a, b in zip(*pair, strict=True)] for pair in product(one, other)]
        for one, other in product(first, second)
    ]
