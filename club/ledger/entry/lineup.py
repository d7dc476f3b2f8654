"""A drawn table, as a link names it: its number, its rule, and its players in seat order."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from club.ledger.entry.slip import Slip, whole
from club.ledger.models import MAX_TABLE, RuleSet
from club.members.access import ClubRequest
from club.members.models import Member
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

    def as_slip(self, request: ClubRequest) -> Slip | None:
        """None if there is no such rule for that many players."""
        rule_set = RuleSet.objects.filter(pk=self.rule_set, players=len(self.players)).first()
        if rule_set is None:
            return None
        members = map(members_by_id(self.players).get, self.players)
        return drawn_slip(request, rule_set, members, self.table)


def drawn_slip(
    request: ClubRequest, rule_set: RuleSet, members: Iterable[Member | None], table: int
) -> Slip:
    """A draw gives the seats too."""
    return Slip.blank(request, rule_set, members, table).model_copy(update={"dealer": 0})
