"""The rules one step from a given rule: other usual values, and those that missed games imply."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from scoring.bonuses import floaters
from scoring.errors import Refusal
from scoring.figures import POINTS_PER_PT
from scoring.game import Game
from scoring.inference.explaining import with_total_accepted
from scoring.inference.plausibility import CHOICES, PRICES, USUAL_FLOORS
from scoring.inference.sampling import bearing_on, has_tie, points_of, spread
from scoring.rules import PRICED_IN_UNIT, Rules
from scoring.settlement import settle
from scoring.table_points import round_points

T = TypeVar("T")

KEYS = (
    "return_points", "rounding", "deposits", "floor", *PRICES, "bust", "ties",
    "uma_by_floaters", "float_line", "uma",
)  # fmt: skip
WITNESSES = 24
SUGGESTIONS = 3
TRIAL_PRICE = 6  # Splits evenly among one, two or three players.


def varied(rules: Rules, **values: object) -> Iterator[Rules]:
    """Yields the changed rule, or nothing if it would be invalid."""
    with suppress(Refusal):
        yield rules.changed(**values)


def returns(rules: Rules) -> list[int]:
    steps = (5000, 0, 10_000, 15_000, 20_000, 25_000, *range(1000, 10_000, 1000), -5000)
    return list(dict.fromkeys(rules.start + step for step in steps))


def float_lines(rules: Rules) -> list[int]:
    """The floating lines to try. The last two stand for “above the line, not on it”."""
    lines = [points for points in returns(rules) if 0 <= points - rules.start <= 10_000]
    return [*lines, rules.start + 100, rules.start + 5100]


def moves(key: str, rules: Rules, missed: Sequence[Game]) -> Iterator[Rules]:
    """Rules that differ in `key`, and in whatever has to move with it."""
    if key in CHOICES:
        yield from _each(rules, key, CHOICES[key])
    elif key in PRICES:
        yield from _priced(key, rules, missed)
    elif key == "return_points":
        for reading in equivalent_returns(rules):
            yield reading
            if odd_step_shows(rules) and any(map(has_tie, missed)):
                yield from _each(reading, "ties", CHOICES["ties"])
    elif key == "floor":
        yield from _floored(rules, missed)
    elif key == "uma_by_floaters":
        yield from _other_rows(rules, missed)
    elif key == "float_line" and rules.uma_by_floaters:
        yield from _each(rules, key, [None, *float_lines(rules)])
    elif key == "uma":
        yield from _each(rules, key, _commonest(row for _, row in _implied_rows(rules, missed)))
        yield from rebased(rules)


def equivalent_returns(rules: Rules) -> Iterator[Rules]:
    """Other returns, with uma moved so that the results stay what they were."""
    if rules.counts_marks:
        return
    for points in returns(rules):
        if shift := Decimal(points - rules.return_points) / POINTS_PER_PT:
            rows = {count: _shifted(row, shift) for count, row in rules.uma_by_floaters.items()}
            moved = {"return_points": points, "uma": _shifted(rules.uma, shift)}
            yield from varied(rules, **moved, uma_by_floaters=rows, float_line=None)
            if rows and points != rules.floats_from:
                yield from varied(
                    rules, **moved, uma_by_floaters=rows, float_line=rules.floats_from
                )


def odd_step_shows(rules: Rules) -> bool:
    """True where the return can show in how two tied tops of three split an odd pt."""
    return rules.players == 3 and rules.rounding != "none"


def floating(game: Game, rules: Rules) -> int:
    points = points_of(game)
    tops = [player for player, held in enumerate(points) if held == max(points)]
    return floaters(points, with_total_accepted(game, rules).deposits, tops, rules)


def _each(rules: Rules, key: str, values: Iterable[object]) -> Iterator[Rules]:
    for value in dict.fromkeys(values):
        if value != getattr(rules, key):
            yield from varied(rules, **{key: value})


def _shifted(row: Sequence[Decimal], shift: Decimal) -> tuple[Decimal, ...]:
    return (row[0] - shift * (len(row) - 1), *(amount + shift for amount in row[1:]))


def _commonest(values: Iterable[T]) -> list[T]:
    return [value for value, _ in Counter(values).most_common(SUGGESTIONS)]


def _lacking(game: Game, rules: Rules, *, in_marks: bool = False) -> list[Decimal]:
    """What each player's stated pt or marks have beyond the rule's. Zeros for a refused game."""
    try:
        lines = settle(with_total_accepted(game, rules), rules).lines
    except Refusal:
        return [Decimal(0)] * rules.players
    if in_marks:
        return [
            Decimal(sum(n.marks for n in own if n.kind == "stated_marks")) / 10 for own in lines
        ]
    return [
        Decimal(sum(n.points for n in own if n.kind == "stated")) / POINTS_PER_PT for own in lines
    ]


def _priced(key: str, rules: Rules, missed: Sequence[Game]) -> Iterator[Rules]:
    witnesses = spread(bearing_on(key, missed), WITNESSES)
    implied = _commonest(_implied_prices(key, rules, witnesses)) if witnesses else []
    yield from _each(rules, key, [0, *implied])


def _implied_prices(key: str, rules: Rules, games: Sequence[Game]) -> Iterator[Decimal]:
    """Yields the price that each result implies, from two settlements: results are linear in it."""
    free, trial = rules.changed(**{key: 0}), rules.changed(**{key: TRIAL_PRICE})
    in_marks = rules.counts_marks and key in PRICED_IN_UNIT
    for game in games:
        lacks = (_lacking(game, priced, in_marks=in_marks) for priced in (free, trial))
        for before, after in zip(*lacks, strict=True):
            if before != after and (price := before * TRIAL_PRICE / (before - after)) > 0:
                yield price


def _floored(rules: Rules, missed: Sequence[Game]) -> Iterator[Rules]:
    implied = _commonest(_implied_floors(rules, spread(missed, WITNESSES)))
    for floored in _each(rules, "floor", [*USUAL_FLOORS, *implied]):
        yield floored
        # The cap and the bust bonus fall on the same player, so neither may show without the other.
        yield from _priced("tobi", floored, missed)


def _implied_floors(rules: Rules, games: Sequence[Game]) -> Iterator[int]:
    uncapped = rules.changed(floor=None)
    for game in games:
        lowest, lacks = min(zip(points_of(game), _lacking(game, uncapped), strict=True))
        if lacks > 0:
            yield round_points(lowest, rules) + int(lacks * POINTS_PER_PT)


def _implied_rows(rules: Rules, games: Sequence[Game]) -> Iterator[tuple[int, tuple[Decimal, ...]]]:
    """For each game, its number of floaters and the uma that would give its figures."""
    for game in spread([game for game in games if not has_tie(game)], WITNESSES):
        lacks = _lacking(game, rules, in_marks=rules.counts_marks)
        if any(lacks) and not sum(lacks):
            count = floating(game, rules)
            by_place = sorted(zip(points_of(game), lacks, strict=True), reverse=True)
            row = rules.uma_by_floaters.get(count, rules.uma)
            yield count, tuple(paid + more for paid, (_, more) in zip(row, by_place, strict=True))


def _other_rows(rules: Rules, missed: Sequence[Game]) -> Iterator[Rules]:
    rows = rules.uma_by_floaters
    for dropped in rows:
        yield from _with_rows(
            rules, {count: row for count, row in rows.items() if count != dropped}
        )
    for count, row in _commonest(_implied_rows(rules, missed)):
        yield from _with_rows(rules, rows | {count: row})


def rebased(rules: Rules) -> Iterator[Rules]:
    """The same table with another row as the usual one. All or none floating is rare."""
    common = range(1, rules.players)
    for usual in rules.uma_by_floaters.values():
        for counts in (*([count] for count in common), common, [0, *common]):
            table = dict.fromkeys(counts, rules.uma) | rules.uma_by_floaters
            yield from _with_rows(rules.changed(uma=usual), table)


def _with_rows(rules: Rules, rows: dict[int, tuple[Decimal, ...]]) -> Iterator[Rules]:
    rows = {count: row for count, row in sorted(rows.items()) if row != rules.uma}
    return varied(rules, uma_by_floaters=rows, float_line=rules.float_line if rows else None)
