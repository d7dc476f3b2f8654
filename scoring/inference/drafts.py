"""First guesses, by vote.

Below first place, a result minus the rounded score is the place's uma minus the return. Under the
right rounding that remainder is the same in game after game, whatever a few typos say.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from scoring.figures import POINTS_PER_PT, STEP
from scoring.game import Game
from scoring.inference.plausibility import CHOICES
from scoring.inference.sampling import has_tie, points_of, spread, usual_start
from scoring.inference.variations import float_lines, returns, varied
from scoring.rules import Rules
from scoring.shapes import tenths
from scoring.table_points import round_points

NAME = "Inferred"
VOTERS = 80
ENOUGH_VOTERS = 6
DRAFTS = 3


class _Player(NamedTuple):
    points: int
    figure: int  # in points
    marks: Decimal
    chips: int


class _Vote(NamedTuple):
    """One game's remainders and marks, for second place and below."""

    remainders: tuple[int, ...]
    marks: tuple[Decimal, ...]


class _Poll(NamedTuple):
    support: int
    usual: _Vote
    line: int | None
    by_floaters: dict[int, _Vote]


def blank(players: int, start: int) -> Rules:
    uma = (Decimal(0),) * players
    return Rules(name=NAME, players=players, start=start, return_points=start, uma=uma)


def drafts(games: Sequence[Game]) -> list[Rules]:
    """At least one guess at the return, uma and rounding. The return may be an unusual one."""
    plain = blank(len(points_of(games[0])), usual_start(games))
    tables = [_by_place(game) for game in spread(_voters(games), VOTERS)]
    floating = {
        line: [sum(player.points >= line for player in table) for table in tables]
        for line in float_lines(plain)
    }
    polls = [
        (_poll([_vote(table, rules, chip) for table in tables], floating), rules, chip)
        for rules in _roundings(plain)
        for chip in _chip_values(tables, rules)
    ]
    polls.sort(key=lambda entry: -entry[0].support)
    marked = any(any(game.stated_marks or ()) for game in games)
    return [draft for entry in polls[:DRAFTS] for draft in _drafted(*entry, marked)] or [plain]


def _voters(games: Sequence[Game]) -> Sequence[Game]:
    """The games in which nothing else moved the results, if there are enough."""
    untied = [game for game in games if not has_tie(game)]
    quiet = [g for g in untied if not (g.yakitori or g.yakuman or any(g.chombo or ()))]
    afloat = [game for game in quiet if min(points_of(game)) > 0]
    return next((v for v in (afloat, quiet) if len(v) >= ENOUGH_VOTERS), untied or games)


def _by_place(game: Game) -> list[_Player]:
    points = points_of(game)
    figures = [tenths(figure) * STEP for figure in game.stated_results or ()]
    marks = game.stated_marks or [Decimal(0)] * len(points)
    players = map(_Player, points, figures, marks, game.chips or [0] * len(points))
    return sorted(players, reverse=True)


def _roundings(plain: Rules) -> Iterator[Rules]:
    for rounding in CHOICES["rounding"]:
        for points in returns(plain) if rounding == "toward-return" else [plain.start]:
            yield from varied(plain, rounding=rounding, return_points=points)


def _chip_values(tables: Sequence[Sequence[_Player]], rules: Rules) -> list[int]:
    """In points: nothing, and the commonest slope of a place's remainder against its chips."""
    slopes: Counter[int] = Counter()
    for table, following in pairwise(tables):
        for one, other in zip(table[1:], following[1:], strict=True):
            if chips := one.chips - other.chips:
                slope, rest = divmod(_remainder(one, rules) - _remainder(other, rules), chips)
                if slope > 0 and not rest and slope % STEP == 0:
                    slopes[slope] += 1
    return [0, *(slope for slope, _ in slopes.most_common(1))]


def _remainder(player: _Player, rules: Rules) -> int:
    return player.figure - round_points(player.points, rules)


def _vote(table: Sequence[_Player], rules: Rules, chip: int) -> _Vote:
    remainders = tuple(_remainder(player, rules) - player.chips * chip for player in table[1:])
    return _Vote(remainders, tuple(player.marks for player in table[1:]))


def _poll(votes: Sequence[_Vote], floating: dict[int, list[int]]) -> _Poll:
    """The commonest vote, with exceptions by floaters at the line where they add the most."""
    usual, support = Counter(votes).most_common(1)[0]
    best = _Poll(support, usual, None, {})
    for line, counts in floating.items():
        tally = Counter(zip(counts, votes, strict=True))
        rows: dict[int, _Vote] = {}
        gain = 0
        for (count, vote), games in tally.most_common():
            if count not in rows and (more := games - tally[count, usual] - 1) > 0:
                rows[count] = vote
                gain += more
        if support + gain > best.support:
            best = _Poll(support + gain, usual, line, rows)
    return best


def _drafted(poll: _Poll, rules: Rules, chip: int, marked: bool) -> Iterator[Rules]:
    rows = poll.by_floaters.items()
    shared = {"float_line": poll.line, "chip_value": Decimal(chip) / POINTS_PER_PT}
    in_pt = {count: _uma(vote, rules) for count, vote in rows}
    yield from varied(rules, uma=_uma(poll.usual, rules), uma_by_floaters=in_pt, **shared)
    if marked:
        yield from varied(
            rules,
            unit="marks",
            return_points=-poll.usual.remainders[0],
            uma=_with_top(poll.usual.marks),
            uma_by_floaters={count: _with_top(vote.marks) for count, vote in rows},
            **shared,
        )


def _uma(vote: _Vote, rules: Rules) -> tuple[Decimal, ...]:
    return _with_top([Decimal(r + rules.return_points) / POINTS_PER_PT for r in vote.remainders])


def _with_top(others: Sequence[Decimal]) -> tuple[Decimal, ...]:
    return (Decimal(0) - sum(others), *others)
