"""What a button on the floor's screen does. It sends `do`, and what the screen showed."""

from collections.abc import Callable
from typing import Annotated

from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from club.base.errors import text_error
from club.base.text import error_message
from club.floor.selectors import Floor
from club.floor.services import games, seats
from club.floor.services.seats import SeenSeat
from club.floor.services.setup import log_changed_rules
from club.floor.services.tables import changing_floor
from club.floor.services.undoing import undo, with_undo
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.form_guards import once
from scoring import Refusal

Number = Annotated[int, Field(ge=0, lt=2**31)]


class Tap(BaseModel):
    do: str
    member: Number = 0
    members: Annotated[list[Number], BeforeValidator(str.split), Field(max_length=4)] = []
    wants: Number | None = None
    table: Number = 0
    edition: Number = 0
    seat: Number = 0
    sitter: Number | None = None
    game: Number | None = None
    takes_over: bool | None = None
    to_table: Number = 0
    to_seat: Number = 0
    to_sitter: Number | None = None
    note: str = ""

    @property
    def seen(self) -> SeenSeat:
        return SeenSeat(self.table, self.seat, self.sitter, self.game, self.takes_over)

    @property
    def target(self) -> SeenSeat:
        return SeenSeat(self.to_table, self.to_seat, self.to_sitter)


_CHANGES: dict[str, Callable[[Floor, Tap], str]] = {
    "seat": lambda floor, tap: seats.seat(floor, tap.seen, tap.member),
    "fill": lambda floor, tap: seats.seat_next_in_line(floor, tap.table, tap.members),
    "leave": lambda floor, tap: seats.vacate(floor, tap.seen, to_wait=False),
    "stand_up": lambda floor, tap: seats.vacate(floor, tap.seen, to_wait=True),
    "move": lambda floor, tap: seats.move(floor, tap.seen, tap.target),
    "last_game": lambda floor, tap: seats.set_leaving(floor, tap.seen, True),
    "play_on": lambda floor, tap: seats.set_leaving(floor, tap.seen, False),
    "wait": lambda floor, tap: seats.add_waiting(floor, tap.member, tap.wants),
    "want": lambda floor, tap: seats.set_wanted(floor, tap.member, tap.wants),
    "stop_waiting": lambda floor, tap: seats.remove_waiting(floor, tap.member),
    "all_leave": lambda floor, tap: games.break_up(floor, tap.table, tap.edition, to_wait=False),
    "all_wait": lambda floor, tap: games.break_up(floor, tap.table, tap.edition, to_wait=True),
    "rule": lambda floor, tap: games.set_rule(floor, tap.table, tap.edition, tap.wants),
    "restart": lambda floor, tap: games.restart_clock(floor, tap.table, tap.edition),
    "enter_later": lambda floor, tap: games.enter_later(floor, tap.table, tap.edition),
    "drop": lambda floor, tap: games.drop_awaited(floor, tap.game or 0),
}


@allow(Role.STAFF)
@once
@require_POST
def tap(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_floor)
    asked = _posted(request)
    try:
        with changing_floor() as floor:
            if asked.do == "undo":
                sentence, note = undo(floor, asked.note), None
            else:
                sentence, note = with_undo(floor, lambda: _CHANGES[asked.do](floor, asked))
            log_changed_rules(floor, request.account)
    except Refusal as refusal:
        return text_error(409, error_message(refusal))
    return JsonResponse({"message": sentence, "undo": note})


def _posted(request: ClubRequest) -> Tap:
    try:
        asked = Tap.model_validate({key: value for key, value in request.POST.items() if value})
    except ValidationError as error:
        raise BadRequest from error
    if asked.do not in (*_CHANGES, "undo"):
        raise BadRequest
    return asked
