"""Drawing tables. The same arguments always give the same draw: work is counted, never timed.

>>> rounds = draw(range(1, 17), 5)
>>> len(rounds), len(rounds[0].tables), max(meetings(rounds).values())
(5, 4, 1)
"""

from scoring.seating.drawing import MAX_PLAYERS, MAX_ROUNDS, Method, check_size, draw
from scoring.seating.rounds import RoundPlan, meetings, seated_together, table_numbers

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "Method",
    "RoundPlan",
    "check_size",
    "draw",
    "meetings",
    "seated_together",
    "table_numbers",
]
