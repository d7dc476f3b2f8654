"""A ledger as plain lists, with its own arithmetic. It shares no code with Jancho."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

START = 25000
UMAS = ((30, 10, -10, -30), (20, 5, -5, -20))  # of the rule's two versions
SECOND_VERSION_FROM = date(2024, 3, 1)


def version_on(day):
    return int(day >= SECOND_VERSION_FROM)


@dataclass(frozen=True)
class Played:
    players: tuple[int, ...]
    points: tuple[int, ...]  # no two are equal
    day: date
    version: int
    void: bool = False


@dataclass(frozen=True)
class Adjusted:
    member: int
    total: int
    day: date


@dataclass
class Recount:
    games: dict[int, Played] = field(default_factory=dict)
    adjustments: dict[int, Adjusted] = field(default_factory=dict)
    merged_into: dict[int, int] = field(default_factory=dict)
    closed: set[tuple[int, int]] = field(default_factory=set)

    def person(self, member):
        return self.person(self.merged_into[member]) if member in self.merged_into else member

    def stands_for(self, member, other):
        """Whether `other` is this member, or was merged into them at any remove."""
        return other == member or (
            other in self.merged_into and self.stands_for(member, self.merged_into[other])
        )

    def seats_someone_twice(self, players):
        return len({self.person(player) for player in players}) < len(players)

    def sat_together(self, *people):
        return any(set(people) <= set(map(self.person, g.players)) for g in self.games.values())

    def is_closed(self, *days):
        return any((day.year, day.month) in self.closed for day in days)

    def figures(self):
        """Everything that counts, as (member, day, what it adds)."""
        for game in self.games.values():
            for player, points in zip(game.players, game.points, strict=True):
                place = sum(other >= points for other in game.points)
                total = points - START + 1000 * UMAS[game.version][place - 1]
                if not game.void:
                    yield player, game.day, {"games": 1, "total": total, f"place_{place}": 1}
        for adjusted in self.adjustments.values():
            yield adjusted.member, adjusted.day, {"total": adjusted.total}

    def days_of(self, member):
        return [day for who, day, _ in self.figures() if self.stands_for(member, who)]

    def standings(self, first, last, columns):
        sums = defaultdict(Counter)
        for member, day, added in self.figures():
            if first <= day <= last:
                sums[self.person(member)].update(added)
        return {who: [row[c] for c in columns] for who, row in sums.items() if any(row.values())}
