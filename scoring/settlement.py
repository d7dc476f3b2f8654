"""One finished game becomes places, results, marks and fees. docs/rules.md gives the steps."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from operator import add

from scoring import bonuses
from scoring.checks import check, check_new
from scoring.fees import Charges
from scoring.figures import STEP
from scoring.game import SEATS, Game
from scoring.outcome import Moves, Settlement
from scoring.own_event_pots import EventPot, event_counts, event_moves, event_pots
from scoring.places import players_in, table_places
from scoring.rules import Rules
from scoring.shapes import tenths
from scoring.table_points import point_moves


def settle(game: Game, rules: Rules) -> Settlement:
    """Raises `Refusal` for a game that can't have been played under these rules."""
    check(game, rules)
    places = table_places(game, rules)
    tops = players_in(1, places)
    busts = tuple(map(rules.is_bust, game.points)) if game.points else (False,) * rules.players
    pots = list(event_pots(game, places, rules)) if rules.events else []
    points, marks = ({}, {}) if game.results_only else _computed(game, places, busts, pots, rules)
    if game.stated_results is not None:
        _make_up_to_stated(game, points, marks, rules)
    return Settlement(
        places,
        _sums(points, rules),
        _sums(marks, rules),
        _fees(game, tops, rules),
        busts,
        points,
        marks,
        places_inferred=game.results_only,
        sticks_taken=_sticks_taken(game, tops, rules),
        events_held=event_counts(pots, rules),
    )


def settle_new(game: Game, rules: Rules) -> Settlement:
    """`settle`, for input as it arrives: it also refuses what only a stored game may hold."""
    settlement = settle(game, rules)
    check_new(game, rules)
    return settlement


def final_points(game: Game, settlement: Settlement) -> Sequence[int | None]:
    """Each score with the sticks that the player took, as if they had been typed into it.

    None for every seat where the points weren't written down.
    """
    if game.points is None:
        return (None,) * len(settlement.places)
    return tuple(map(add, game.points, settlement.sticks_taken))


def without_marks(
    results: Iterable[Decimal], marks: Iterable[Decimal], rules: Rules
) -> tuple[Decimal, ...]:
    """The figures to state beside these marks, for results in pt that already include them."""
    return tuple(pt - own * rules.mark_value for pt, own in zip(results, marks, strict=True))


def _computed(
    game: Game,
    places: Sequence[int],
    busts: Sequence[bool],
    pots: Sequence[EventPot],
    rules: Rules,
) -> tuple[Moves, Moves]:
    """Returns what moves in points and what moves in marks, by kind of line."""
    dice = SEATS.index(game.dice) if game.dice else None
    tops = players_in(1, places)
    points: Moves = {}
    floating = None
    if game.points and rules.count_points:
        points = point_moves(game.points, game.deposits, tops, dice, rules)
    if game.points and rules.uma_by_floaters:
        floating = bonuses.floaters(game.points, game.deposits, tops, rules)
    priced = {"uma": bonuses.uma(places, floating, dice, rules)}
    if game.yakitori:
        priced["yakitori"] = bonuses.yakitori(game, dice, rules)
    if any(busts):
        priced["tobi"] = bonuses.tobi(game, busts, tops, dice, rules)
    if game.yakuman:
        priced["yakuman"] = bonuses.yakuman(game, rules)
    if pots:
        priced |= event_moves(pots, tops, dice, rules)
    worth = rules.step_worth
    for kind, amounts in priced.items():
        points[kind] = [amount * worth for amount in amounts]
    if game.chips and any(game.chips):
        points["chips"] = [chips * tenths(rules.chip_value) * STEP for chips in game.chips]
    if game.chombo and any(game.chombo):
        points["chombo"] = [-fouls * tenths(rules.chombo) * STEP for fouls in game.chombo]
    return points, priced if rules.counts_marks else {}


def _make_up_to_stated(game: Game, points: Moves, marks: Moves, rules: Rules) -> None:
    """Adds "stated" lines, so that the computed lines sum to the results as written down."""
    computed, counted = _sums(points, rules), _sums(marks, rules)
    stated = [tenths(figure) * STEP for figure in game.stated_results or ()]
    if game.stated_marks is None:
        points["stated"] = [stated[seat] - computed[seat] for seat in range(rules.players)]
        return
    worth = rules.mark_value * STEP
    points["stated"] = [stated[seat] - computed[seat] + n * worth for seat, n in enumerate(counted)]
    marks["stated_marks"] = [tenths(game.stated_marks[seat]) - n for seat, n in enumerate(counted)]
    points["stated_marks"] = [amount * worth for amount in marks["stated_marks"]]


def _sums(moves: Moves, rules: Rules) -> tuple[int, ...]:
    return tuple(map(sum, zip(*moves.values(), strict=True))) or (0,) * rules.players


def _sticks_taken(game: Game, tops: Sequence[int], rules: Rules) -> tuple[int, ...]:
    if not game.deposits or rules.deposits == "lost":
        return (0,) * rules.players
    each = game.deposits // (STEP * len(tops)) * STEP
    return tuple(each if player in tops else 0 for player in range(rules.players))


def _fees(game: Game, tops: Sequence[int], rules: Rules) -> tuple[int, ...]:
    if not rules.charges_fees:  # Finding a rule settles a great many games.
        return (0,) * rules.players
    return Charges.of_rule(rules).game_fees(game, tops)
