"""What players can POST from the entry form that the entry link opens."""

from contextlib import suppress
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.ledger import services, submissions
from club.ledger.entry.actions import Answer, EntryActions
from club.ledger.entry.preview import receipt_lines
from club.ledger.models import Submission
from club.members.access import ClubRequest
from scoring import Refusal

LONGEST_HELD = timedelta(days=60)


class SubmissionActions(EntryActions):
    """Submits games for approval. Players choose no time, note or fee, and the day is today."""

    actions = (*EntryActions.actions, "status")

    def __init__(self, request: ClubRequest) -> None:
        super().__init__(request)
        form_data = self.form_data
        form_data.mode, form_data.time, form_data.note = "points", "", ""
        for column in form_data.columns:
            column.no_fee = None

    def status(self) -> Answer:
        """Returns the submission's state. It is gone if staff restored an earlier backup."""
        gone = _("The staff no longer have this game. Send it again.")
        return self.earlier_answer() or {"state": "refused", "message": gone}

    def earlier_answer(self) -> Answer | None:
        sent = submissions.sent_under(self.form_data.key)
        return self._receipt(sent) if sent else None

    def write(self, entry: services.GameEntry) -> Answer:
        if self.request.club.today() - self.validation.day > LONGEST_HELD:
            sentence = gettext_noop("This game is too old to send. Give its points to the staff.")
            raise Refusal("bad_input", sentence)
        return self._receipt(submissions.submit(entry))

    def take_back(self) -> None:
        sent = submissions.sent_under(self.form_data.key)
        if sent and not submissions.decide(sent.pk, False, None):
            sentence = gettext_noop("The staff have already approved it. Ask them to correct it.")
            raise Refusal("stale", sentence)

    def _receipt(self, sent: Submission) -> Answer:
        state, message = "waiting", _("Sent. It counts once the staff approve it.")
        if sent.decision and sent.decision.code == submissions.APPROVED:
            state, message = "saved", _("The staff approved it.")
        elif sent.decision:
            state, message = "declined", _("The staff declined it, so it doesn’t count.")
        answer: Answer = {"state": state, "message": message, "may_undo": state == "waiting"}
        with suppress(Refusal):  # After a rule edit, the card keeps the figures as they were typed.
            answer["results"] = receipt_lines(self.request, submissions.preview_revision(sent))
        return answer
