"""A hand as it is ticked so far, and what saving it would do to the game."""

import json
from datetime import timedelta
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from club.base.text import say
from club.ledger.entry.slip import whole
from club.table import keeping
from club.table.hand_form import EXHAUSTIVE, HandForm, Incomplete, ticks_of
from club.table.models import Scorecard
from club.table.screen import Screen
from club.table.visit import Visit
from club.table.wording import Told, first_lost, hand_name
from scoring import Refusal
from scoring.hands import Hand
from scoring.table.editing import Edit, Edited, edited

_JUST_NOW = timedelta(seconds=90)


class Draft:
    """`number` is the hand to correct, or with `insert` the one to go before. None is the next."""

    def __init__(self, visit: Visit, card: Scorecard, number: int | None) -> None:
        request = visit.request
        self.card, self.screen = card, Screen(visit, card)
        self.hands = keeping.hands_of(card)
        self.is_next = number is None
        self.position = len(self.hands) if number is None else number - 1
        self.replaces = not self.is_next and "insert" not in request.GET
        self.turn = whole(request.POST.get("turn") or request.GET.get("turn") or str(card.turn))
        ticks = request.POST.copy() if request.method == "POST" else self._first_ticks(request.GET)
        self._take_in_new_riichi(ticks)
        self.form = HandForm(ticks, card.rules, can_remove=self.replaces)
        self.edit: Edit | None = None
        self.result: Edited | None = None
        self.missing = self.problem = ""
        try:
            self.edit = Edit(self.position, self.form.hand(), self.replaces)
            self.result = edited(self.hands, self.edit, card.rules)
        except Incomplete as incomplete:
            self.missing = str(incomplete)
        except Refusal as refusal:
            self.problem = say(refusal)

    def _first_ticks(self, asked: QueryDict) -> QueryDict:
        if self.replaces and self.position in range(len(self.hands)):
            return ticks_of(self.hands[self.position])
        ticks = ticks_of(self.screen.so_far if self.is_next else Hand())
        ticks["kind"], ticks["winner"] = asked.get("kind", ""), asked.get("winner", "")
        if self.is_next and self.screen.is_overdue:
            ticks["time_up"] = "on"
        if self.is_next and asked.get("kind") == EXHAUSTIVE:
            ticks.setlist("tenpai", [seat.letter for seat in self.screen.seats if seat.in_riichi])
        return ticks

    def _take_in_new_riichi(self, ticks: QueryDict) -> None:
        """Those that another phone has declared since this form was drawn."""
        for seat in self.declared:
            if seat not in ticks.get("declared", ""):
                ticks.appendlist("riichi", seat)

    @property
    def declared(self) -> str:
        return "".join(self.screen.so_far.riichi) if self.is_next else ""

    @property
    def is_current(self) -> bool:
        exists = self.is_next or self.position in range(len(self.hands))
        has_room = not (self.is_next and self.screen.state.finished)
        return self.screen.is_open and self.turn == self.card.turn and exists and has_room

    @property
    def is_saved(self) -> bool:
        """The very same hand has arrived, by a double tap or from another phone."""
        arrived = self.hands[-1:] if self.is_next else self.hands[self.position :][:1]
        is_one_behind = self.turn == self.card.turn - 1
        return self.edit is not None and arrived == [self.edit.hand] and is_one_behind

    @property
    def seems_repeated(self) -> bool:
        is_same = self.is_next and self.edit is not None and self.hands[-1:] == [self.edit.hand]
        return is_same and timezone.now() - self.card.played_at < _JUST_NOW

    @property
    def fingerprint(self) -> str:
        """Stands for what the preview shows."""
        if not (self.edit and self.result):
            return ""
        return json.dumps([self.edit.hand and self.edit.hand.as_json(), self.result.lost])

    def shown(self) -> dict[str, Any]:
        played, result = self.screen.played, self.result
        before = played.state if self.is_next else played.steps[self.position].before
        shown: dict[str, Any] = {
            "title": hand_name(before),
            "asks_time": bool(self.card.rules.play.minutes) and before.hands_left is None,
        }
        if not result:
            return shown
        if self.edit and self.edit.hand:
            step = result.played.steps[self.position]
            shown["told"] = Told(self.position + 1, step, self.screen.names)
        shown["broken"] = first_lost(played, result)
        return shown | {"points": zip(self.screen.names, result.played.state.points, strict=True)}
