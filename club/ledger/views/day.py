"""The day sheet."""

from datetime import date, timedelta

from django.http import HttpResponse
from django.shortcuts import redirect

from club.base.dates import FIRST_DAY, Month, parse_day
from club.base.display import remember
from club.base.errors import parsed_or_404
from club.ledger.closing import closed
from club.ledger.day_sheet import Grid, grids_of, players_in, sums_by_player
from club.ledger.entry.desk import Desk
from club.ledger.entry.recall import blank_slip
from club.ledger.entry.slip import STATED, Column, Slip
from club.ledger.games import SettledGame, games_between, settled
from club.ledger.models import Revision
from club.ledger.views.enter import chosen_table
from club.members.access import ClubRequest, Role, allow
from club.members.once import own_guards


@allow(Role.STAFF)
@own_guards
def today(request: ClubRequest) -> HttpResponse:
    """Or the day that the date field asks for."""
    asked = request.GET.get("day") or str(request.club.today())
    return redirect("ledger:day", parsed_or_404(parse_day, asked))


@allow(Role.STAFF)
@own_guards
def day_sheet(request: ClubRequest, day: str) -> HttpResponse:
    shown = parsed_or_404(parse_day, day)
    if request.method == "POST":
        desk = Desk(request, Slip.posted(request.POST))
        desk.slip.day = str(shown)
        desk.act()
        if desk.action == "preview":
            return desk.preview()
        games = games_between(shown, shown)
    else:
        games = games_between(shown, shown)
        desk = Desk(request, _next_row(chosen_table(request), shown, games))
    grids = _grids(games, desk.slip)
    voided = Revision.objects.current().filter(day=shown, void=True).in_play_order()
    response = desk.respond(
        "ledger/day.html",
        "ledger/slip/sheet.html",
        day=shown,
        month=Month.of(shown),
        is_closed=closed(Month.of(shown)),
        day_before=shown - timedelta(days=1) if shown > FIRST_DAY else None,
        day_after=shown + timedelta(days=1) if shown < request.club.today() else None,
        games=games,
        grids=grids,
        sums=sums_by_player(games),
        shows_marks=any(grid.shows_marks for grid in grids),
        fees=sum(grid.fees for grid in grids),
        voided=settled(voided),
    )
    remember(response, "table", str(desk.slip.table))
    return response


def _next_row(table: int, day: date, games: list[SettledGame]) -> Slip:
    """It goes on from that day's last row at the table, if there is one."""
    slip = blank_slip(table, day)
    if here := [game for game in games if game.revision.table == table]:
        last = here[-1]
        slip.rule_set = last.revision.rule_version.rule_set
        alike = (game for game in here if len(game.seats) == len(last.seats))
        slip.columns = [Column.of(member) for member in players_in(alike)]
        if last.revision.played.points is None:
            slip.mode = STATED
    return slip


def _grids(games: list[SettledGame], slip: Slip) -> list[Grid]:
    """The slip is the last row of its table's grid, so the two share their columns."""
    grids = grids_of(games)
    key = (slip.table, slip.rule_set.players)
    typed_into = grids.setdefault(key, Grid(*key))
    slip.include(typed_into.played)
    if len(slip.columns) > slip.rule_set.players:
        slip.dealer = None
    typed_into.members, typed_into.is_typed_into = slip.members, True
    return sorted(grids.values(), key=lambda grid: (grid.table is None, grid.table, -grid.players))
