"""Making up a year of club days: who comes, who sits together, and for how long."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from club.base.dates import HOUR
from club.ledger.models import MAX_TABLE, RuleSet
from club.ledger.services import GameEntry
from club.members.models import Member
from club.server.demo.fixture import fixture
from club.server.demo.play import made_up_game
from scoring.game import SEATS

DAYS = 365
_GAMES_AT_A_SITTING = (2, 3, 3, 4, 4, 4, 5, 6)
_SOMEONE_LEAVES = 0.12
_SATURDAY = 5


class Visitor(NamedTuple):
    member: Member
    visits: int
    skill: int


@dataclass(frozen=True)
class Year:
    visitors: Sequence[Visitor]
    rule_shares: dict[RuleSet, int]  # the default first
    today: date
    rng: Random

    def games(self, count: int) -> Iterator[GameEntry]:
        """Exactly so many, by day."""
        for day, sittings in sorted(self._sittings_by_day(count).items()):
            waiting: list[Visitor] = []
            games = [
                game
                for table, length in enumerate(sittings)
                for game in self._sitting(day, table, length, waiting)
            ]
            yield from sorted(games, key=lambda game: game.time or 0)

    def _sittings_by_day(self, count: int) -> dict[date, list[int]]:
        days = [self.today - timedelta(days=ago) for ago in range(DAYS)]
        busyness = [fixture("club")["weekdays"][day.weekday()] for day in days]
        # Whatever the date, today and this month have something to show.
        certain = [self.today] * 3
        sittings = defaultdict(list)
        while count:
            day = certain.pop() if certain else self.rng.choices(days, busyness)[0]
            sittings[day].append(min(count, self.rng.choice(_GAMES_AT_A_SITTING)))
            count -= sittings[day][-1]
        return sittings

    def _sitting(
        self, day: date, table: int, length: int, waiting: list[Visitor]
    ) -> Iterator[GameEntry]:
        rule_sets, shares = list(self.rule_shares), list(self.rule_shares.values())
        is_first_today = day == self.today and table == 0
        rule_set = rule_sets[0] if is_first_today else self.rng.choices(rule_sets, shares)[0]
        seated: list[Visitor] = []
        time = (13 if day.weekday() >= _SATURDAY else 19) * HOUR + self.rng.randrange(60) * 60
        for _game in range(length):
            while len(seated) < rule_set.players:
                seated.append(self._next_up(day, waiting, seated))
            self.rng.shuffle(seated)
            time += self.rng.randrange(35, 65) * 60
            game = self._entry(rule_set, seated, day)
            yield replace(game, time=time, table=table % MAX_TABLE + 1)
            if self.rng.random() < _SOMEONE_LEAVES:
                seated.pop()

    def _next_up(self, day: date, waiting: list[Visitor], seated: list[Visitor]) -> Visitor:
        """Nobody joins a second table in a day until everyone has had a seat."""
        if not waiting:
            is_early = (self.today - day).days > DAYS // 2
            present = [one for one in self.visitors if is_early or not one.member.is_retired]
            waiting += sorted(present, key=lambda one: self.rng.random() ** (1 / one.visits))
        visitor = waiting.pop()
        return self._next_up(day, waiting, seated) if visitor in seated else visitor

    def _entry(self, rule_set: RuleSet, seated: list[Visitor], day: date) -> GameEntry:
        rules = rule_set.version_on(day).rules
        game = made_up_game(rules, [one.skill for one in seated], self.rng)
        exempt = [seat for seat, one in zip(SEATS, seated, strict=False) if one.member.pays_no_fee]
        if exempt and rules.charges_fees:
            game = game.model_copy(update={"fee_waived": tuple(exempt)})
        return GameEntry(
            players=[one.member.pk for one in seated], game=game, rules=rule_set, day=day
        )
