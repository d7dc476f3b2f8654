"""What a player needs from one more game to pass a rival or reach a rank. Places count from 0."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import le, lt
from typing import NamedTuple

from scoring.figures import STEP
from scoring.outlook.finishes import Finish, finishes
from scoring.rules import Rules
from scoring.standings.ranking import Merit
from scoring.standings.tally import Tally


class Seated(NamedTuple):
    """Someone at the table. A better result never makes their merit worse."""

    after: Callable[[Tally], Merit]
    adds_up: bool = True  # false where the result may be dropped, as when only the best count


class LastGameNeed(NamedTuple):
    """Of a lead in table points (negative when behind), or of one's own table points."""

    is_lead: bool = False
    may: int | None = None  # Anything less fails.
    sure: int | None = None  # This or more does it, whatever the others score.
    is_certain: bool = False

    @property
    def is_impossible(self) -> bool:
        return self.may is None and not self.is_certain


CERTAIN, IMPOSSIBLE = LastGameNeed(is_certain=True), LastGameNeed()


class Case(NamedTuple):
    floaters: tuple[int, ...]  # none where their number makes no difference
    need: LastGameNeed


class _Reach(NamedTuple):
    """What is needed within one kind of finish, and the values that the figure can take there."""

    may: int
    sure: int
    low: int
    high: int


@dataclass(frozen=True)
class LastGame:
    """The finishes of one depth: with the last player bust or under the cap, or with nobody so."""

    rules: Rules
    is_deep: bool = False
    _finishes: dict[frozenset[int], list[Finish]] = field(default_factory=dict)

    def finishes(self, *places: int) -> list[Finish]:
        """Those in which these places are not shared."""
        key = frozenset(places)
        if key not in self._finishes:
            self._finishes[key] = list(finishes(self.rules, places, self.is_deep))
        return self._finishes[key]

    def cases(
        self, found: list[Finish], need: Callable[[list[Finish]], LastGameNeed]
    ) -> list[Case]:
        """One for each number of floaters that changes what is needed."""
        by_uma = defaultdict(list)
        for finish in sorted(found, key=lambda finish: finish.floaters):
            by_uma[self.rules.uma_by_floaters.get(finish.floaters, self.rules.uma)].append(finish)
        by_need: defaultdict[LastGameNeed, set[int]] = defaultdict(set)
        for alike in by_uma.values():
            by_need[need(alike)] |= {finish.floaters for finish in alike}
        if len(by_need) == 1:
            return [Case((), *by_need)]
        return [Case(tuple(sorted(counts)), each) for each, counts in by_need.items()]


def to_pass_seated(
    found: Sequence[Finish], me: Seated, mine: int, rival: Seated, theirs: int, *, or_level: bool
) -> LastGameNeed:
    """With me in the place `mine`, and the rival in `theirs`."""
    beats, is_lead = le if or_level else lt, me.adds_up and rival.adds_up

    def reach(finish: Finish) -> _Reach:
        def test(their_points: int) -> Callable[[int], bool]:
            target = rival.after(finish.tally(theirs, their_points))
            base = their_points if is_lead else 0
            return lambda figure: beats(me.after(finish.tally(mine, base + figure)), target)

        # What is needed moves one way with the rival's points, so their extremes bound it.
        points = finish.rounded(theirs)
        tests = [test(points.start), test(points.start + (len(points) - 1) * points.step)]
        return _reach(finish, mine, theirs if is_lead else None, tests)

    return _need([reach(finish) for finish in found], is_lead)


def to_pass_absent(
    found: Sequence[Finish], me: Seated, mine: int, target: Merit, *, or_level: bool
) -> LastGameNeed:
    """The rival is taken to play no more."""
    beats = le if or_level else lt

    def reach(finish: Finish) -> _Reach:
        def test(points: int) -> bool:
            return bool(beats(me.after(finish.tally(mine, points)), target))

        return _reach(finish, mine, None, [test])

    return _need([reach(finish) for finish in found], is_lead=False)


def _reach(
    finish: Finish, mine: int, theirs: int | None, tests: Sequence[Callable[[int], bool]]
) -> _Reach:
    values, slack = finish.rounded(mine, theirs), finish.slack(mine, theirs)
    least = [values.start + values.step * bisect_left(values, True, key=test) for test in tests]
    # A rounded figure that is above the last one to fail is a whole unit above it.
    sure = max(least) - finish.unit + STEP - slack.low
    return _Reach(min(least) - slack.high, sure, *finish.span(mine, theirs))


def _need(reaches: list[_Reach], is_lead: bool) -> LastGameNeed:
    winning = [max(each.may, each.low) for each in reaches if each.may <= each.high]
    failing = [min(each.sure - STEP, each.high) for each in reaches if each.sure > each.low]
    if not winning or not failing:
        return CERTAIN if winning else IMPOSSIBLE
    sure = max(max(failing) + STEP, min(winning))
    is_attainable = any(sure <= each.high for each in reaches)
    return LastGameNeed(is_lead, min(winning), sure if is_attainable else None)


class TableRivalry(NamedTuple):
    """How things stand with the rivals at the table, given one's own place."""

    lost: int  # how many finish ahead, whatever happens
    open: list[int]  # those who may or may not


class Way(NamedTuple):
    """Have these points, and be level with or ahead of this many of the open rivals."""

    points: LastGameNeed
    rivals: int


def contest(game: LastGame, me: Seated, mine: int, rivals: Mapping[int, Seated]) -> TableRivalry:
    others = [place for place in range(game.rules.players) if place != mine]
    lost, undecided = 0, []
    for key, rival in rivals.items():
        needs = [
            to_pass_seated(found, me, mine, rival, theirs, or_level=True)
            for theirs in others
            if (found := game.finishes(mine, theirs))
        ]
        if all(need.is_impossible for need in needs):
            lost += 1
        elif not all(need.is_certain for need in needs):
            undecided.append(key)
    return TableRivalry(lost, undecided)


def ways_to_rank(
    game: LastGame, me: Seated, mine: int, rank: int, table: TableRivalry, absent: Sequence[Merit]
) -> list[Way]:
    """Any one of them does it, and nothing else does. Equals share the better rank.

    `absent` is sorted.
    """
    ways: dict[LastGameNeed, int] = {}
    for ahead in range(min(len(table.open), rank - 1 - table.lost) + 1):
        at, need = rank - 1 - table.lost - ahead, CERTAIN
        if at < len(absent):
            need = to_pass_absent(game.finishes(mine), me, mine, absent[at], or_level=True)
        if not need.is_impossible:
            ways[need] = len(table.open) - ahead
    return [Way(*way) for way in ways.items()]
