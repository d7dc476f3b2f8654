"""A day's draw with its people, and how far play has got. Games are matched to it by players."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from club.league.standings import Shown
from club.ledger.entry.lineup import Lineup
from club.ledger.games import SEAT_NAMES
from club.ledger.models import Result
from club.members.models import Member
from club.members.roster import in_reading_order, members_by_id
from club.seating.models import DrawnRound, Evening
from scoring.seating import Round


@dataclass
class Table:
    drawn: DrawnRound
    number: int
    members: list[Member]  # in seat order
    game: int | None = None

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(member.pk for member in self.members)

    @property
    def seats(self) -> list[tuple[object, Member]]:
        return list(zip(SEAT_NAMES, self.members, strict=False))

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.number, self.drawn.rule_set_id, self.ids)


@dataclass
class Sitting:
    """One round."""

    drawn: DrawnRound
    tables: list[Table]
    resting: list[Member]

    @property
    def number(self) -> int:
        return self.drawn.number

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables if table.game is None]

    @property
    def has_results(self) -> bool:
        return any(table.game for table in self.tables)

    @property
    def as_round(self) -> Round:
        resting = tuple(member.pk for member in self.resting)
        return Round(tuple(table.ids for table in self.tables), resting)


@dataclass
class Schedule:
    evening: Evening  # not saved until something is drawn
    present: list[Member]
    rounds: list[Sitting]

    @property
    def played(self) -> int:
        """The number of the last round with a result. None up to it is ever drawn again."""
        return max((each.number for each in self.rounds if each.has_results), default=0)

    @property
    def unplayed(self) -> list[Sitting]:
        return self.rounds[self.played :]

    @property
    def ahead(self) -> list[Sitting]:
        """The round that is being played or is next, and those after it."""
        return [each for each in self.rounds[max(self.played - 1, 0) :] if each.open_tables]

    @property
    def awaited(self) -> list[Table]:
        """The tables whose result may come next: nobody there has an earlier game to finish."""
        busy, tables = set[int](), []
        for each in self.rounds:
            is_under_way = each.number <= self.played
            tables += [t for t in each.open_tables if is_under_way or busy.isdisjoint(t.ids)]
            if each.number >= self.played:
                busy.update(pk for table in each.open_tables for pk in table.ids)
        return tables

    @property
    def version(self) -> int:
        return self.evening.change_id or 0


def schedule_on(day: date, shown: Shown = lambda member: member) -> Schedule:
    evening = Evening.objects.filter(day=day).first()
    if evening is None:
        return Schedule(Evening(day=day), [], [])
    drawn = list(evening.rounds.select_related("rule_set"))
    ids = [pk for each in drawn for table in (*each.tables, each.resting) for pk in table]
    members = {pk: shown(each) for pk, each in members_by_id(ids + evening.players).items()}

    def listed(ids: Iterable[int]) -> list[Member]:
        return in_reading_order({members[pk] for pk in ids})

    def tables(each: DrawnRound) -> list[Table]:
        seated = ([members[pk] for pk in table] for table in each.tables)
        return [Table(each, number, table) for number, table in enumerate(seated, start=1)]

    rounds = [Sitting(each, tables(each), listed(each.resting)) for each in drawn]
    _match_games([table for each in rounds for table in each.tables], day)
    return Schedule(evening, listed(evening.players), rounds)


def games_of(seats: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    """From pairs of a game and a member."""
    games: defaultdict[int, set[int]] = defaultdict(set)
    for game, member in seats:
        games[game].add(member)
    return games


def _match_games(tables: list[Table], day: date) -> None:
    """The same players come first. After that, one of them may have been a stand-in."""
    games = games_of(Result.objects.filter(day=day).order_by("game").values_list("game", "member"))
    waiting = [(table, set(table.ids)) for table in tables]
    for strangers in (0, 1):
        for game, players in list(games.items()):
            for table, drawn in waiting:
                is_possible = table.game is None and game > table.drawn.after_game
                if is_possible and len(players ^ drawn) == 2 * strangers:
                    table.game = game
                    del games[game]
                    break
