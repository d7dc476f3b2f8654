"""Handling one press of a button on a slip. Its `do` value names the action."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from club.ledger import door
from club.ledger.entry.display import slip_context
from club.ledger.entry.lineup import line_up
from club.ledger.entry.reading import Reading
from club.ledger.entry.recall import blank_slip, last_game_at, slip_of
from club.ledger.entry.slip import MAX_COLUMNS, Column, Slip, new_key, whole
from club.ledger.games import settled, twin_of
from club.ledger.models import MAX_TABLE, EntryLink, Revision, Submission
from club.members import roster
from club.members.access import ClubRequest
from club.members.models import Member
from scoring import Refusal
from scoring.checks import STICK

# The actions that change only the slip.
ARRANGING = ("dealer", "rotate", "sticks", "today", "clear", "table", "seat")


class Desk:
    """`kept` is the revision that the slip corrects."""

    actions: tuple[str, ...] = ("save", "undo", "guest", "member", "lineup", *ARRANGING)

    def __init__(self, request: ClubRequest, slip: Slip, kept: Revision | None = None) -> None:
        self.request, self.slip, self.kept = request, slip, kept
        self.action, _colon, self.argument = request.POST.get("do", "").partition(":")
        self.number = whole(self.argument)
        self.last_saved = whole(request.POST.get("last_saved"))  # the game on the receipt
        self.refusal: Refusal | None = None
        self.notice = ""
        self.saved = False
        self.next_to_pick: int | None = None

    def read(self) -> Reading:
        reading = Reading(self.slip, self.request.club, self.kept)
        if self.refusal:
            reading.refuse(self.refusal)
        return reading

    def act(self) -> None:
        if self.action in self.actions:
            try:
                getattr(self, f"do_{self.action}")()
            except Refusal as refusal:
                self.refusal = refusal

    def preview(self, *, has_date_field: bool = False) -> HttpResponse:
        """Only what follows from the typing, so that the fields themselves are left alone."""
        context = slip_context(self.read()) | {"desk": self, "has_date_field": has_date_field}
        return render(self.request, "ledger/slip/preview.html", context)

    def respond(self, page: str, part: str, **context: Any) -> HttpResponse:
        """The whole page, or for htmx only the part that holds the slip."""
        receipts = Revision.objects.counted().filter(game_id=self.last_saved or 0)
        receipt = next(iter(settled(receipts)), None)
        context |= slip_context(self.read()) | {
            "desk": self,
            "was_refused": self.action == "save" and not self.saved,
            "receipt": receipt,
            "twin": receipt and twin_of(receipt),
        }
        if self.request.htmx:
            return render(self.request, part, context)
        waiting = Submission.objects.filter(decision=None).count()
        context |= {"waiting": waiting, "has_entry_link": EntryLink.objects.exists()}
        return render(self.request, page, context)

    def do_save(self) -> None:
        if (entry := self.read().entry) is None:
            return
        try:
            self.last_saved = door.record([entry], self.request.account)[0].revision.game_id
        except Refusal as refusal:
            if refusal.code != "key_conflict":
                raise
            # The first sending arrived and its answer didn't, or the form was opened twice.
            self.last_saved = Revision.objects.filter(game__key=entry.key)[0].game_id
            self.slip.key = new_key()
            self.notice = _(
                "This form was already saved with other figures, as shown above. "
                "Undo that if it is wrong. Saving now adds another game."
            )
        else:
            self.saved, self.slip = True, self.slip.next_game()

    def do_undo(self) -> None:
        """Voids the game on the receipt, and hands its figures back unless others are typed."""
        if not Revision.objects.filter(game_id=self.last_saved or 0).exists():
            return
        voided = door.set_void(self.last_saved or 0, True, self.number or 0, self.request.account)
        if not self.slip.is_begun:
            self.slip = slip_of(voided)
            if (voided.time or 0) % 60:  # Not typed: cut to the minute, it could jump the order.
                self.slip.time = ""
        self.notice = _("The game was taken back. It no longer counts.")

    def do_dealer(self) -> None:
        chosen = self.number if self.number in range(len(self.slip.columns)) else None
        self.slip.dealer = None if chosen == self.slip.dealer else chosen

    def do_rotate(self) -> None:
        before = self.slip.last_dealer if self.slip.dealer is None else self.slip.dealer
        self.slip.dealer = 0 if before is None else (before + 1) % len(self.slip.columns)

    def do_sticks(self) -> None:
        reading = self.read()
        if reading.game:
            self.slip.sticks = str(reading.game.deposits // STICK + reading.sticks_missing or "")

    def do_today(self) -> None:
        self.slip.day = str(self.request.club.today())

    def do_clear(self) -> None:
        self.slip = self.slip.next_game()

    def do_table(self) -> None:
        """Brings that table's rule and players. What was typed stays."""
        if not self.number or self.number > MAX_TABLE or self.number == self.slip.table:
            return
        slip = self.slip
        slip.table = self.number
        if self.kept or (slip.is_begun and not last_game_at(self.number)):
            return
        theirs = blank_slip(self.number, self.read().day)
        slip.rule_set, slip.dealer, slip.last_dealer = theirs.rule_set, None, theirs.last_dealer
        slip.fit_table()
        for column, remembered in zip(slip.columns, theirs.columns, strict=True):
            column.member, column.no_fee = remembered.member, remembered.no_fee

    def do_lineup(self) -> None:
        self.slip = line_up(self.slip, self.argument)

    def do_seat(self) -> None:
        for member in roster.members_by_id([self.number or 0]).values():
            self._seat(member)

    def do_guest(self) -> None:
        if self.request.POST.get("new_name", "").strip():
            self.do_member(is_guest=True)
        else:
            self._seat(roster.add_nameless_guest(self.request.account))

    def do_member(self, *, is_guest: bool = False) -> None:
        name, reading = (self.request.POST.get(key, "") for key in ("new_name", "new_reading"))
        self._seat(
            roster.add_member(name, self.request.account, reading=reading, is_guest=is_guest)
        )

    def _seat(self, member: Member) -> None:
        slip = self.slip
        position = whole(self.request.POST.get("picking"), len(slip.columns))
        if position is not None:
            slip.seat(position, member)
        elif member not in slip.members and len(slip.columns) < MAX_COLUMNS:
            slip.columns.append(Column.of(member))
        if None in slip.members:
            self.next_to_pick = slip.members.index(None)
