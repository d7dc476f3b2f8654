"""A game whose figures were corrected by themselves, and whose hands are corrected after that."""

from collections.abc import Sequence

from scoring.game import SEATS, Game, Yakuman
from scoring.rules import Rules


def from_hands(stored: Game, played: Game, rules: Rules) -> Game:
    """`played`, with what hands don't decide as `stored` has it: chips, fees, names and seats."""
    names = {seat: [won.name for won in stored.yakuman if won.winner == seat] for seat in SEATS}
    yakuman = tuple(
        won.model_copy(update={"name": (names[won.winner] or [""]).pop(0)})
        for won in played.yakuman
    )
    points = played.points or ()
    busts = {
        bust: by
        for bust, by in played.busted_by.items()
        if points and rules.is_bust(points[SEATS.index(bust)])
    }
    kept = {
        key: getattr(stored, key) for key in ("chips", "fee_waived", "seats_known", "tie_order")
    }
    return played.model_copy(update=kept | {"yakuman": yakuman, "busted_by": busts})


def carried_over(before: Game, stored: Game, after: Game) -> Game:
    """`after`, changed in the same way as `before` was changed into `stored`.

    What both changed alike counts once.

    >>> before, stored = Game(points=(300, 200, 100)), Game(points=(300, 100, 200))
    >>> carried_over(before, stored, Game(points=(400, 100, 100))).points
    (400, 0, 200)
    >>> carried_over(before, stored, stored).points
    (300, 100, 200)
    """
    games = (before, stored, after)
    changes: dict[str, object] = {}
    if stored.points:
        *points, deposits = _merged(*(_on_the_table(game) for game in games))
        changes |= {"points": tuple(points), "deposits": deposits}
    chombo = _merged(*(game.chombo or [0] * len(after.points or ()) for game in games))
    was, now, then = (set(game.yakitori) for game in games)
    busters = before.busted_by
    return stored.model_copy(
        update=changes
        | {
            "chombo": tuple(max(0, count) for count in chombo),
            "yakitori": tuple(sorted((then - (was - now)) | (now - was), key=SEATS.index)),
            "yakuman": _merged_yakuman(*(game.yakuman for game in games)),
            "busted_by": after.busted_by if stored.busted_by == busters else stored.busted_by,
        }
    )


def both_moved_points(before: Game, stored: Game, after: Game) -> bool:
    """Then only a person can tell whether the two corrections mend the same mistake."""
    return len({_on_the_table(game) for game in (before, stored, after)}) == 3


def points_moved(before: Game, stored: Game) -> list[int]:
    return [now - was for was, now in zip(before.points or (), stored.points or (), strict=False)]


def _on_the_table(game: Game) -> tuple[int, ...]:
    return (*(game.points or ()), game.deposits)


def _merged(before: Sequence[int], stored: Sequence[int], after: Sequence[int]) -> list[int]:
    if list(stored) == list(after):
        return list(after)
    return [then + now - was for was, now, then in zip(before, stored, after, strict=True)]


def _merged_yakuman(*lists: Sequence[Yakuman]) -> tuple[Yakuman, ...]:
    before, stored, after = (
        [won.model_copy(update={"name": ""}) for won in each] for each in lists
    )
    if before == stored:
        return tuple(after)
    return tuple(
        won
        for won in dict.fromkeys([*stored, *after])
        for _ in range(*_merged([before.count(won)], [stored.count(won)], [after.count(won)]))
    )
