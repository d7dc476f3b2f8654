"""The response schemas for a game, and filling them with what the token may see."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from pydantic import BaseModel, Field

from club.api.v1.auth import ApiRequest
from club.ledger.models import Revision
from club.ledger.totals import players_of
from club.members.models import Club, Member
from club.members.names import as_seen
from club.seasons.models import TableAssignment

STAFF_ONLY = "Only for a write token."


class Line(BaseModel):
    kind: str
    key: str = Field("", description="Of an own event, where `kind` is `event`.")
    pt: float
    marks: int | float = 0


class Settlement(BaseModel):
    """As `settle` prints it. Each list runs in seat order."""

    places: list[int]
    results: list[float] = Field(description="In pt.")
    marks: list[int | float]
    fees: list[int] = Field([], description=STAFF_ONLY)
    lines: list[list[Line]] = Field(description="What each result is the sum of.")
    places_inferred: bool = False


class YakumanWon(BaseModel):
    winner: str
    discarder: str | None = Field(None, alias="from")
    multiple: int = 1
    name: str = ""


class EventMarked(BaseModel):
    key: str
    seat: str
    count: int = 1
    paid_by: str | None = Field(None, alias="from")


class Entry(BaseModel):
    """The game as `record` reads it. A key that would only repeat its default is left out."""

    players: list[str]
    points: list[int] | None = None
    deposits: int = 0
    yakitori: list[str] = []
    busted_by: dict[str, str] = {}
    yakuman: list[YakumanWon] = []
    chips: list[int] | None = None
    chombo: list[int] | None = None
    dice: str | None = None
    unbalanced: bool = False
    fee_waived: list[str] = Field([], description=STAFF_ONLY)
    seats_known: bool = True
    tie_order: list[str] = []
    stated_results: list[float] | None = None
    stated_marks: list[float] | None = None
    places: list[int] | None = None
    events: list[EventMarked] = []
    rules: str
    played_at: str = Field(description="ISO 8601. A date alone, where no time was written down.")
    table: int | None = None
    note: str = Field("", description=STAFF_ONLY)


class Game(Settlement):
    """What `record` answers, and the game that was settled."""

    game: int
    day: date = Field(description="The business day.")
    revision: int
    void: bool
    tournament: int | None = Field(None, description="Only for a tournament's game.")
    round: int | None = None
    stays_out: bool = Field(False, description="Its tournament keeps it out of the club's figures.")
    members: list[int] = Field(description="The players' numbers, in seat order.")
    rule_set: int
    rule_version: int
    entry: Entry
    key: str | None = Field(None, description=STAFF_ONLY)


class WrittenGame(Game):
    """A game, and what is worth a look after writing it."""

    new_members: list[str] = Field(description="The names that became members.")
    twin: int | None = Field(description="Another game that counts, and is probably the same one.")
    in_past_total: bool = Field(
        description="Whether a player's past total covers its day, so that it may count twice."
    )


def games_as_seen(request: ApiRequest, revisions: Sequence[Revision]) -> list[dict[str, Any]]:
    members = {pk: as_seen(request, member) for pk, member in players_of(revisions).items()}
    games = [each.game_id for each in revisions if each.assignment]
    tables = TableAssignment.objects.filter(game__in=games).select_related("round")
    rounds = {
        x.game_id: {"tournament": x.in_round.tournament_id, "round": x.in_round.number}
        for x in tables
    }
    return [
        _game(request, each, [members[pk] for pk in each.players]) | rounds.get(each.game_id, {})
        for each in revisions
    ]


def settlement_as_seen(request: ApiRequest, settlement: dict[str, Any]) -> dict[str, Any]:
    return settlement if request.is_staff else without(settlement, "fees")


def played_at(revision: Revision, club: Club) -> str:
    if revision.time is None:
        return str(revision.day)
    midnight = datetime.combine(revision.day, time(), club.zone)
    local = midnight + timedelta(seconds=revision.time)
    return local.replace(fold=int(revision.clocks_back > 0)).isoformat()


def without(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in keys}


def _game(request: ApiRequest, revision: Revision, players: list[Member]) -> dict[str, Any]:
    game = settlement_as_seen(request, revision.settlement.as_json()) | {
        "game": revision.game_id,
        "day": revision.day,
        "revision": revision.number,
        "void": revision.void,
        "members": [player.pk for player in players],
        "rule_set": revision.rule_version.rule_set_id,
        "rule_version": revision.rule_version.number,
        "entry": _entry(request, revision, players),
    }
    game |= {"stays_out": True} if revision.stays_out else {}
    return game | {"key": revision.game.key} if request.is_staff else game


def _entry(request: ApiRequest, revision: Revision, players: list[Member]) -> dict[str, Any]:
    entry: dict[str, Any] = revision.entered | {
        "players": [player.label for player in players],
        "rules": revision.rule_version.rule_set.name,
        "played_at": played_at(revision, request.club),
    }
    entry |= {key: value for key in ("table", "note") if (value := getattr(revision, key))}
    if request.is_staff:
        return entry
    if request.club.nicknames_only and "yakuman" in entry:  # Staff may have typed a name into it.
        entry["yakuman"] = [without(won, "name") for won in entry["yakuman"]]
    return without(entry, "note", "fee_waived")
