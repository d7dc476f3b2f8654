"""A player's records, kept up game by game. Days are ordinals, so that JSON can hold it all."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.errors import translatable as _
from scoring.standings.ranking import ranks_of

POINTS, RESULT, DAY, TOPS, TOP_TWOS, NO_LASTS = "points", "result", "day", "tops", "twos", "safe"
MARKS, DAY_MARKS = "marks", "day_marks"
LABELS = {
    POINTS: _("Highest final points"),
    RESULT: _("Best result in a game"),
    MARKS: _("Most marks in a game"),
    DAY: _("Best day"),
    DAY_MARKS: _("Most marks in a day"),
    TOPS: _("Most wins in a row"),
    TOP_TWOS: _("Longest run in the top two"),
    NO_LASTS: _("Longest run with no last place"),
}
RUNS = (TOPS, TOP_TWOS, NO_LASTS)
OF_MARKS = (MARKS, DAY_MARKS)
Best = tuple[int, int, int]  # the figure, and its first and last days


class Holder(NamedTuple):
    rank: int
    player: int
    best: Best


@dataclass(slots=True)
class Career:
    """Of equal records, the first stands."""

    bests: dict[str, Best] = field(default_factory=dict)
    runs: dict[str, tuple[int, int]] = field(default_factory=dict)  # games so far, and first day
    day: int = 0
    day_total: int = 0
    day_marks: int = 0

    def add(
        self, day: int, place: int, is_last: int, points: int | None, result: int, marks: int = 0
    ) -> None:
        if day != self.day:
            self._offer_day(self)
            self.day, self.day_total, self.day_marks = day, 0, 0
        self.day_total += result
        self.day_marks += marks
        if marks > 0:
            self._offer(MARKS, marks, day, day)
        self._offer(RESULT, result, day, day)
        if points is not None:
            self._offer(POINTS, points, day, day)
        for key, goes_on in ((TOPS, place == 1), (TOP_TWOS, place <= 2), (NO_LASTS, not is_last)):
            games, first = self.runs.pop(key, (0, day))
            if goes_on:
                self.runs[key] = games + 1, first
                self._offer(key, games + 1, first, day)

    def records(self, *, marks_apart: bool = False) -> dict[str, Best]:
        """In the order of `LABELS`. The latest day counts as it stands, and one game is no run."""
        ended = Career(dict(self.bests))
        ended._offer_day(self)
        keys = (key for key in LABELS if marks_apart or key not in OF_MARKS)
        held = {key: ended.bests[key] for key in keys if key in ended.bests}
        return {key: best for key, best in held.items() if key not in RUNS or best[0] > 1}

    def _offer_day(self, of: "Career") -> None:
        if of.day:
            self._offer(DAY, of.day_total, of.day, of.day)
        if of.day_marks > 0:
            self._offer(DAY_MARKS, of.day_marks, of.day, of.day)

    def _offer(self, key: str, figure: int, first: int, last: int) -> None:
        if key not in self.bests or figure > self.bests[key][0]:
            self.bests[key] = figure, first, last


def holders(
    careers: Mapping[int, Career], count: int, *, marks_apart: bool = False
) -> dict[str, list[Holder]]:
    """For each record, the players with the best. Of equals, whoever got there first leads."""
    records = {who: career.records(marks_apart=marks_apart) for who, career in careers.items()}
    boards = {}
    for key in LABELS:
        held = [(player, own[key]) for player, own in records.items() if key in own]
        held.sort(key=lambda each: (-each[1][0], each[1][2], each[0]))
        ranks = ranks_of([(-best[0],) for _player, best in held[:count]])
        boards[key] = [Holder(rank, *each) for rank, each in zip(ranks, held, strict=False)]
    return {key: board for key, board in boards.items() if board}


def contenders(careers: Mapping[int, Career], count: int) -> dict[int, Career]:
    """Those who hold a record, or can come to without another game.

    Only the latest day's total can still fall, and the next best then moves up.
    """
    latest = max((career.day for career in careers.values()), default=0)
    settled = {who: career for who, career in careers.items() if career.day < latest}
    boards = holders(settled, count, marks_apart=True).values()
    best = {holder.player for board in boards for holder in board}
    return {who: career for who, career in careers.items() if who in best or who not in settled}
