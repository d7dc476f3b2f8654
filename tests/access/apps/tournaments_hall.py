from club.seasons.models import Competition, TableAssignment
from club.tournaments.entry.links import TableLink
from club.tournaments.services import clock, hiding

_STAFF = ("clock", "reveal", "cards", "slips", "wall", "standings_sheet", "enter")
ROLES = {f"tournaments:{name}": "staff" for name in _STAFF} | {
    "tournaments:screen": "viewer",
    "tournaments:seating": "viewer",
    "tournaments:send": "anyone",
}


def _open_table():
    return TableAssignment.objects.open().filter(round__tournament__isnull=False).first()


def furnish(text, cast):
    table = _open_table()
    return {
        "tournaments:send token": TableLink.of(table).token,
        "tournaments:send pk": table.round.tournament_id,
    }


def start_and_take_back():
    drawn = _open_table().round
    clock.start(drawn, None)
    clock.reset(drawn, None)


def hide_and_show():
    for tournament in Competition.objects.tournaments().filter(finished=None):
        hiding.hide(tournament, 1, None)
        hiding.show_all(tournament, None)
