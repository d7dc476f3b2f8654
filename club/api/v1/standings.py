"""The standings of a period, in the rows that the `standings` command prints."""

from functools import partial
from typing import Any

from django.utils.translation import gettext_noop
from ninja import Query
from pydantic import BaseModel, ConfigDict, Field

from club.api.v1.auth import ApiRequest
from club.api.v1.lookups import find_club_rules
from club.api.v1.operations import operation
from club.api.v1.paging import InPeriod, Page, Paged, not_together
from club.api.v1.parsing import MAX_ID, Id
from club.league.query import scope_of
from club.league.ranked_lines import RankedLines
from club.league.ratings import RATING
from club.league.standings import (
    RANKING_KEYS,
    StandingsTable,
    period_table,
    ranking_keys,
    standings,
    terms_for,
)
from club.league.text_output import row_as_dict
from club.ledger.models import RuleSet
from club.ledger.selectors import Scope
from club.members.access import Role
from club.members.groups import group_named
from club.members.models import Club
from club.members.names import as_seen
from scoring import Refusal

MAX_DAYS_FOR_BEST = 366  # It reads every game, which no stored total can stand in for.


class Figures(BaseModel):
    """Averages and rates are null for someone with no games.

    Each of the house's own events adds `event_KEY`: how often they held it.
    """

    model_config = ConfigDict(extra="allow")
    rank: int | None = Field(description="Null for guests, staff and those under the minimum.")
    name: str
    games: int | None = Field(description="Null if all there is are past totals with no count.")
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
    staff: bool


class Standing(Figures):
    member: int
    rating: float | None = Field(None, description="Only with `by=rating`.")


class StandingsParams(InPeriod):
    players: int | None = Field(None, ge=3, le=4, description="Default: 4.")
    rules: str | None = Field(None, description="Only the games of the rule set of this name.")
    rule_set: Id | None = Field(None, description="The same, by number.")
    group: str | None = Field(None, description="Lists and ranks only the group of this name.")
    by: str = Field("total", description=f"{', '.join(RANKING_KEYS)} or event_KEY.")
    min_games: int | None = Field(
        None, ge=0, le=MAX_ID, description="Default: the club's for a month or a year, else 0."
    )
    best: Id | None = Field(
        None, description=f"Total only so many best results. For {MAX_DAYS_FOR_BEST} days at most."
    )


@operation("GET", "/standings", Role.VIEWER, Page[Standing], tag="standings")
def list_standings(request: ApiRequest, params: Query[StandingsParams]) -> dict[str, Any]:
    """Everyone who played, best first. By default, four-player games over all time."""
    club, period = request.club, params.period
    group = None if params.group is None else group_named(params.group)
    scope = scope_of(period, _rule_set(params), params.players, group)
    _check_ranking(params.by, scope, club)
    if params.best:
        _check_short(scope)
    terms = terms_for(period, club)
    minimum = terms.min_games if params.min_games is None else params.min_games
    order = terms.order_by(params.by)
    asked = (scope, order, minimum, partial(as_seen, request))
    lines = standings(*asked, params.best) if params.best else RankedLines.of(*asked)
    return page_of(period_table(lines, scope, params.by, apart=False), "member", params, club)


def page_of(table: StandingsTable, key: str, params: Paged, club: Club) -> dict[str, Any]:
    """The lines that were asked for, each with its member's or team's id under `key`."""
    lines, cursor = params.by_position(table.lines, club)
    return {
        "items": [row_as_dict(table, line) | {key: line.row.who} for line in lines],
        "next": cursor,
    }


def _check_ranking(by: str, scope: Scope, club: Club) -> None:
    keys = [key for key in ranking_keys(scope) if key != RATING or club.has_rating]
    if by not in keys:
        sentence = gettext_noop("In this club, “by” takes one of: %(keys)s.")
        raise Refusal("bad_input", sentence, field="by", keys=", ".join(keys))


def _rule_set(params: StandingsParams) -> RuleSet | None:
    if params.rule_set and params.rules is not None:
        raise not_together("rules", "rule_set")
    if (given := params.rule_set or params.rules) is None:
        return None
    held = find_club_rules(given)
    return held if isinstance(held, RuleSet) else held.rule_set


def _check_short(scope: Scope) -> None:
    if (scope.last - scope.first).days >= MAX_DAYS_FOR_BEST:
        sentence = gettext_noop("“best” needs a month, or “from” and “to” within %(limit)s days.")
        raise Refusal("bad_input", sentence, field="best", limit=MAX_DAYS_FOR_BEST)
