"""Listing games, at a cost that doesn't grow with the club's history."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from ninja import Query
from pydantic import Field

from club.api.v1.auth import ApiRequest
from club.api.v1.game_schemas import Game, games_as_seen
from club.api.v1.operations import operation
from club.api.v1.paging import InPeriod, Page, bad_cursor, not_together
from club.api.v1.parsing import Id, not_found
from club.base.dates import FIRST_DAY, LAST_DAY
from club.ledger.models import MOMENT, PLAY_ORDER, Result, Revision
from club.members.access import Role
from club.members.roster import members_by_id
from club.seasons.models import TableAssignment


class GameParams(InPeriod):
    member: Id | None = Field(None, description="Only this member's games.")
    include_void: bool = Field(False, description="Voided games too. Not with `member`.")
    order: Literal["newest", "oldest"] = "newest"


@operation("GET", "/games", Role.VIEWER, Page[Game], tag="games")
def list_games(request: ApiRequest, params: Query[GameParams]) -> dict[str, Any]:
    """In the order of play: by business day, time and number."""
    places = _in_order(_candidates(request, params), params, params.place(request.club, 3))
    page, cursor = params.cut(places, request.club, lambda row: [row[0].toordinal(), *row[1:]])
    return {"items": games_by_number(request, [game for *_when, game in page]), "next": cursor}


@operation("GET", "/games/{game}", Role.VIEWER, Game, tag="games")
def get_game(request: ApiRequest, game: Id) -> dict[str, Any]:
    """As it now stands, also if it is void."""
    return games_as_seen(request, [current_revision(request, game)])[0]


def readable(request: ApiRequest) -> Q:
    """A filter for revisions and results, which keeps hidden rounds from a read token."""
    shown = TableAssignment.objects.filter(
        Q(round__tournament__hidden_from=None)
        | Q(round__tournament__hidden_from__gt=F("round__number")),
        round__tournament__is_removed=False,
        game=OuterRef("game"),
    )
    return Q() if request.is_staff else Q(stays_out=False) | Q(Exists(shown))


def current_revision(request: ApiRequest, game: int) -> Revision:
    current = Revision.objects.current().filter(readable(request))
    if found := current.select_related("game").filter(game=game).first():
        return found
    raise not_found()


def games_by_number(request: ApiRequest, games: Sequence[int]) -> list[dict[str, Any]]:
    revisions = (
        Revision.objects.current().select_related("game").filter(readable(request), game__in=games)
    )
    found = {revision.game_id: revision for revision in revisions}
    return games_as_seen(request, [found[game] for game in games if game in found])


def _in_order(
    games: QuerySet[Any], params: GameParams, after: list[int] | None
) -> QuerySet[Any, tuple[date, int, int]]:
    first, last, is_backwards = params.period.first, params.period.last, params.order == "newest"
    rows: QuerySet[Any] = games.annotate(clock=MOMENT)
    if after:
        ordinal, clock, game = after
        if not FIRST_DAY.toordinal() <= ordinal <= LAST_DAY.toordinal():
            raise bad_cursor()
        day, beyond = date.fromordinal(ordinal), "lt" if is_backwards else "gt"
        # One range of days, which an index can start from.
        first, last = (first, min(last, day)) if is_backwards else (max(first, day), last)
        on_that_day = Q((f"clock__{beyond}", clock)) | Q((f"game__{beyond}", game), clock=clock)
        rows = rows.filter(~Q(day=day) | on_that_day)
    rows = rows.filter(day__range=(first, last)).order_by(*PLAY_ORDER)
    return (rows.reverse() if is_backwards else rows).values_list(*PLAY_ORDER)


def _candidates(request: ApiRequest, params: GameParams) -> QuerySet[Any]:
    if params.member is None:
        games = Revision.objects.filter(readable(request))
        return games.current() if params.include_void else games.counted()
    if params.include_void:
        raise not_together("include_void", "member")
    return Result.everything.filter(
        readable(request), member__in=members_by_id([params.member]).values()
    )
