"""What takes all of one member's games to say. That is why it is not on their main page."""

from collections import defaultdict
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import F

from club.base.dates import Month
from club.base.templatetags.jancho import month_name
from club.insights.figures import Table, table_of
from club.insights.luck import Estimate, estimates
from club.insights.records import Record, Won, yakuman_in
from club.league.standings import Shown
from club.ledger.games import SEAT_NAMES
from club.ledger.models import ALL_TIME, PLAY_ORDER, Result, Revision, Total
from club.ledger.sums import Scope, tallies_by
from club.members.models import Member
from scoring.insights.records import Career
from scoring.standings.tally import Tally

LISTED_YAKUMAN = 20


class Played(NamedTuple):
    day: date
    game: int
    seat: int
    place: int
    lasts: int
    points: int | None
    total: int
    half_places: int
    yakuman: int | None


class Detail:
    def __init__(self, member: Member, scope: Scope, shown: Shown, marks_apart: bool) -> None:
        self.member, self.scope, self.shown, self.marks_apart = member, scope, shown, marks_apart
        results = Result.objects.filter(scope.rule_sets, member=member)
        results = results.annotate(yakuman=F("events__yakuman"))
        in_order = results.order_by(*PLAY_ORDER).values_list(*Played._fields)
        self.played = list(map(Played._make, in_order))

    def estimates(self) -> list[Estimate]:
        totals, places = [g.total for g in self.played], [g.half_places for g in self.played]
        return estimates(totals, places, self.scope.players)

    def records(self) -> list[Record]:
        career = Career()
        for game in self.played:
            career.add(game.day.toordinal(), game.place, game.lasts, game.points, game.total)
        return [Record.of(key, best) for key, best in career.records().items()]

    def yakuman(self) -> list[Won]:
        games = [game.game for game in self.played if game.yakuman][-LISTED_YAKUMAN:]
        return [won for won in yakuman_in(games, self.shown) if won.winner == self.member]

    def by_seat(self) -> Table:
        unknown, seats = self._games_with_unknown_seats, defaultdict(list)
        for game in self.played:
            if game.game not in unknown:
                seats[game.seat].append(game)
        rows = [(str(SEAT_NAMES[seat]), _summed(seats[seat])) for seat in sorted(seats)]
        return table_of(rows, ["games", "average", "average_place", "top_rate"], self.marks_apart)

    def unseated(self) -> int:
        return sum(game.game in self._games_with_unknown_seats for game in self.played)

    def by_month(self) -> Table:
        totals = Total.objects.filter(self.scope.rule_sets, member=self.member, month__gt=ALL_TIME)
        newest_first = tallies_by(totals.order_by("-month"), "month")
        rows = [(month_name(Month.from_code(code)), tally) for code, tally in newest_first]
        last = "marks" if self.marks_apart else "top_rate"
        return table_of(rows, ["games", "total", "average_place", last], self.marks_apart)

    @cached_property
    def _games_with_unknown_seats(self) -> set[int]:
        theirs = Revision.objects.filter(game__in=self.member.results.values("game"))
        return set(
            theirs.current().filter(entered__seats_known=False).values_list("game", flat=True)
        )


def _summed(games: list[Played]) -> Tally:
    return Tally(
        games=len(games),
        total=sum(game.total for game in games),
        place_1=sum(game.place == 1 for game in games),
        half_places=sum(game.half_places for game in games),
    )
