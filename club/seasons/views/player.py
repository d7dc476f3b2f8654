"""One player's season, game by game, and which of the games count."""

from functools import partial
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.league.columns import StandingsColumn
from club.league.viewer_cookie import member_with_id
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_seen
from club.seasons.columns import SeasonColumns
from club.seasons.lines import SeasonLines
from club.seasons.tables import latest_tabulation
from club.seasons.views.lookup import season_or_404
from scoring.standings import CountedResult, StandingsRow, Tabulation, TotalAndMarks
from scoring.standings.rows import uncounted

_GAMES_ON_A_PAGE = 100


class PlayerGameLine(NamedTuple):
    seat: CountedResult
    place: int | None  # none for an adjustment or a past total
    is_counted: bool
    was_absent: bool


@allow(Role.VIEWER)
@require_safe
def player(request: ClubRequest, pk: int, member: int) -> HttpResponse:
    season, found = season_or_404(request, pk), member_with_id(str(member))
    if found is None:
        raise Http404
    now = latest_tabulation(season, request.club)
    lines = SeasonLines.of(season, now, partial(as_seen, request))
    columns, row = SeasonColumns.of_rows(season, lines.sample_rows), lines.row_of(found.pk)
    pages = Paginator(_lines(now, found.pk), _GAMES_ON_A_PAGE)
    context = {
        "season": season,
        "member": found,
        "row": row,
        "figures": _figures(row, columns) if row else [],
        "page": pages.get_page(request.GET.get("page")),
        "has_marks": columns.has_marks,
    }
    return render(request, "seasons/player.html", context)


def _figures(row: StandingsRow, columns: SeasonColumns) -> list[tuple[str, str]]:
    """Returns (label, text) pairs, with the sum of all games in place of “Not counted”."""
    games = getattr(TotalAndMarks().plus(row.tally).plus(row.adjusted, -1), columns.summed.key)
    of_all = StandingsColumn("all", _("All games"), columns.summed.style, lambda _row: games)
    parts = [
        of_all if each.key == "not_counted" else each for each in columns.total_parts([row], ())
    ]
    shown = (columns.ranking, *parts, *columns.figures([row]))
    return [(column.label, column.text(row)) for column in shown]


def _lines(now: Tabulation, who: int) -> list[PlayerGameLine]:
    """Returns the player's games and adjustments, newest first."""
    seats = now.seats.get(who, ())
    dropped = {(seat.game, seat.since) for seat in uncounted(seats, now.data.terms)}
    return [
        PlayerGameLine(
            seat,
            seat.tally.places.index(1) + 1 if seat.game else None,
            is_counted=(seat.game, seat.since) not in dropped,
            was_absent=seat.stands_in_for == who,
        )
        for seat in sorted(seats, key=lambda seat: seat.day)[::-1]
    ]
