"""The entry form, filled in for a table of the floor or for a game that awaits its result."""

from collections.abc import Iterator

from club.base.dates import milliseconds
from club.floor.selectors import Floor
from club.ledger.entry.form_data import GameFormData
from club.members.access import ClubRequest
from club.seasons.models import TableAssignment


def seated_tables(request: ClubRequest) -> Iterator[GameFormData]:
    """For every page that has the form. What players send in finds its game by the time."""
    if not request.club.has_floor:
        return
    for table in Floor(request.club).tables.values():
        players = table.game.members if table.game else table.people
        form_data = GameFormData.blank(request, table.rule_set, players, table.number)
        form_data.assignment = table.game.pk if table.game and request.is_staff else None
        yield form_data


def awaited_form(request: ClubRequest, floor: Floor, game: TableAssignment) -> GameFormData:
    """The result is dated when the game ended, so that it keeps its place in the order of play."""
    assert game.rule_set_id
    assert game.ended_at
    form_data = GameFormData.blank(
        request, floor.in_use(game.rule_set_id), game.members, game.number
    )
    form_data.assignment = game.pk
    form_data.day = str(floor.club.day_and_time(game.ended_at)[0])
    form_data.played_at = milliseconds(game.ended_at)
    return form_data
