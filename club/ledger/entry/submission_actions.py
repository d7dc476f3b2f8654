"""The server's answers to the slips that players send through the entry link."""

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
    """Players choose no time, note or fee. A game's day is the one on which they sent it."""

    actions = (*EntryActions.actions, "status")

    def __init__(self, request: ClubRequest) -> None:
        super().__init__(request)
        slip = self.slip
        slip.mode, slip.time, slip.note = "points", "", ""
        for column in slip.columns:
            column.no_fee = None

    def status(self) -> Answer:
        """Staff may have restored a backup from before it was sent."""
        gone = _("The staff no longer have this game. Send it again.")
        return self.earlier_answer() or {"state": "refused", "message": gone}

    def earlier_answer(self) -> Answer | None:
        sent = submissions.sent_under(self.slip.key)
        return self._receipt(sent) if sent else None

    def write(self, entry: services.GameEntry) -> Answer:
        if self.request.club.today() - self.reading.day > LONGEST_HELD:
            sentence = gettext_noop("This game is too old to send. Give its points to the staff.")
            raise Refusal("bad_input", sentence)
        return self._receipt(submissions.submit(entry))

    def take_back(self) -> None:
        sent = submissions.sent_under(self.slip.key)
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
            answer["results"] = receipt_lines(self.request, submissions.as_it_would_be(sent))
        return answer
