"""The server's answers to a slip. The form asks for a preview, and the outbox for the rest."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.core.exceptions import BadRequest
from django.http import JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.text import error_message
from club.ledger import resends, services
from club.ledger.entry.confirmations import (
    Confirmation,
    figures_token,
    is_day_in_doubt,
    needed_confirmations,
    twin_confirmation,
)
from club.ledger.entry.form_data import GameFormData
from club.ledger.entry.page_data import club_state
from club.ledger.entry.preview import preview_of, problems_in, receipt_lines
from club.ledger.entry.validation import GameValidation
from club.ledger.models import Revision
from club.members.access import ClubRequest
from club.members.changes import write_transaction
from club.members.models import Account
from scoring import Refusal

Answer = dict[str, Any]


class EntryActions:
    """Staff's new games. Any request can be sent again, and is answered with what then stands."""

    actions: tuple[str, ...] = ("preview", "save", "undo")

    def __init__(self, request: ClubRequest, kept: Revision | None = None) -> None:
        self.request, self.slip, self.kept = request, GameFormData.posted(request), kept

    def respond(self) -> JsonResponse:
        action = self.request.POST.get("do", "")
        if action not in self.actions or not (action == "preview" or self.slip.key or self.kept):
            raise BadRequest
        try:
            answer: Answer = getattr(self, action)()
        except Refusal as refusal:
            if refusal.code == "not_saved":  # The outbox tries again.
                raise
            sentence = _("Not undone: %(why)s") if action == "undo" else _("Not saved: %(why)s")
            answer = {"state": "refused", "message": sentence % {"why": error_message(refusal)}}
        return JsonResponse(answer | club_state(self.request.club))

    @cached_property
    def reading(self) -> GameValidation:
        return GameValidation(self.request, self.slip, self.kept)

    @cached_property
    def by(self) -> Account | None:
        """On a shared device, whoever was on duty at the tap. Anyone there can tap any name."""
        on_duty = self.request.counter_names.filter(pk=self.slip.on_duty or 0)
        return (self.request.is_shared and on_duty.first()) or self.request.account

    def preview(self) -> Answer:
        doubts = [
            *needed_confirmations(self.reading),
            *filter(None, [twin_confirmation(self.reading)]),
        ]
        return preview_of(self.request, self.reading, doubts) | {"ready": not self._why_not(doubts)}

    def save(self) -> Answer:
        # By its key alone: the slip may no longer be readable, if the rule has been edited since.
        if answer := self.earlier_answer():
            return answer
        if why := self._why_not(list(needed_confirmations(self.reading))):
            raise Refusal("open_question", "%(why)s", why=why)
        assert self.reading.entry
        is_another = self.slip.confirmed.get("twin") == figures_token(self.reading)
        return self.write(replace(self.reading.entry, refuse_twin=not is_another))

    def undo(self) -> Answer:
        """A game that hasn't arrived is saved first, or a sending still on its way would count."""
        with write_transaction():
            with suppress(Refusal):
                self.save()
            self.take_back()
        return {"state": "undone", "message": _("Taken back. It no longer counts.")}

    def earlier_answer(self) -> Answer | None:
        first = resends.first_revisions([self.slip.key]).get(self.slip.key)
        if first is None:
            return None
        self.check_same(first.entered)
        return self.receipt(Revision.objects.current().get(game=first.game_id))

    def check_same(self, entered: dict[str, Any]) -> None:
        """Each tap on Save makes a new key, so this guards only against a faulty sender."""
        points = self.reading.game and self.reading.game.points
        if points and self.reading.filled is None and list(points) != entered.get("points"):
            raise resends.key_conflict(self.slip.key)

    def write(self, entry: services.GameEntry) -> Answer:
        return self.receipt(services.record([entry], self.by)[0].revision)

    def take_back(self) -> None:
        for game in Revision.objects.counted().filter(game__key=self.slip.key):
            services.set_void(game.game_id, True, self.slip.undoes or 1, self.by)

    def receipt(self, revision: Revision) -> Answer:
        return {
            "state": "undone" if revision.void else "saved",
            "message": _("Saved, and voided since") if revision.void else _("Saved"),
            "results": receipt_lines(self.request, revision),
            "href": reverse("ledger:game", args=[revision.game_id]),
            "revision": revision.number,
            "may_undo": not revision.void,
        }

    def _why_not(self, doubts: list[Confirmation]) -> str:
        """The first thing that keeps the slip from being saved. Empty if nothing does."""
        reading = self.reading
        reasons = [*problems_in(reading), reading.missing]
        reasons += [
            each.text for each in doubts if self.slip.confirmed.get(each.kind) != each.token
        ]
        reasons += [_("Say which day this game was played on.")] * is_day_in_doubt(reading)
        return next(filter(None, reasons), "")


class CorrectionActions(EntryActions):
    actions = ("preview", "save")
    kept: Revision

    def earlier_answer(self) -> Answer | None:
        """A correction has no key: one that has arrived would change nothing."""
        if self.slip.seen == self.kept.number or self.reading.entry is None:
            return None
        with suppress(Refusal):
            return self.receipt(services.correct(self.kept.game_id, self.reading.entry, 0, None))
        return None

    def write(self, entry: services.GameEntry) -> Answer:
        # It has been shown whatever came before `kept`. The ledger refuses anything later.
        game, seen = self.kept.game_id, self.kept.number
        return self.receipt(services.correct(game, entry, seen, self.by, self.slip.reason))

    def receipt(self, revision: Revision) -> Answer:
        return super().receipt(revision) | {
            "state": "saved",
            "message": _("The game was corrected."),
        }
