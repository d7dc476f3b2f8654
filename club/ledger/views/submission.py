"""The entry form as players get it through the entry link, and what they can POST from it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.errors import error_page
from club.ledger import services, submissions
from club.ledger.entry.actions import Answer, EntryActions
from club.ledger.entry.initial import table_starts
from club.ledger.entry.page_data import page_data
from club.ledger.entry.preview import receipt_lines
from club.ledger.models import EntryLink, Submission
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import own_guards
from club.members.views.picker import search_answer
from scoring import Refusal

LONGEST_HELD = timedelta(days=60)


class SubmissionActions(EntryActions):
    """Submits a game for approval, dated when it was sent. Players set no time, note or fee."""

    actions = (*EntryActions.actions, "status")

    def __init__(self, request: ClubRequest) -> None:
        super().__init__(request)
        form_data = self.form_data
        form_data.mode = "places" if form_data.mode == "places" else "points"
        form_data.with_results, form_data.time, form_data.note = False, "", ""
        form_data.assignment = None  # Only a table's own link can send for that table.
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


def requires_entry_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Opens a view to anyone whose `token` is that of the entry link."""

    @allow(Role.ANYONE)
    @wraps(view)
    def opened(request: ClubRequest, token: str, **arguments: Any) -> HttpResponse:
        if token.isprintable() and EntryLink.objects.filter(token=token).exists():
            return view(request, token, **arguments)
        advice = _("Scan the current code, or give the points to the staff.")
        return error_page(request, 404, _("This entry link is no longer in use"), advice)

    return opened


@requires_entry_link
@own_guards
def submit(request: ClubRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        return SubmissionActions(request).respond()
    today = request.club.today()
    house = page_data(request, today, table_starts(request, today).values()) | {"is_players": True}
    if request.htmx:
        return JsonResponse(house)
    return render(request, "ledger/submit.html", {"house": house, "token": token})


@requires_entry_link
def pick(request: ClubRequest, token: str) -> HttpResponse:
    return search_answer(request, with_retired=False)
