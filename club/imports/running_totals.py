"""Tables whose only figures are running totals."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from statistics import median

from club.imports.cells import ZERO, is_figure, plain
from club.imports.table import Cells, RawGame, Table
from scoring.figures import POINTS_PER_PT

_RUNNING = re.compile(r"累[計積]|cumulative|running total")
# In pt. A usual game's first and last lie less far apart than this, without uma and with it.
_NO_UMA, _ONE_GAME = 65, 135
_LEAST_UMA = 10
WIDEST_GAME = 200  # Hardly any game's first and last lie further apart.


def look_like_running_totals(table: Table) -> bool:
    """True if the title says so, or results lie nearer to the row before than games' do."""
    if table.layout.columns("points", "running") or len(table.games) < 2:
        return False
    if any(_RUNNING.search(plain(each)) for each in table.captions):
        return True
    steps = list(_steps(table.games[:200]))
    gaps, sizes = (
        sum(abs(step) for _player, step in steps),
        sum(abs(each.score) for each, _step in steps),
    )
    is_balanced = 50 * abs(sum((step for _player, step in steps), ZERO)) < gaps
    is_near = len(table.games) > 5 and 5 * gaps < 3 * sizes
    is_near |= len(table.games) > 3 and gaps < sizes and look_like_sums(table.games[:200])
    return is_balanced and is_near and len({step for _player, step in steps}) > 8


def look_like_sums(games: Sequence[RawGame]) -> bool:
    """True if results lie too far apart for one game, or far apart with no uma between places."""
    lines = [sorted(each.score for each in raw.players) for raw in games if raw.players]
    is_close = any(0 < b - a < _LEAST_UMA for line in lines for a, b in pairwise(line))
    return (_NO_UMA if is_close else _ONE_GAME) < usual_spread(games) < POINTS_PER_PT


def usual_spread(games: Sequence[RawGame]) -> Decimal:
    """How far the first and the last usually lie apart."""
    lines = [[each.score for each in raw.players] for raw in games if raw.players]
    return median(max(line) - min(line) for line in lines) if lines else ZERO


def take_steps(games: Sequence[RawGame]) -> None:
    """Turns running totals into each game's results."""
    for player, step in list(_steps(games)):
        player["result"] = float(step)


def _steps(games: Sequence[RawGame]) -> Iterator[tuple[Cells, Decimal]]:
    last: dict[str, Decimal] = {}
    for player in (
        each for raw in games for each in raw.players if is_figure(each.get("result", ""))
    ):
        yield player, player.score - last.get(player.name, 0)
        last[player.name] = player.score
