"""Seasons, and their tables as `standings --season` prints them."""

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
from club.seasons import models
from club.seasons.tables import latest_table


class Season(BaseModel):
    season: int
    name: str
    first: date = Field(alias="from")
    last: date = Field(alias="to")
    players: int
    rule_sets: list[int] = Field(description="Empty where every rule set counts.")
    ranked_by: list[str] = Field(description="What ranks. Later keys break ties.")
    min_games: int
    follows: int | None = Field(description="The stage before this one.")
    finished: bool = Field(description="A finished season's tables no longer change.")


class MatchDay(BaseModel):
    match_day: int
    first: date = Field(alias="from")
    last: date = Field(alias="to")


class SeasonFigures(Figures):
    """It also has `match_day_1` and so on: null where they sat out.

    These, `carried`, `adjusted` and `not_counted` are in marks where marks rank, or else in pt.
    """

    carried: int | float | None = None
    adjusted: int | float | None = None
    not_counted: int | float | None = None
    zone: str | None = Field(description="`promoted`, `through` or `relegated`.")


class PlayerStanding(SeasonFigures):
    member: int


class TeamStanding(SeasonFigures):
    team: int


class PlayerTable(Page[PlayerStanding]):
    match_days: list[MatchDay]


class TeamTable(Page[TeamStanding]):
    match_days: list[MatchDay]


@operation("GET", "/seasons", Role.VIEWER, Page[Season], tag="standings")
def list_seasons(request: ApiRequest, params: Query[Paged]) -> dict[str, Any]:
    """The last made comes first. There are none while the club has seasons switched off."""
    page, cursor = params.newest_first(_seasons(request), request.club)
    return {"items": [_season(season) for season in page], "next": cursor}


@operation("GET", "/seasons/{season}", Role.VIEWER, Season, tag="standings")
def get_season(request: ApiRequest, season: Id) -> dict[str, Any]:
    return _season(_get_season(request, season))


@operation("GET", "/seasons/{season}/standings", Role.VIEWER, PlayerTable, tag="standings")
def list_season_standings(request: ApiRequest, season: Id, params: Query[Paged]) -> dict[str, Any]:
    """Best first, under the season's own settings."""
    return _table(request, season, params, of_teams=False)


@operation("GET", "/seasons/{season}/teams", Role.VIEWER, TeamTable, tag="standings")
def list_season_teams(request: ApiRequest, season: Id, params: Query[Paged]) -> dict[str, Any]:
    """Best first. Empty for a season with no teams."""
    return _table(request, season, params, of_teams=True)


def _seasons(request: ApiRequest) -> QuerySet[models.Competition]:
    seasons = models.Competition.objects
    return seasons.listed() if request.club.has_league else seasons.none()


def _get_season(request: ApiRequest, number: int) -> models.Competition:
    if found := _seasons(request).filter(pk=number).first():
        return found
    raise not_found()


def _season(season: models.Competition) -> dict[str, Any]:
    return {
        "season": season.pk,
        "name": season.name,
        "from": season.first,
        "to": season.last,
        "players": season.players,
        "rule_sets": season.rule_sets,
        "ranked_by": season.order,
        "min_games": season.min_games,
        "follows": season.follows_id,
        "finished": season.is_finished,
    }


def _table(request: ApiRequest, number: int, params: Paged, *, of_teams: bool) -> dict[str, Any]:
    table = latest_table(_get_season(request, number), request.club, partial(as_seen, request))
    listed = table.columns.listed(table.teams if of_teams else table.rows, table.match_days)
    page = page_of(listed, "team" if of_teams else "member", params, request.club)
    days = [
        {"match_day": day.number, "from": day.first, "to": day.last} for day in table.match_days
    ]
    return page | {"match_days": days}
