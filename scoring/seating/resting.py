"""Whose turn it is to sit out."""

from collections import Counter
from collections.abc import Sequence

from scoring.seating.rounds import RoundPlan


def resting_by_round(
    players: Sequence[int], seats: int, rounds: int, earlier: Sequence[RoundPlan] = ()
) -> list[list[int]]:
    """Those who have sat out least go first, and a late arrival joins the back of the queue.

    Among equals it is whoever has played most, then sat out longest ago, then is listed first.
    """
    queue = _Queue()
    for each in earlier:
        queue.admit([*each.playing, *each.resting])
        queue.note(each.playing, each.resting)
    queue.admit(players)
    chosen = []
    for _round in range(rounds):
        in_turn = sorted(players, key=queue.turn_of)
        resting = in_turn[: len(players) % seats]
        queue.note(in_turn[len(resting) :], resting)
        chosen.append(resting)
    return chosen


class _Queue:
    def __init__(self) -> None:
        self.rests: dict[int, int] = {}
        self.games = Counter[int]()
        self.last_rest: dict[int, int] = {}
        self.rounds = 0

    def admit(self, present: Sequence[int]) -> None:
        most = max((self.rests.get(player, 0) for player in present), default=0)
        for player in present:
            self.rests.setdefault(player, most)

    def note(self, playing: Sequence[int], resting: Sequence[int]) -> None:
        self.rounds += 1
        self.games.update(playing)
        for player in resting:
            self.rests[player] += 1
            self.last_rest[player] = self.rounds

    def turn_of(self, player: int) -> tuple[int, int, int]:
        return self.rests[player], -self.games[player], self.last_rest.get(player, 0)
