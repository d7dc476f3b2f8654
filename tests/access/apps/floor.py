from club.floor.services import seats
from club.floor.services.setup import set_tables
from club.floor.services.tables import changing_floor

ROLES = {
    "floor:floor": "staff",
    "floor:news": "staff",
    "floor:tables": "owner",
    "floor:tap": "staff",
}


def furnish(text, cast):
    set_tables([cast.rules] * 2, cast.by)
    with changing_floor() as floor:
        seats.seat(floor, seats.SeenSeat(2, 0), cast.members[0].pk)
        seats.add_waiting(floor, cast.members[1].pk, cast.rules.pk)
    return {}
