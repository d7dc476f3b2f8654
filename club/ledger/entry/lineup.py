"""A drawn table, as a link names it: its number, rule and id, and its players in seat order."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from club.base.parsing import parse_id
from club.ledger.entry.form_data import GameFormData
from club.ledger.models import MAX_TABLE, RuleSet
from club.members.access import ClubRequest
from club.members.models import Member
from club.members.roster import members_by_id


class Lineup(NamedTuple):
    table: int
    rule_set: int
    assignment: int
    players: tuple[int, ...]

    def __str__(self) -> str:
        return ".".join(map(str, (self.table, self.rule_set, self.assignment, *self.players)))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        numbers = [parse_id(part) or 0 for part in text.split(".", 7)]
        is_whole = len(numbers) in (6, 7) and all(numbers) and numbers[0] <= MAX_TABLE
        return cls(numbers[0], numbers[1], numbers[2], tuple(numbers[3:])) if is_whole else None

    def as_form_data(self, request: ClubRequest) -> GameFormData | None:
        """Returns the filled-in form, or None if there is no such rule for that many players."""
        rule_set = RuleSet.objects.filter(pk=self.rule_set, players=len(self.players)).first()
        if rule_set is None:
            return None
        members = map(members_by_id(self.players).get, self.players)
        return self.form_data_for(request, rule_set, members)

    def form_data_for(
        self, request: ClubRequest, rule_set: RuleSet, members: Iterable[Member | None]
    ) -> GameFormData:
        """Returns the filled-in form. The first player deals, since a draw gives the seats too."""
        drawn = {"dealer": 0, "assignment": self.assignment}
        return GameFormData.blank(request, rule_set, members, self.table).model_copy(update=drawn)
