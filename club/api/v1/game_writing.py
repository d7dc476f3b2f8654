"""Settling, recording, correcting and voiding a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any
from uuid import UUID

from ninja import Status
from pydantic import ConfigDict, Field, StrictBool

import scoring
from club.api.v1.auth import ApiRequest
from club.api.v1.game_reading import current_revision
from club.api.v1.game_schemas import (
    Game,
    Settlement,
    WrittenGame,
    games_as_seen,
    played_at,
    settlement_as_seen,
)
from club.api.v1.lookups import GivenRules, Player, find_club_rules, find_rules
from club.api.v1.operations import operation
from club.api.v1.paging import check_epoch
from club.api.v1.parsing import Body, Id
from club.ledger import services
from club.ledger.json_input import Key
from club.ledger.models import MAX_KEY, MAX_NOTE, MAX_TABLE, Revision, RuleSet
from club.ledger.named_players import players_named
from club.ledger.past_totals import totals_holding
from club.ledger.played_at import PlayedAt, read_played_at
from club.ledger.resends import first_revision, usual_rule_set
from club.ledger.totals import players_of
from club.ledger.twins import recorded_twin
from club.members.access import Role
from club.members.changes import log_change, write_transaction
from club.members.models import MAX_REASON
from club.members.roster import labels_of
from club.tournaments.services.named_rounds import RoundNumber, for_round, tournament_rules
from scoring.presets import DEFAULT
from scoring.settlement import settle_new
from scoring.shapes import Whole

Players = Annotated[tuple[Player, ...], Field(max_length=99)]
_POINTS: dict[str, Any] = {"points": [42300, 28100, 18600, 11000]}
_GAME = {"players": ["佐藤", "鈴木", "髙橋", "田中"], **_POINTS}


def _example(body: dict[str, Any]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})


class Played(scoring.Game, Body):
    players: Players = Field(description="Names or members' numbers. A new name becomes a member.")
    no_new_members: StrictBool = Field(False, description="Refuse a new name: `unknown_name`.")
    rules: GivenRules = None
    played_at: str | None = Field(None, description="ISO 8601; with no offset, the club's time.")
    table: Whole | None = Field(None, description=f"From 1 to {MAX_TABLE}.")
    note: str = Field("", max_length=MAX_NOTE)

    @property
    def played(self) -> scoring.Game:
        return scoring.Game(**{key: getattr(self, key) for key in scoring.Game.model_fields})


class NewGame(Played):
    """A game as `record` reads it. Lists run in seat order: E, S, W, N."""

    model_config = _example(_GAME | {"key": "message-1042"})
    key: Key | None = Field(None, description=f"Makes it safe to resend. {MAX_KEY} characters.")
    tournament: str | None = Field(None, description="The name of one that exists.")
    round: RoundNumber | None = Field(None, description="Of the tournament.")


class Unsettled(NewGame):
    """It takes the keys of a new game, so that one body serves to preview and then to record."""

    model_config = _example(_POINTS | {"yakitori": ["N"]})
    players: Players = Field((), description="Passed over, as are `key`, `table` and `note`.")


class Seen(Body):
    model_config = _example({"revision": 1, "reason": "Entered twice"})
    revision: Whole = Field(description="The revision that you last saw.")
    epoch: UUID | None = Field(None, description="The club's epoch when you saw it.")
    reason: str = Field("", max_length=MAX_REASON)


class Correction(Played, Seen):
    """The whole game as it should be. If left out, `played_at`, `rules` and `fee_waived` stay."""

    model_config = _example(_GAME | {"revision": 1, "reason": "Misread"})


@operation("POST", "/settle", Role.VIEWER, Settlement, tag="games")
def settle(request: ApiRequest, body: Unsettled) -> dict[str, Any]:
    """Previews a settlement, under the club's default rule unless one is given."""
    default = RuleSet.objects.filter(is_default=True)
    rules = default.first() if body.rules is None else find_rules(body.rules)
    day = read_played_at(body.played_at, request.club).day
    if isinstance(rules, RuleSet):
        rules = rules.version_on(day or request.club.today()).rules
    settlement = settle_new(body.played, rules or scoring.preset(DEFAULT))
    return settlement_as_seen(request, settlement.as_json())


