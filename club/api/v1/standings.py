"""The standings of a period, in the rows that the `standings` command prints."""

import json
from functools import partial
from typing import Any

from django.utils.translation import gettext_noop
from ninja import Query
from pydantic import BaseModel, Field

from club.api.v1.gate import ApiRequest
from club.api.v1.naming import rules_held
from club.api.v1.operations import operation
from club.api.v1.paging import Page
from club.api.v1.periods import InPeriod, not_together
from club.api.v1.wire import MAX_ID, Id
from club.base.database import one_moment
from club.league.listing import as_json
from club.league.query import check_players
from club.league.ratings import RATING
from club.league.standings import ranked, terms_for
from club.league.standings_command import RANKING_KEYS, StandingsCommand
from club.ledger.models import Result, RuleSet
from club.ledger.sums import Scope, tallies_by_member
from club.members.access import Role
from club.members.models import Club
from club.members.names import as_seen
from club.seasons.listing import Counted
from scoring import Refusal
from scoring.measures import RANKING_MEASURES
from scoring.seasons import Row, Score
from scoring.seasons.best import left_out

MAX_DAYS_FOR_BEST = 366  # It reads every game, which no stored total can stand in for.


class Figures(BaseModel):
    """Averages and rates are null for someone with no games."""

    rank: int | None = Field(description="Null for guests, and for those under the minimum.")
    name: str
    games: int
    total: float = Field(description="In pt.")
    marks: int | float
    average: float | None
    places: list[int]
    average_place: float | None
    top_rate: float | None
    top_two_rate: float | None
    last_avoided_rate: float | None
    busts: int
    yakitori: int
    yakuman: int
    chips: int
    guest: bool


class Standing(Figures):
    member: int
    rating: float | None = Field(None, description="Only with `by=rating`.")


class StandingsParams(InPeriod):
    players: int | None = Field(None, ge=3, le=4, description="Default: 4.")
    rules: str | None = Field(None, description="Only the games of the rule set of this name.")
    rule_set: Id | None = Field(None, description="The same, by number.")
    by: str = Field("total", json_schema_extra={"enum": [*RANKING_KEYS]})
    min_games: int | None = Field(
        None, ge=0, le=MAX_ID, description="Default: the club's for a month, otherwise 0."
    )
    best: Id | None = Field(
        None, description=f"Total only so many best results. For {MAX_DAYS_FOR_BEST} days at most."
    )


@operation("GET", "/standings", Role.VIEWER, Page[Standing], tag="standings")
def list_standings(request: ApiRequest, params: Query[StandingsParams]) -> dict[str, Any]:
    """Everyone who played, best first. By default, four-player games over all time."""
    club, by, scope, minimum = request.club, params.by, _scope(params), params.min_games
    _check_ranking(by, club)
    if minimum is None:
        minimum = terms_for(params.period, club).min_games
    rows = _rows(scope, params.best)
    tallies = {who: row.tally for who, row in rows.items()}
    if by == "total":
        tallies = {who: row.tally_for(RANKING_MEASURES[by]) for who, row in rows.items()}
    in_order = ranked(tallies, scope, by, minimum, partial(as_seen, request))
    page, cursor = params.by_position(in_order, club)
    of_page = [rows[each.member.pk] for each in page]
    whole = [each._replace(tally=row.tally) for each, row in zip(page, of_page, strict=True)]
    counted = Counted(StandingsCommand().listed(whole, scope, by), of_page)
    return {"items": as_printed(counted, "member"), "next": cursor}


def as_printed(counted: Counted, number_key: str) -> list[dict[str, Any]]:
    printed = json.loads(as_json(counted.with_sums()))
    return [each | {number_key: row.who} for each, row in zip(printed, counted.rows, strict=True)]


def _check_ranking(by: str, club: Club) -> None:
    keys = [key for key in RANKING_KEYS if key != RATING or club.has_rating]
    if by not in keys:
        sentence = gettext_noop("In this club, “by” takes one of: %(keys)s.")
        raise Refusal("bad_input", sentence, field="by", keys=", ".join(keys))


def _scope(params: StandingsParams) -> Scope:
    period, rule_set = params.period, _rule_set(params)
    check_players(rule_set, params.players)
    players = rule_set.players if rule_set else params.players or 4
    return Scope(players, period.first, period.last, rule_set)


def _rule_set(params: StandingsParams) -> RuleSet | None:
    if params.rule_set and params.rules is not None:
        raise not_together("rules", "rule_set")
    if (given := params.rule_set or params.rules) is None:
        return None
    held = rules_held(given)
    return held if isinstance(held, RuleSet) else held.rule_set


def _rows(scope: Scope, best: int | None) -> dict[int, Row]:
    if best and (scope.last - scope.first).days >= MAX_DAYS_FOR_BEST:
        sentence = gettext_noop("“best” needs a month, or “from” and “to” within %(limit)s days.")
        raise Refusal("bad_input", sentence, field="best", limit=MAX_DAYS_FOR_BEST)
    results = Result.objects.filter(scope.rule_sets, day__range=(scope.first, scope.last))
    with one_moment():
        tallies = tallies_by_member(scope)
        dropped = left_out(results.values_list("member", "total"), best) if best else {}
    return {
        who: Row(who, each, dropped=Score(dropped.get(who, 0))) for who, each in tallies.items()
    }
