"""Times draws, in CPU seconds. Usage: python benchmarks/seating.py [PLAYERS/ROUNDS[/SEATS] ...]

Each size is drawn for three seeds from a cold start, and the worst of each figure is shown.
"""

import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from timing import Row, seconds_of

from scoring.seating import Method, draw, meetings
from scoring.seating.designs import design

PROMISED = "16/5 20/5 24/5 28/6 32/7 40/8 100/12"
OTHERS = "15/7/3 24/7 26/6 40/11 17/5 22/6 32/10 200/20 400/50"
SECONDS_FOR_A_ROUND = 5


def measure(_folder: Path) -> list[Row]:
    """For run.py: a sixth round of 200 players, with everything that a draw can keep apart."""
    rng, players = Random(0), range(200)
    country = rng.choices(range(12), weights=[11] + [1] * 11, k=len(players))  # half are hosts
    drawing = partial(
        draw,
        teams=[players[start : start + 4] for start in players[::4]],
        countries=[[p for p in players if country[p] == each] for each in range(12)],
        staying=players[::70],
    )
    earlier, ranked, rows = drawing(players, 5), rng.sample(players, len(players)), []
    for method in Method:
        design.cache_clear()
        seconds = seconds_of(partial(drawing, ranked, 1, method=method, earlier=earlier))
        rows.append(Row(f"a round of 200 players, {method}", seconds, SECONDS_FOR_A_ROUND, 1))
    return rows


def measure_size(seed: int, players: int, rounds: int, seats: int = 4) -> tuple[float, int, int]:
    design.cache_clear()
    start = time.process_time()
    drawn = draw(range(players), rounds, seats=seats, seed=seed)
    seconds = time.process_time() - start
    taken = Counter(seat for each in drawn for table in each.tables for seat in enumerate(table))
    return seconds, sum(times - 1 for times in meetings(drawn).values()), max(taken.values())


if __name__ == "__main__":
    print("size      seconds  repeats  most in one seat")
    for size in sys.argv[1:] or f"{PROMISED} {OTHERS}".split():
        runs = [measure_size(seed, *map(int, size.split("/"))) for seed in range(3)]
        seconds, repeats, most = map(max, zip(*runs, strict=True))
        print(f"{size:8} {seconds:8.2f} {repeats:8} {most:17}")