@operation("POST", "/games", Role.STAFF, WrittenGame, tag="games", statuses=(200, 201))
def record_game(request: ApiRequest, body: NewGame) -> Status[dict[str, Any]]:
    """201 for a new game. 200, with the first answer, where its `key` has already brought it."""
    with write_transaction() as club:  # A refused game leaves no new member behind.
        first = first_revision(body.key)
        when = read_played_at(body.played_at, club, is_resend=bool(first))
        usual, by = tournament_rules(body.tournament) or usual_rule_set(first), request.auth.account
        entry = replace(_entry(request, body, usual, when, first), key=body.key)
        entry = for_round(entry, body.tournament, body.round, first, by, may_add=False)
        [recorded] = services.record([entry], by)
        if recorded.is_new:
            _log_token("token.recorded", request, recorded.revision)
        [game] = games_as_seen(request, [recorded.revision])
        remarks = {"new_members": recorded.new_members, "twin": recorded.twin}
        game["in_past_total"] = _is_in_past_total(recorded.revision)
        return Status(201 if recorded.is_new else 200, game | remarks)


@operation("PUT", "/games/{game}", Role.STAFF, WrittenGame, tag="games")
def correct_game(request: ApiRequest, game: Id, body: Correction) -> dict[str, Any]:
    """Send the game's `entry`, edited, with the `revision` that it came from."""
    with _revising(request, game, body) as old:
        # Read again, an unedited time could move, if the day's end has been changed since.
        when = PlayedAt(old.day, old.time)
        if body.played_at not in (None, played_at(old, request.club)):
            when = read_played_at(body.played_at, request.club)
        entry = _entry(request, body, old.rule_version.rule_set, when)
        if entry.game.points == old.played.points:
            entry = replace(entry, filled=old.filled)
        new = services.correct(game, entry, body.revision, request.auth.account, body.reason)
        return _answer(request, old, new, entry.new_members)


@operation("POST", "/games/{game}/void", Role.STAFF, Game, tag="games")
def void_game(request: ApiRequest, game: Id, body: Seen) -> dict[str, Any]:
    """The game stays in the ledger, and counts for nothing."""
    return _set_void(request, game, body, void=True)


@operation("POST", "/games/{game}/reinstate", Role.STAFF, WrittenGame, tag="games")
def reinstate_game(request: ApiRequest, game: Id, body: Seen) -> dict[str, Any]:
    """Makes a voided game count again."""
    return _set_void(request, game, body, void=False)


def _entry(
    request: ApiRequest, body: Played, usual: RuleSet, when: PlayedAt, first: Revision | None = None
) -> services.GameEntry:
    may_add = not body.no_new_members
    players = players_named(body.players, request.auth.account, may_add=may_add, first=first)
    return services.GameEntry(
        players=players.ids,
        new_members=players.added,
        game=body.played,
        rules=usual if body.rules is None else find_club_rules(body.rules),
        day=when.day,
        time=when.time,
        at=when.at,
        fees_stated="fee_waived" in body.model_fields_set,
        table=body.table,
        note=body.note,
    )


def _set_void(request: ApiRequest, game: int, seen: Seen, *, void: bool) -> dict[str, Any]:
    with _revising(request, game, seen) as old:
        new = services.set_void(game, void, seen.revision, request.auth.account, seen.reason)
        return _answer(request, old, new)


@contextmanager
def _revising(request: ApiRequest, game: int, seen: Seen) -> Iterator[Revision]:
    with write_transaction() as club:
        check_epoch(seen.epoch, club)
        yield current_revision(request, game)


def _answer(
    request: ApiRequest, old: Revision, new: Revision, added: Sequence[int] = ()
) -> dict[str, Any]:
    if new.number != old.number:
        _log_token("token.revised", request, new)
    remarks = {"new_members": labels_of(added), "twin": None if new.void else recorded_twin(new)}
    return games_as_seen(request, [new])[0] | remarks | {"in_past_total": _is_in_past_total(new)}


def _is_in_past_total(revision: Revision) -> bool:
    players = [member.pk for member in players_of([revision]).values()]
    return (
        not revision.void and totals_holding(revision.day, len(revision.players), players).exists()
    )


def _log_token(code: str, request: ApiRequest, revision: Revision) -> None:
    log_change(code, request.auth.account, token=request.auth.pk, game=revision.game_id)
