"""What the entry form can POST: a preview, and through the browser's outbox a save or an undo."""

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
    needed_confirmations,
    needs_day_confirmed,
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
    """Handles staff's new games. A request can be resent, and gets the game's current state."""

    actions: tuple[str, ...] = ("preview", "save", "undo")

    def __init__(self, request: ClubRequest, kept: Revision | None = None) -> None:
        self.request, self.form_data, self.kept = request, GameFormData.posted(request), kept

    def respond(self) -> JsonResponse:
        action = self.request.POST.get("do", "")
        is_identified = self.form_data.key or self.kept
        if action not in self.actions or not (action == "preview" or is_identified):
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
    def validation(self) -> GameValidation:
        return GameValidation(self.request, self.form_data, self.kept)

    @cached_property
    def by(self) -> Account | None:
        """The account to log. On a shared device, the one that was active when Save was tapped.

        The browser is trusted for this, since anyone there can tap any name.
        """
        on_duty = self.request.counter_names.filter(pk=self.form_data.on_duty or 0)
        return (self.request.is_shared and on_duty.first()) or self.request.account

    def preview(self) -> Answer:
        confirmations = [*needed_confirmations(self.validation), *filter(None, [self.twin()])]
        return preview_of(self.request, self.validation, confirmations) | {
            "ready": not self._why_not(confirmations)
        }

    def twin(self) -> Confirmation | None:
        return twin_confirmation(self.validation, for_players=not self.request.is_staff)

    def save(self) -> Answer:
        # By its key alone: the form may no longer be valid, if the rule has been edited since.
        if answer := self.earlier_answer():
            return answer
        if why := self._why_not(list(needed_confirmations(self.validation))):
            raise Refusal("open_question", "%(why)s", why=why)
        assert self.validation.entry
        is_another = self.form_data.confirmed.get("twin") == figures_token(self.validation)
        return self.write(replace(self.validation.entry, refuse_twin=not is_another))

    def undo(self) -> Answer:
        """Voids the game. It is saved first, or a delayed save would make it count."""
        with write_transaction():
            with suppress(Refusal):
                self.save()
            self.take_back()
        return {"state": "undone", "message": _("Taken back. It no longer counts.")}

    def earlier_answer(self) -> Answer | None:
        first = resends.first_revisions([self.form_data.key]).get(self.form_data.key)
        if first is None:
            return None
        self.check_same(first.entered)
        return self.receipt(Revision.objects.current().get(game=first.game_id))

    def check_same(self, entered: dict[str, Any]) -> None:
        """Refuses a key that a faulty client reuses with other points. Each Save has its own."""
        points = self.validation.game and self.validation.game.points
        if points and self.validation.filled is None and list(points) != entered.get("points"):
            raise resends.key_conflict(self.form_data.key)

    def write(self, entry: services.GameEntry) -> Answer:
        return self.receipt(services.record([entry], self.by)[0].revision)

    def take_back(self) -> None:
        for game in Revision.objects.counted().filter(game__key=self.form_data.key):
            services.set_void(game.game_id, True, self.form_data.undoes or 1, self.by)

    def receipt(self, revision: Revision) -> Answer:
        return {
            "state": "undone" if revision.void else "saved",
            "message": _("Saved, and voided since") if revision.void else _("Saved"),
            "results": receipt_lines(self.request, revision),
            "href": reverse("ledger:game", args=[revision.game_id]),
            "revision": revision.number,
            "may_undo": not revision.void,
        }

    def _why_not(self, confirmations: list[Confirmation]) -> str:
        """Returns the first reason why the game can't be saved, or ""."""
        reasons = [*problems_in(self.validation), self.validation.missing]
        reasons += [
            each.text
            for each in confirmations
            if self.form_data.confirmed.get(each.kind) != each.token
        ]
        reasons += [_("Say which day this game was played on.")] * needs_day_confirmed(
            self.validation
        )
        return next(filter(None, reasons), "")


class CorrectionActions(EntryActions):
    actions = ("preview", "save")
    kept: Revision

    def earlier_answer(self) -> Answer | None:
        """Recognises a resent correction. It has no key, but saving it would change nothing."""
        if self.form_data.seen == self.kept.number or self.validation.entry is None:
            return None
        with suppress(Refusal):
            new = services.draft_correction(self.kept, self.validation.entry, self.request.club)
            if services.has_same_content(self.kept, new):
                return self.receipt(self.kept)
        return None

    def write(self, entry: services.GameEntry) -> Answer:
        # The editor has confirmed every change up to `kept`. The ledger refuses a later one.
        game, seen = self.kept.game_id, self.kept.number
        return self.receipt(services.correct(game, entry, seen, self.by, self.form_data.reason))

    def receipt(self, revision: Revision) -> Answer:
        return super().receipt(revision) | {
            "state": "saved",
            "message": _("The game was corrected."),
        }
