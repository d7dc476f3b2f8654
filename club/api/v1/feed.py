"""`/club` and the feed of changes. Writes are serialised, so change ids appear in order."""

from datetime import date, datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q, QuerySet
from ninja import Query
from pydantic import BaseModel, Field

from club.api.v1.auth import ApiRequest
from club.api.v1.game_reading import games_by_number
from club.api.v1.game_schemas import STAFF_ONLY, Game
from club.api.v1.operations import operation
from club.api.v1.paging import MAX_LIMIT, Limited, Page, Paged, check_epoch, restored
from club.api.v1.parsing import MAX_ID, Id, not_found
from club.base.bulk import last_id
from club.base.database import read_snapshot
from club.ledger.models import Revision
from club.members import models
from club.members.access import Role

# What can alter an answer of this API. Accounts, links and tokens are for the log alone.
_KINDS: tuple[str, ...] = ("game", "adjustment", "member", "rules", "month", "club", "totals")
_KINDS += ("season", "tournament", "team")
_MEMBER_KEYS = ("member", "into", "absent")


class Club(BaseModel):
    name: str
    time_zone: str
    day_ends_at: int = Field(description="The hour at which a business day ends.")
    today: date = Field(description="The business day.")
    access: Literal["read", "write"] = Field(description="What your token may do.")
    epoch: UUID = Field(description="Another one after a backup has been restored.")
    last: int = Field(description="The `since` from which to follow the changes from now on.")


class Change(BaseModel):
    change: int
    at: datetime
    code: str = Field(description="Such as `game.recorded`. Pass over those that you don't know.")
    games: list[int] | None = Field(
        description=f"The games that it touched. Null for more than {MAX_LIMIT}: list them."
    )
    members: list[int] = Field(description="Whom it is about, apart from games' players.")
    by: str | None = Field(
        None, description=f"The account, or null for a command or players. {STAFF_ONLY}"
    )
    reason: str = Field("", description=STAFF_ONLY)


class Feed(BaseModel):
    items: list[Change]
    epoch: UUID = Field(description="The `epoch` to send next.")
    last: int = Field(description="The `since` to send next.")
    more: bool = Field(description="Whether further changes are already waiting.")


class FeedParams(Limited):
    since: int = Field(0, ge=0, le=MAX_ID, description="`last` of the answer before.")
    epoch: UUID | None = Field(None, description="`epoch` of the answer before.")


@operation("GET", "/club", Role.VIEWER, Club, tag="club")
def get_club(request: ApiRequest) -> dict[str, Any]:
    """Also a way to try a token."""
    with read_snapshot():
        club, last = models.Club.load(), last_id(models.Change)
    settings = {key: getattr(club, key) for key in ("name", "time_zone", "day_ends_at", "epoch")}
    return settings | {"today": club.today(), "access": request.auth.access, "last": last}


@operation("GET", "/changes", Role.VIEWER, Feed, tag="club")
def list_changes(request: ApiRequest, params: Query[FeedParams]) -> dict[str, Any]:
    """Oldest first. 409 with the code `restored` means: drop what you hold, and start again."""
    with read_snapshot():
        club, last = models.Club.load(), last_id(models.Change)
        check_epoch(params.epoch, club)
        if params.since > last:
            raise restored()
        later = _public_changes().filter(pk__gt=params.since).select_related("by").order_by("pk")
        found = list(later[: params.limit + 1])
        changes, more = found[: params.limit], len(found) > params.limit
        games = _games_touched(changes)
    items = [_change(request, change, games[change.pk]) for change in changes]
    last = changes[-1].pk if more else last
    return {"items": items, "epoch": club.epoch, "last": last, "more": more}


@operation("GET", "/changes/{change}/games", Role.VIEWER, Page[Game], tag="club")
def list_changed_games(request: ApiRequest, change: Id, params: Query[Paged]) -> dict[str, Any]:
    """The games that a change recorded or revised, as they now stand."""
    if not _public_changes().filter(pk=change).exists():
        raise not_found()
    written, cursor = params.by_id(
        Revision.objects.filter(change=change).only("game"), request.club
    )
    return {"items": games_by_number(request, [each.game_id for each in written]), "next": cursor}


def _public_changes() -> QuerySet[models.Change]:
    codes = (("code__startswith", f"{kind}.") for kind in _KINDS)
    return models.Change.objects.filter(Q(*codes, _connector=Q.OR))


def _games_touched(changes: list[models.Change]) -> dict[int, list[int] | None]:
    """Each change's games, or None for too many. One with no revision may name it in `data`."""
    few = {
        change.pk: {change.data["game"]} if "game" in change.data else set()
        for change in changes
        if change.data.get("games", 0) <= MAX_LIMIT
    }
    for change, game in Revision.objects.filter(change__in=few).values_list("change", "game"):
        few[change].add(game)
    return {each.pk: sorted(few[each.pk]) if each.pk in few else None for each in changes}


def _change(request: ApiRequest, change: models.Change, games: list[int] | None) -> dict[str, Any]:
    told = {
        "change": change.pk,
        "at": change.at.replace(microsecond=0).astimezone(request.club.zone),
        "code": change.code,
        "games": games,
        "members": [change.data[key] for key in _MEMBER_KEYS if key in change.data],
    }
    by = change.by.username if change.by else None
    return told | {"by": by, "reason": change.reason} if request.is_staff else told
