"""One finished game becomes places, results, marks and fees. docs/rules.md gives the steps."""

from collections.abc import Sequence

from scoring import bonuses
from scoring.checks import check
from scoring.figures import STEP
from scoring.game import SEATS, Game
from scoring.outcome import LINE_LABELS, Line, Settlement
from scoring.places import players_in, table_places
from scoring.pots import split
from scoring.rules import Rules
from scoring.shapes import tenths
from scoring.table_points import point_lines

_ORDER = {kind: position for position, kind in enumerate(LINE_LABELS)}


def settle(game: Game, rules: Rules) -> Settlement:
    """Raises `Refusal` for a game that can't have been played under these rules."""
    check(game, rules)
    places = table_places(game, rules)
    if game.points is None:
        busts = (False,) * rules.players
        lines: list[list[Line]] = [[] for _ in places]
    else:
        busts = tuple(map(rules.is_bust, game.points))
        lines = _computed_lines(game, game.points, places, busts, rules)
    for player, own in enumerate(lines):
        own += _stated_lines(game, player, own, rules)
    return Settlement(
        places=places,
        lines=tuple(map(_listed, lines)),
        fees=_fees(game, places, rules),
        busts=busts,
        places_inferred=game.points is None,
    )


def _computed_lines(
    game: Game, points: Sequence[int], places: Sequence[int], busts: Sequence[bool], rules: Rules
) -> list[list[Line]]:
    tops = players_in(1, places)
    dice = SEATS.index(game.dice) if game.dice else None
    lines = point_lines(points, game.deposits, tops, dice, rules)
    floating = bonuses.floaters(points, game.deposits, tops, rules)
    for kind, moved in (
        ("uma", bonuses.uma(places, floating, dice, rules)),
        ("yakitori", bonuses.yakitori(game, dice, rules)),
        ("tobi", bonuses.tobi(game, busts, tops, dice, rules)),
        ("yakuman", bonuses.yakuman(game, rules)),
    ):
        for player, amount in moved.items():
            lines[player].append(
                _in_marks(kind, amount, rules) if rules.counts_marks else Line(kind, amount * STEP)
            )
    for player, chips in enumerate(game.chips or ()):
        lines[player].append(Line("chips", chips * tenths(rules.chip_value) * STEP))
    for player, fouls in enumerate(game.chombo or ()):
        lines[player].append(Line("chombo", -fouls * tenths(rules.chombo) * STEP))
    return lines


def _stated_lines(game: Game, player: int, computed: Sequence[Line], rules: Rules) -> list[Line]:
    """A stated result stands: these lines make up whatever the computed ones lack."""
    if game.stated_results is None:
        return []
    missing = tenths(game.stated_results[player]) * STEP - sum(line.points for line in computed)
    if game.stated_marks is None:
        return [Line("stated", missing)]
    counted = _in_marks("", sum(line.marks for line in computed), rules)
    marks = _in_marks("stated_marks", tenths(game.stated_marks[player]) - counted.marks, rules)
    return [Line("stated", missing + counted.points), marks]


def _in_marks(kind: str, marks: int, rules: Rules) -> Line:
    return Line(kind, marks * rules.mark_value * STEP, marks)


def _listed(lines: Sequence[Line]) -> tuple[Line, ...]:
    moving = [line for line in lines if line.points or line.marks]
    return tuple(sorted(moving, key=lambda line: _ORDER[line.kind]))


def _fees(game: Game, places: Sequence[int], rules: Rules) -> tuple[int, ...]:
    extra = split(rules.top_fee, players_in(1, places))
    return tuple(
        0 if SEATS[player] in game.fee_waived else rules.fee + extra.get(player, 0)
        for player in range(rules.players)
    )
