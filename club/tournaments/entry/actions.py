"""What the entry form can POST for a table. The server fixes its players, rule and day."""

from dataclasses import replace

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.text import error_message
from club.ledger import services, submissions
from club.ledger.entry.actions import Answer, EntryActions
from club.ledger.entry.confirmations import Confirmation
from club.ledger.models import Submission
from club.ledger.views.submission import SubmissionActions
from club.members.access import ClubRequest
from club.members.changes import write_transaction
from club.members.roster import members_by_id
from club.seasons.models import Competition, TableAssignment
from club.tournaments.entry.tables import waiting_for
from scoring import Refusal

ALREADY_IN = gettext_noop("This table’s result is already in.")
DROPPED = gettext_noop("This table was dropped, and takes no result.")
REDRAWN = gettext_noop("The round was drawn again, or this table’s players were changed.")


def check_open_for(assignment: int | None, players: list[int]) -> None:
    """Refuses unless that table still awaits a result from exactly these players."""
    table = TableAssignment.objects.with_state().filter(pk=assignment or 0).first()
    seated = table.players if table else []
    members = members_by_id([*seated, *players])
    drawn, given = (
        sorted(members[pk].pk if pk in members else 0 for pk in each) for each in (seated, players)
    )
    if table is None or drawn != given:
        raise Refusal("stale", REDRAWN)
    if table.is_played or table.is_dropped:
        raise Refusal("stale", ALREADY_IN if table.is_played else DROPPED)


def check_sent_table(sent: Submission, entry: services.GameEntry) -> services.GameEntry:
    """Keeps what a table sent in from being approved once that table is gone, or has a result."""
    if sent.assignment and not (sent.decision and sent.decision.code == submissions.APPROVED):
        check_open_for(sent.assignment, sent.players)
    return entry


class TableActions(EntryActions):
    """Staff's results. Saving one declines whatever the table's players had sent in."""

    table: TableAssignment | None = None

    def at(self, tournament: Competition, table: TableAssignment | None) -> "TableActions":
        form_data, self.table = self.form_data, table
        form_data.epoch, form_data.dated_on = str(self.request.club.epoch), ""
        if table:
            form_data.table, form_data.assignment = table.number, table.pk
            form_data.rule_set = table.in_round.rule_set_id
            is_typed_up_later = self.request.club.today() > tournament.last
            form_data.day = str(table.in_round.day) if is_typed_up_later else ""
        return self

    def check_table(self) -> None:
        players = [column.member or 0 for column in self.form_data.columns]
        check_open_for(self.table.pk if self.table else None, players)

    def preview(self) -> Answer:
        try:
            self.check_table()
        except Refusal as refusal:
            verdict = format_html('<p class="notice error">{}</p>', error_message(refusal))
            return {"verdict": verdict, "ready": False}
        return super().preview()

    def twin(self) -> Confirmation | None:
        """Only a recorded game: one that waits is this table's own."""
        found = super().twin()
        return found if found and found.game else None

    def save(self) -> Answer:
        if answer := self.earlier_answer():
            return answer
        self.check_table()  # First, since the form's own errors name its players.
        return super().save()

    def write(self, entry: services.GameEntry) -> Answer:
        with write_transaction():
            if answer := self.earlier_answer():  # A resend may have overtaken this one.
                return answer
            self.make_way()
            return super().write(replace(entry, for_tournament=True))

    def make_way(self) -> None:
        assert self.table
        for sent in waiting_for(self.table):
            submissions.decide(sent.pk, False, self.by)


class TableSubmissionActions(TableActions, SubmissionActions):
    """Players' results. One at a time waits for each table, and other tables' keys are unknown."""

    def __init__(self, request: ClubRequest) -> None:
        super().__init__(request)
        self.form_data.replaces = ""  # It would tell whether any key counts. One waits at most.

    def _own(self) -> Submission | None:
        sent = submissions.sent_under(self.form_data.key)
        if sent and not (self.table and sent.assignment == self.table.pk):
            raise Refusal("stale", REDRAWN)
        return sent

    def earlier_answer(self) -> Answer | None:
        self._own()
        answer = super().earlier_answer()
        if answer and answer["state"] == "declined" and self.table and self.table.is_played:
            answer["message"] = _("The staff entered this table’s result themselves.")
        return answer

    def twin(self) -> None:
        """It would tell of other games."""

    def make_way(self) -> None:
        assert self.table
        if waiting_for(self.table):
            sentence = gettext_noop("This table’s result has been sent, and waits for the staff.")
            raise Refusal("stale", sentence)

    def write(self, entry: services.GameEntry) -> Answer:
        return super().write(replace(entry, refuse_twin=False))

    def take_back(self) -> None:
        self._own()
        super().take_back()
