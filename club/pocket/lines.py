"""What became of one of a phone's games, and how the ledger's figures differ from the phone's."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.base.figures import show_result
from club.ledger.events import events_of
from club.ledger.games import SettledGame, SettledSeat, settled
from club.ledger.models import Revision
from club.ledger.past_totals import totals_holding
from club.pocket import keys
from club.pocket.message import PhoneGame

WRITES = ("new", "corrected", "voided")


class Row(NamedTuple):
    seat: SettledSeat
    on_phone: str  # the phone's figure, where it is another


@dataclass
class Line:
    """`outcome` is one of `WRITES`, or else:

    known: the ledger has had this version.    dropped: it was voided before it came.
    twin: the ledger has it from elsewhere.    kept: the ledger's own change stands.
    refused: see `problem`.
    """

    sent: PhoneGame
    outcome: str
    revision: Revision | None = None
    question: str = ""  # what staff can tick to have it otherwise: "another" or "replace"
    problem: str = ""
    players: list[int | None] = field(default_factory=list)  # members' ids, in the phone's order

    @property
    def answer(self) -> str:
        return f"{self.question}:{self.sent.id}"

    @cached_property
    def game(self) -> SettledGame | None:
        return settled([self.revision])[0] if self.revision else None

    @property
    def events(self) -> list[tuple[str, str]]:
        return events_of(self.game) if self.game else []

    @cached_property
    def rows(self) -> list[Row]:
        """The ledger's seats, the top first."""
        figures = zip(self.sent.results, self.sent.marks, strict=True)
        shown = dict(zip(self.players, figures, strict=False))
        rows = []
        for seat in self.game.by_place if self.game else ():
            result, marks = shown.get(seat.member.pk, (seat.result, seat.marks))
            differs = (result, marks) != (seat.result, seat.marks)
            shows_marks = seat.rules.marks_apart or result == seat.result
            text = show_result(result, marks, with_marks=shows_marks)
            rows.append(Row(seat, text if differs else ""))
        return rows

    @property
    def in_past_totals(self) -> str:
        """The names of the players whose past total may already include this new game."""
        if not (self.revision and self.outcome == "new"):
            return ""
        players = self.revision.players
        held = totals_holding(self.revision.day, len(players), players)
        return " / ".join(sorted({each.member.current.label for each in held}))

    @property
    def differs(self) -> bool:
        has_others = any(row.seat.member.pk not in self.players for row in self.rows)
        return has_others or any(row.on_phone for row in self.rows)

    @property
    def difference(self) -> str:
        """Why the ledger's results are not the phone's, or ""."""
        if not (self.game and self.differs) or self.sent.void:
            return ""
        if self.outcome == "twin":
            return _("These players already have a game at about this time, with other figures.")
        if self.outcome in ("known", "kept"):
            return _("Jancho’s figures for this game are not the phone’s.")
        if keys.digest(keys.phone_rules(self.game.rules)) != self.sent.rule[1]:
            return _("The rule has changed since the phone got it. Jancho’s results count.")
        return _("The phone worked out other results. Jancho’s results count.")
