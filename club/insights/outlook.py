"""A player's or a team's prospects in a last game: a card for each rank, and for each rival."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.insights.need_wording import (
    BETWEEN,
    NeedWording,
    addressed,
    place_name,
    say_case,
    say_need,
    say_way,
)
from club.insights.stakes import Side, Stakes
from scoring.outlook.needs import (
    IMPOSSIBLE,
    LastGame,
    TableRivalry,
    contest,
    to_pass_absent,
    to_pass_seated,
    ways_to_rank,
)


class NeedRow(NamedTuple):
    theirs: str  # the rival's places
    said: list[NeedWording]


NeedRows = list[tuple[str, list[NeedRow]]]  # under one's own place


class GoalCard(NamedTuple):
    title: str
    rows: NeedRows
    deep_rows: NeedRows  # with the last player bust or under the cap, where that differs
    about: Iterable[str] = ()
    is_seated: bool = False

    @property
    def tone(self) -> str:
        """ "certain" or "impossible" if every listed finish is, or else "open"."""
        tones = {said.tone for _place, rows in self.rows for row in rows for said in row.said}
        return tones.pop() if len(tones) == 1 else "open"


class Outlook:
    def __init__(self, stakes: Stakes, game: LastGame, deep: LastGame, me: Side) -> None:
        table = list(stakes.sides.values())
        self.stakes, self.games, self.places = stakes, (game, deep), range(len(table))
        self.rivals = {each: seated for each in table if (seated := stakes.seated(each))}
        self.me = self.rivals.pop(me)
        self._contests: dict[tuple[bool, int], TableRivalry] = {}
        self.rank = self.stakes.row(me).rank
        ranked = (side for side, row in stakes.rows.items() if row.rank and side not in table)
        self.absent = {side: stakes.merit(side) for side in ranked}
        # The last can't be missed.
        self.ranks = range(1, len(stakes.absent) + len(self.rivals) + 1)

    def goals(self) -> list[tuple[str, str]]:
        """Returns (key, title) for every goal. `cards` takes the key."""
        rivals = [(f"rival{each.pk}", _rival_title(each)) for each in (*self.rivals, *self.absent)]
        near = {row.rank for row in self.stakes.rows.values()}
        is_everyone = len(self.absent) == len(self.stakes.absent)
        ranks = [rank for rank in self.ranks if is_everyone or rank in near]
        return [*((f"rank{rank}", self._rank_title(rank)) for rank in ranks), *rivals]

    def cards(self, goal: str) -> list[GoalCard]:
        """Returns the card for this goal key, or else cards for the likely goals."""
        ranks = [rank for rank in self.ranks if f"rank{rank}" == goal]
        rivals = [each for each in (*self.rivals, *self.absent) if f"rival{each.pk}" == goal]
        if not ranks and not rivals:
            ranks, rivals = self._likely_ranks(), self._likely_rivals()
        return [*map(self._rank_card, ranks), *map(self._rival_card, rivals)]

    def _likely_ranks(self) -> list[int]:
        ranks = {self.rank, self.rank - 1, 1} if self.rank else {1}
        return sorted(ranks.intersection(self.ranks), reverse=True)

    def _likely_rivals(self) -> list[Side]:
        """Returns the rivals at the table, and the nearest absent ones above and below."""
        above = [m for m in self.absent if (self.stakes.row(m).rank or 0) <= (self.rank or 1)]
        return [*self.rivals, *above[-1:], *list(self.absent)[len(above) :][:1]]

    def _rank_title(self, rank: int) -> str:
        if rank == self.rank:
            return _("To hold rank %(rank)s") % {"rank": rank}
        title = _("To finish first") if rank == 1 else _("To be rank %(rank)s or better")
        return title % {"rank": rank}

    def _rank_card(self, rank: int) -> GoalCard:
        return self._card(self._rank_title(rank), partial(self._to_rank, rank))

    def _rival_card(self, rival: Side) -> GoalCard:
        row = self.stakes.row(rival)
        about = [_("Rank %(rank)s") % {"rank": row.rank}] if row.rank else []
        about.append(self.stakes.figure(row))
        against = self._against_seated if rival in self.rivals else self._against_absent
        card = self._card(_rival_title(rival), partial(against, rival))
        return card._replace(about=about, is_seated=rival in self.rivals)

    def _card(self, title: str, rows_at: Callable[[LastGame, int], Iterator[NeedRow]]) -> GoalCard:
        usual, deep = (
            [(place_name(p), list(rows_at(game, p))) for p in self.places if game.finishes(p)]
            for game in self.games
        )
        return GoalCard(title, usual, [] if deep == usual else deep)

    def _against_seated(self, rival: Side, game: LastGame, mine: int) -> Iterator[NeedRow]:
        def said(theirs: int) -> list[NeedWording]:
            pair = self.me, mine, self.rivals[rival], theirs
            cases = game.cases(
                game.finishes(mine, theirs),
                lambda found: to_pass_seated(found, *pair, or_level=False),
            )
            return [say_case(case, game.rules) for case in cases]

        others = [place for place in self.places if place != mine]
        for alike, group in groupby(others, said):
            places = list(map(place_name, group))
            yield NeedRow(
                _("Any place") if len(places) == len(others) else BETWEEN.join(places), alike
            )

    def _against_absent(self, rival: Side, game: LastGame, mine: int) -> Iterator[NeedRow]:
        cases = game.cases(
            game.finishes(mine),
            lambda found: to_pass_absent(found, self.me, mine, self.absent[rival], or_level=False),
        )
        yield NeedRow("", [say_case(case, game.rules) for case in cases])

    def _to_rank(self, rank: int, game: LastGame, mine: int) -> Iterator[NeedRow]:
        if (game.is_deep, mine) not in self._contests:
            rivals = {rival.pk: seated for rival, seated in self.rivals.items()}
            self._contests[game.is_deep, mine] = contest(game, self.me, mine, rivals)
        table = self._contests[game.is_deep, mine]
        ways = ways_to_rank(game, self.me, mine, rank, table, self.stakes.absent)
        undecided = [rival for rival in self.rivals if rival.pk in table.open]
        yield NeedRow("", [say_way(way, undecided) for way in ways] or [say_need(IMPOSSIBLE)])


def _rival_title(rival: Side) -> str:
    return _("To finish ahead of %(name)s") % {"name": addressed(rival)}
