"""What the entry form on the floor's page can POST."""

from django.utils.translation import gettext as _

from club.base.dates import show_time
from club.floor.selectors import SHORTEST_GAME
from club.ledger.entry.actions import Answer, EntryActions
from club.ledger.entry.confirmations import Confirmation, figures_token
from club.ledger.models import Revision
from club.ledger.services import GameEntry
from club.ledger.totals import players_of
from club.ledger.twins import outcome_of
from club.members.changes import write_transaction
from club.seasons.models import TableAssignment
from scoring import Refusal


class FloorEntryActions(EntryActions):
    """Asks before a game gets a second result, even one that was typed differently."""

    def twin(self) -> Confirmation | None:
        return super().twin() or self._entered_elsewhere()

    def write(self, entry: GameEntry) -> Answer:
        with write_transaction():
            if entry.refuse_twin and (asked := self._entered_elsewhere()):
                raise Refusal("twin", "%(why)s", why=asked.text)
            return super().write(entry)

    def _entered_elsewhere(self) -> Confirmation | None:
        entry = self.validation.entry
        if entry is None or entry.assignment is None or entry.table is None:
            return None
        linked = TableAssignment.objects.on_floor().filter(pk=entry.assignment, number=entry.table)
        games = Revision.objects.counted().filter(game__in=linked.values("game"))
        other = games.exclude(game__key=self.form_data.key).first()
        if other is None or not self._may_be_the_same(entry, other):
            return None
        text = _("This game already has a result, entered at %(time)s.")
        return Confirmation(
            "twin",
            figures_token(self.validation),
            text % {"time": show_time(other.time)},
            _("This is another game"),
            game=other.game_id,
        )

    def _may_be_the_same(self, entry: GameEntry, other: Revision) -> bool:
        """Far apart in time, they are two games: one device had not heard that the first ended."""
        if not (entry.at and other.at) or abs(entry.at - other.at) < SHORTEST_GAME:
            return True
        assert self.validation.settlement
        places = dict(zip(entry.players, self.validation.settlement.places, strict=True))
        theirs = outcome_of(other, players_of([other])).scores
        return places == {member: score.place for member, score in theirs.items()}
