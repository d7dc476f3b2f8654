"""The signed link on a table's score slip. A swap of players keeps it, and a redraw ends it."""

from typing import NamedTuple, Self

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from club.base.parsing import parse_id
from club.seasons.models import TableAssignment


class TableLink(NamedTuple):
    """It names the round and the table too, since a restore gives an id to another row."""

    tournament: int
    round: int
    table: int
    assignment: int

    @classmethod
    def of(cls, table: TableAssignment) -> Self:
        return cls(table.in_round.tournament_id or 0, table.in_round.number, table.number, table.pk)

    @classmethod
    def parse(cls, tournament: int, token: str) -> Self | None:
        """Returns None unless this club made the token, for this tournament."""
        numbers = [parse_id(part) or 0 for part in token.split("-")[:-1]]
        link = cls(tournament, *numbers) if len(numbers) == 3 else None
        return link if link and constant_time_compare(token, link.token) else None

    @property
    def token(self) -> str:
        signature = salted_hmac("table link", repr(tuple(self)), algorithm="sha256").hexdigest()
        return f"{self.round}-{self.table}-{self.assignment}-{signature[:24]}"

    @property
    def path(self) -> str:
        return reverse("tournaments:send", args=[self.tournament, self.token])
