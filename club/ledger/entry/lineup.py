"""A whole table at once: its number, its rule, and its players in seat order."""

from typing import NamedTuple, Self

from club.ledger.entry.slip import Column, Slip, whole
from club.ledger.models import MAX_TABLE, RuleSet
from club.members.roster import members_by_id


class Lineup(NamedTuple):
    table: int
    rule_set: int
    players: tuple[int, ...]

    def __str__(self) -> str:
        return ".".join(map(str, (self.table, self.rule_set, *self.players)))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        numbers = [whole(part) or 0 for part in text.split(".", 6)]
        is_whole = len(numbers) in (5, 6) and all(numbers) and numbers[0] <= MAX_TABLE
        return cls(numbers[0], numbers[1], tuple(numbers[2:])) if is_whole else None


def line_up(slip: Slip, text: str) -> Slip:
    """A slip with figures on it is somebody's game, and is left alone."""
    lineup = Lineup.parse(text)
    if lineup is None or slip.is_begun:
        return slip
    rule_set = RuleSet.objects.filter(pk=lineup.rule_set, players=len(lineup.players)).first()
    if rule_set is None:
        return slip
    columns = [Column() for _player in lineup.players]
    filled = Slip(
        rule_set=rule_set,
        columns=columns,
        day=slip.day,
        table=lineup.table,
        mode=slip.mode,
        dealer=0,
    )
    members = members_by_id(lineup.players)
    for position, pk in enumerate(lineup.players):
        if pk in members:
            filled.seat(position, members[pk])
    return filled
