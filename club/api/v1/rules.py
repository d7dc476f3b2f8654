from datetime import date
from typing import Any

from ninja import Query
from pydantic import BaseModel, Field

from club.api.v1.auth import ApiRequest
from club.api.v1.game_schemas import without
from club.api.v1.operations import operation
from club.api.v1.paging import Page, Paged
from club.api.v1.parsing import Id, Params, not_found
from club.base.dates import FIRST_DAY
from club.ledger import models
from club.members.access import Role
from scoring.rule_file import read_toml


class RuleSet(BaseModel):
    rule_set: int
    name: str
    players: int
    default: bool
    retired: bool
    version: int
    applies_from: date | None = Field(description="Null for a version with no beginning.")
    rules: dict[str, Any] = Field(
        description="The keys of its rule file. `fee` and `top_fee` are only for a write token."
    )


class VersionParams(Params):
    version: Id | None = Field(None, description="Default: the one that applies today.")


@operation("GET", "/rules", Role.VIEWER, Page[RuleSet], tag="rules")
def list_rule_sets(request: ApiRequest, params: Query[Paged]) -> dict[str, Any]:
    """By number, each in the version that applies today."""
    found, cursor = params.by_id(models.RuleSet.objects.prefetch_related("versions"), request.club)
    today = request.club.today()
    return {"items": [_rule_set(request, each.version_on(today)) for each in found], "next": cursor}


@operation("GET", "/rules/{rule_set}", Role.VIEWER, RuleSet, tag="rules")
def get_rule_set(request: ApiRequest, rule_set: Id, params: Query[VersionParams]) -> dict[str, Any]:
    """A game's `rule_set` and `rule_version` lead to the rule that settled it."""
    found = models.RuleSet.objects.filter(pk=rule_set).first()
    if found and params.version is None:
        return _rule_set(request, found.version_on(request.club.today()))
    if found and (version := found.versions.filter(number=params.version or 0).first()):
        return _rule_set(request, version)
    raise not_found()


def _rule_set(request: ApiRequest, version: models.RuleVersion) -> dict[str, Any]:
    rule_set, rules = version.rule_set, read_toml(version.toml)
    return {
        "rule_set": rule_set.pk,
        "name": rule_set.name,
        "players": rule_set.players,
        "default": rule_set.is_default,
        "retired": rule_set.is_retired,
        "version": version.number,
        "applies_from": None if version.applies_from == FIRST_DAY else version.applies_from,
        "rules": rules if request.is_staff else without(rules, "fee", "top_fee"),
    }
