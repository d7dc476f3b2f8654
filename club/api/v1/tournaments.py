"""Tournaments, and their tables as `standings --tournament` prints them."""

from datetime import date
from functools import partial
from typing import Any

from django.db.models import QuerySet
from ninja import Query
from pydantic import BaseModel, Field

from club.api.v1.auth import ApiRequest
from club.api.v1.operations import operation
from club.api.v1.paging import Page, Paged
from club.api.v1.parsing import Id, not_found
from club.api.v1.standings import Figures, page_of
from club.members.access import Role
from club.members.names import as_seen
from club.seasons.models import Competition
from club.seasons.tables import latest_table


class Tournament(BaseModel):
    tournament: int
    name: str
    first: date = Field(alias="from")
    last: date = Field(alias="to")
    players: int
    rule_set: int
    ranked_by: list[str] = Field(description="What ranks. Later keys break ties.")
    counts_in_club: bool = Field(description="Whether the club's standings count its games too.")
    hidden_from: int | None = Field(description="The first round that a read token doesn't get.")
    finished: bool


class TournamentFigures(Figures):
    """It also has `round_1` and so on: null for a round not played.

    These, `handicap`, `adjusted` and `not_counted` are in marks where marks rank, or else in pt.
    """

    handicap: int | float | None = None
    adjusted: int | float | None = Field(None, description="Penalties.")
    not_counted: int | float | None = Field(None, description="What a cut didn't carry.")
    zone: str | None = Field(description="`final`, `passed` (an earlier cut) or `withdrawn`.")


class EntrantStanding(TournamentFigures):
    member: int


class TournamentTeamStanding(TournamentFigures):
    team: int


@operation("GET", "/tournaments", Role.VIEWER, Page[Tournament], tag="standings")
def list_tournaments(request: ApiRequest, params: Query[Paged]) -> dict[str, Any]:
    """The last made comes first. There are none while the club has tournaments switched off."""
    page, cursor = params.newest_first(_tournaments(request), request.club)
    return {"items": list(map(_tournament, page)), "next": cursor}


@operation("GET", "/tournaments/{tournament}", Role.VIEWER, Tournament, tag="standings")
def get_tournament(request: ApiRequest, tournament: Id) -> dict[str, Any]:
    return _tournament(_get(request, tournament))


@operation(
    "GET",
    "/tournaments/{tournament}/standings",
    Role.VIEWER,
    Page[EntrantStanding],
    tag="standings",
)
def list_tournament_standings(
    request: ApiRequest, tournament: Id, params: Query[Paged]
) -> dict[str, Any]:
    """Best first, without fillers."""
    return _table(request, tournament, params, "member")


@operation(
    "GET",
    "/tournaments/{tournament}/teams",
    Role.VIEWER,
    Page[TournamentTeamStanding],
    tag="standings",
)
def list_tournament_teams(
    request: ApiRequest, tournament: Id, params: Query[Paged]
) -> dict[str, Any]:
    """Best first. Empty for a tournament with no teams."""
    return _table(request, tournament, params, "team")


def _tournaments(request: ApiRequest) -> QuerySet[Competition]:
    every = Competition.objects
    return every.tournaments() if request.club.has_tournaments else every.none()


def _get(request: ApiRequest, number: int) -> Competition:
    if found := _tournaments(request).filter(pk=number).first():
        return found
    raise not_found()


def _tournament(tournament: Competition) -> dict[str, Any]:
    return {
        "tournament": tournament.pk,
        "name": tournament.name,
        "from": tournament.first,
        "to": tournament.last,
        "players": tournament.players,
        "rule_set": tournament.rule_sets[0],
        "ranked_by": tournament.order,
        "counts_in_club": tournament.counts_in_club,
        "hidden_from": tournament.hidden_from,
        "finished": tournament.is_finished,
    }


def _table(request: ApiRequest, number: int, params: Paged, key: str) -> dict[str, Any]:
    tournament = _get(request, number)
    after = tournament.last_shown_round(request.is_staff)
    table = latest_table(tournament, request.club, partial(as_seen, request), after)
    listed = table.columns.listed(table.teams if key == "team" else table.rows, table.match_days)
    return page_of(listed, key, params, request.club)
