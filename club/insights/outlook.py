"""One player's prospects in a last game, as cards: one for each rank, and one for each rival."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.insights.figures import cell
from club.insights.need_wording import BETWEEN, Said, place_name, say_case, say_need, say_rivals
from club.insights.stakes import Stakes
from club.league.standings import Standing
from club.members.models import Member
from scoring.insights.needs import IMPOSSIBLE, LastGame, to_pass_absent, to_pass_seated
from scoring.insights.rank_needs import Contest, contest, ways_to_rank
from scoring.tally import Tally


class Row(NamedTuple):
    theirs: str  # the rival's places
    said: list[Said]


Rows = list[tuple[str, list[Row]]]  # under one's own place


class Card(NamedTuple):
    title: str
    about: list[str]
    rows: Rows
    deep_rows: Rows | None = None  # with the last player bust or under the cap, if that differs
    is_seated: bool = False

    @property
    def tone(self) -> str:
        """Certain or impossible, where every finish that is listed agrees."""
        tones = {said.tone for _place, rows in self.rows for row in rows for said in row.said}
        return tones.pop() if len(tones) == 1 else "open"


class Outlook:
    def __init__(self, stakes: Stakes, game: LastGame, table: list[Member], me: Member) -> None:
        self.stakes, self.game, self.places = stakes, game, range(len(table))
        self.rivals = {each: seated for each in table if (seated := stakes.seated(each))}
        self.me = self.rivals.pop(me)
        self._rows_by_member = {row.member: row for row in stakes.rows}
        self.rank = self.standing(me).rank
        self.absent = [row.member for row in stakes.rows if row.rank and row.member not in table]
        self.field = len(self.absent) + len(self.rivals) + 1

    def goals(self) -> list[tuple[str, str]]:
        """Each with the key that asks for its card."""
        ranks = [(f"rank{rank}", self._rank_title(rank)) for rank in range(1, self.field)]
        rivals = [(f"rival{each.pk}", _rival_title(each)) for each in (*self.rivals, *self.absent)]
        return [*ranks, *rivals]

    def cards(self, goal: str) -> list[Card]:
        """For that goal, or else for those that are likely to matter."""
        ranks = [rank for rank in range(1, self.field) if f"rank{rank}" == goal]
        rivals = [each for each in (*self.rivals, *self.absent) if f"rival{each.pk}" == goal]
        if not ranks and not rivals:
            ranks, rivals = self.likely_ranks(), self.likely_rivals()
        return [*map(self.rank_card, ranks), *map(self.rival_card, rivals)]

    def likely_ranks(self) -> list[int]:
        """The one that is held, the next, and the first. The last can't be missed."""
        ranks = {self.rank, self.rank - 1, 1} if self.rank else {1}
        return sorted((rank for rank in ranks if 0 < rank < self.field), reverse=True)

    def likely_rivals(self) -> list[Member]:
        """Those at the table, and the nearest of the others on either side."""
        rank = self.rank or self.field
        above = [each for each in self.absent if (self.standing(each).rank or 0) <= rank]
        return [*self.rivals, *above[-1:], *self.absent[len(above) :][:1]]

    def rank_card(self, rank: int) -> Card:
        rows = [(place_name(mine), [Row("", self._ways(mine, rank))]) for mine in self.places]
        return Card(self._rank_title(rank), [], rows)

    def rival_card(self, rival: Member) -> Card:
        rank, _member, tally = self.standing(rival)
        about = [_("Rank %(rank)s") % {"rank": rank}] if rank else []
        about.append(cell(self.stakes.measure, tally))
        rows, deep = (list(self._rows(rival, is_deep)) for is_deep in (False, True))
        differing = None if deep == rows else deep
        return Card(_rival_title(rival), about, rows, differing, rival in self.rivals)

    def standing(self, member: Member) -> Standing:
        return self._rows_by_member.get(member, Standing(None, member, Tally()))

    def _rank_title(self, rank: int) -> str:
        if rank == self.rank:
            return _("To hold rank %(rank)s") % {"rank": rank}
        title = _("To finish first") if rank == 1 else _("To be rank %(rank)s or better")
        return title % {"rank": rank}

    def _rows(self, rival: Member, is_deep: bool) -> Iterator[tuple[str, list[Row]]]:
        against = self._against_seated if rival in self.rivals else self._against_absent
        for mine in self.places:
            if rows := [row for row in against(rival, mine, is_deep) if row.said]:
                yield place_name(mine), rows

    def _against_seated(self, rival: Member, mine: int, is_deep: bool) -> Iterator[Row]:
        def said(theirs: int) -> list[Said]:
            pair = self.me, mine, self.rivals[rival], theirs
            cases = self.game.cases(
                self.game.finishes(mine, theirs, is_deep=is_deep),
                lambda found: to_pass_seated(found, *pair, or_level=False),
            )
            return list(map(say_case, cases))

        others = [place for place in self.places if place != mine]
        for alike, group in groupby(others, said):
            places = list(map(place_name, group))
            yield Row(_("Any place") if len(places) == len(others) else BETWEEN.join(places), alike)

    def _against_absent(self, rival: Member, mine: int, is_deep: bool) -> Iterator[Row]:
        target = self.stakes.merit(rival)
        cases = self.game.cases(
            self.game.finishes(mine, is_deep=is_deep),
            lambda found: to_pass_absent(found, self.me, mine, target, or_level=False),
        )
        yield Row("", list(map(say_case, cases)))

    def _ways(self, mine: int, rank: int) -> list[Said]:
        table, merits = self._contests[mine], list(map(self.stakes.merit, self.absent))
        rivals = [rival for rival in self.rivals if rival.pk in table.open]
        said = []
        for points, count in ways_to_rank(self.game, self.me, mine, rank, table, merits):
            one = say_need(points)
            said.append(one._replace(tone="open", also=say_rivals(count, rivals)) if count else one)
        return said or [say_need(IMPOSSIBLE)]

    @cached_property
    def _contests(self) -> list[Contest]:
        rivals = {rival.pk: seated for rival, seated in self.rivals.items()}
        return [contest(self.game, self.me, mine, rivals) for mine in self.places]


def _rival_title(rival: Member) -> str:
    return _("To finish ahead of %(name)s") % {"name": rival.label}
