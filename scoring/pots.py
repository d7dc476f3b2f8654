"""Splitting a pot without losing a step."""

from collections.abc import Sequence


def split(
    pot: int, receivers: Sequence[int], *, step: int = 1, first: int | None = None
) -> dict[int, int]:
    """Equal shares, rounded down. What is left goes a step each to `first`, then by seat.

    >>> split(200, [0, 2, 3], first=3)
    {3: 67, 0: 67, 2: 66}
    >>> split(-300, [0, 1], step=100)
    {0: -100, 1: -200}
    """
    if len(receivers) == 1:  # Nearly always, and an import settles a great many games.
        return {receivers[0]: pot // step * step}
    share, left_over = divmod(pot // step, len(receivers))
    queue = sorted(receivers, key=lambda player: (player != first, player))
    return {player: (share + (turn < left_over)) * step for turn, player in enumerate(queue)}
