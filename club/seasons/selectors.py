"""Reading who takes part in a season and what counts for them, for `scoring.standings`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from club.ledger.house_events import house_events
from club.ledger.models import PLAY_ORDER, Adjustment, PastTotal, Result
from club.members.models import current_member
from club.members.status import guests_and_staff
from club.seasons import own_rounds
from club.seasons.final_tables import final_table
from club.seasons.models import Competition, Entrant, Membership, Substitution, Team
from scoring import OwnEvent
from scoring.standings import (
    CountedResult,
    MatchDaySpan,
    SeasonData,
    SeasonStandings,
    Tabulation,
    TeamMembershipSpan,
    Terms,
    TotalAndMarks,
    match_days,
    tabulate,
)
from scoring.standings.crediting import in_season
from scoring.standings.measures import MEASURES
from scoring.standings.tables import carried_from
from scoring.standings.tally import GAME_FIELDS, Tally
from scoring.standings.tournament import tabulate_tournament


class Inheritance(NamedTuple):
    """The carried scores and the qualifiers that a stage takes from earlier stages, by id."""

    carried: Mapping[int, TotalAndMarks] = {}
    carried_by_teams: Mapping[int, TotalAndMarks] = {}
    qualifiers: frozenset[int] = frozenset()
    qualified_teams: frozenset[int] = frozenset()


def table_of(season: Competition) -> SeasonStandings:
    """Returns a finished season's stored standings, or else computes the current ones."""
    return final_table(season) if season.is_finished else tabulation(season).table


def tabulation(season: Competition, after: int | None = None, **changed_terms: Any) -> Tabulation:
    """From the games as they are now, even if it is finished. `after` is a tournament's round."""
    if not season.is_tournament:
        return tabulate(load_season_data(season, **changed_terms))
    entrants, teams = own_rounds.entrants_by_member(season), teams_in(season)
    played = list(own_rounds.own_results(season))
    if season.takes_anyone:  # A mistyped name goes with the correction of its game.
        players = {each.player for each in played}
        entrants = {who: each for who, each in entrants.items() if who in players}
    data = SeasonData(
        replace(_terms(season, set(entrants), ()), **changed_terms),
        played,
        own_rounds.round_spans(season),
        {who: TotalAndMarks(each.handicap) for who, each in entrants.items() if each.handicap},
        {team.pk: TotalAndMarks() for team in teams},
        memberships_of(teams),
    )
    withdrawn = frozenset(who for who, each in entrants.items() if each.is_withdrawn)
    return tabulate_tournament(data, own_rounds.stages_of(season, entrants), withdrawn, after)


def load_season_data(season: Competition, **changed_terms: Any) -> SeasonData:
    """Loads the current games, even for a finished season. `season` may be unsaved."""
    results = season_results(season)
    return season_data(
        season, inheritance(season), lambda terms: list(in_season(results, terms)), **changed_terms
    )


def season_data(
    season: Competition,
    inherited: Inheritance,
    played_under: Callable[[Terms], list[CountedResult]],
    **changed_terms: Any,
) -> SeasonData:
    teams = teams_in(season, inherited)
    memberships = memberships_of(teams)
    terms = replace(_terms(season, entrants_of(season, inherited), memberships), **changed_terms)
    played = played_under(terms)
    carried = {
        team.pk: inherited.carried_by_teams.get(team.follows_id or 0, TotalAndMarks())
        for team in teams
    }
    days = _match_days(season, played)
    return SeasonData(terms, played, days, inherited.carried, carried, memberships)


def inheritance(stage: Competition, *, with_carry: bool = True) -> Inheritance:
    """Leave out the carry where only the qualifiers matter, as thousands may have one."""
    share = stage.carry if with_carry else Competition.Carry.NONE
    if not stage.follows or (share == Competition.Carry.NONE and not stage.takes_qualifiers):
        return Inheritance()
    own, players, teams = table_of(stage.follows), set[int](), set[int]()
    for source, zone in sources_of(stage) if stage.takes_qualifiers else ():
        table = own if source == stage.follows else table_of(source)
        qualified = teams if table.teams else players
        qualified.update(row.who for row in table.teams or table.rows if row.zone == zone)
    carried, by_teams = (carried_from(rows, share) for rows in (own.rows, own.teams))
    return Inheritance(carried, by_teams, frozenset(players), frozenset(teams))


def sources_of(stage: Competition) -> list[tuple[Competition, str]]:
    """Returns (season, zone) for each part of an earlier table that qualifies for this stage."""
    before = stage.follows
    assert before
    if before.cut:
        return [(before, "through")]
    # Only divisions that ran alongside, so that no table depends on itself.
    alongside = Competition.objects.listed().filter(first__lte=before.last, last__gte=before.first)
    return [
        (before, ""),
        *((above, "relegated") for above in alongside.filter(pk=before.division_above_id or 0)),
        *((below, "promoted") for below in alongside.filter(division_above=before)),
    ]


def entrants_of(season: Competition, inherited: Inheritance | None = None) -> set[int] | None:
    """Returns member ids, without teams' rosters, or None for all but guests and staff."""
    listed = Entrant.objects.filter(competition=season.pk or 0)
    named = list(listed.values_list(current_member(), "is_withdrawn"))
    entered = {who for who, is_withdrawn in named if not is_withdrawn}
    if not season.takes_qualifiers:
        return entered or None
    qualifiers = (inherited or inheritance(season, with_carry=False)).qualifiers
    return entered | qualifiers - {who for who, _out in named}


def teams_in(season: Competition, inherited: Inheritance | None = None) -> list[Team]:
    """Returns the season's teams, without removed ones and those that failed to qualify."""
    teams = list(Team.objects.filter(season=season.pk or 0, is_removed=False))
    if not any(team.must_qualify for team in teams):
        return teams
    qualified = (inherited or inheritance(season, with_carry=False)).qualified_teams
    return [team for team in teams if not team.must_qualify or team.follows_id in qualified]


def teams_on(season: Competition, day: date) -> dict[int, Team]:
    """Returns each member's team on that day, by member id."""
    teams = {team.pk: team for team in teams_in(season)}
    memberships = reversed(memberships_of(teams.values()))
    return {each.player: teams[each.team] for each in memberships if each.first <= day <= each.last}


def memberships_of(teams: Iterable[Team]) -> list[TeamMembershipSpan]:
    """Ordered by team, so that a member whom a merge put in two teams always counts for one."""
    memberships = Membership.objects.filter(team__in=teams).order_by("team_id", "pk")
    rows = memberships.values_list("team", current_member(), "first", "last")
    return [
        TeamMembershipSpan(team, who, first or date.min, last or date.max)
        for team, who, first, last in rows
    ]


def results_filter(season: Competition) -> Q:
    """Returns a filter for the `Result` rows with the season's days and rule sets."""
    return season.days & Q(rule_set__in=season.counted_rule_sets().order_by())


def adjustments_filter(season: Competition) -> Q:
    """Returns a filter for the season's adjustments, and general ones in its dates and rules.

    An unsaved season stands for the club's own standings, which have every competition's too.
    A tournament's count wherever its games do.
    """
    if season.is_tournament:
        return Q(competition=season)
    rules = season.counted_rule_sets().order_by()
    dated = Q(day__range=(season.first, season.last), rule_set__in=rules, stays_out=False)
    general = Q(competition=None) | Q(competition__is_tournament=True)
    return dated & general | Q(competition=season) if season.pk else dated


def past_totals_filter(season: Competition) -> Q:
    """Returns a filter for the past totals under the season's rules whose every day counts."""
    days = Q(first__range=(season.first, season.last), last__lte=season.last)
    if season.columns == Competition.Columns.ONLY:
        days = Q(first__in=season.listed_days, last=F("first"))
    return days & Q(rule_set__in=season.counted_rule_sets().order_by())


def _terms(
    season: Competition, entrants: set[int] | None, memberships: Iterable[TeamMembershipSpan]
) -> Terms:
    """Converts the season's settings. Anyone on a team's roster counts as an entrant."""
    rostered = {span.player for span in memberships}
    unranked = frozenset[int]() if season.is_tournament else guests_and_staff(season.finished_id)
    return Terms(
        players=season.players,
        order=tuple(season.order),
        min_games=season.min_games,
        best=0 if season.counting == Competition.Counting.ALL else season.best,
        in_a_row=season.counting == Competition.Counting.RUN,
        best_by="marks" if season.order[0] == "marks" else "total",
        entrants=None if entrants is None else frozenset(entrants | rostered),
        guests=unranked - rostered,
        whole_tables=season.whole_tables,
        substitutes=season.substitutes,
        fixed=TotalAndMarks(season.fixed_total, season.fixed_marks),
        promoted=season.promoted,
        cut=season.cut,
        relegated=season.relegated,
        events=ranking_events(season),
    )


def ranking_events(season: Competition) -> tuple[OwnEvent, ...]:
    """`season_events`, where one of them ranks."""
    return () if set(season.order) <= MEASURES.keys() else season_events(season)


def season_events(season: Competition) -> tuple[OwnEvent, ...]:
    return house_events(Q(rule_set__in=season.counted_rule_sets().order_by()), season.order)


def season_games(results: QuerySet[Result]) -> Iterator[CountedResult]:
    absent = substitutions_in(results.values("game"))
    in_order = results.order_by(*PLAY_ORDER, "seat")
    # A long season stays in memory, and most of its days, ids and results recur.
    shared: dict[Hashable, Any] = {}
    for *seat, events in in_order.values_list("day", "member", "points", "game", *GAME_FIELDS):
        day, who, points, game = (shared.setdefault(each, each) for each in seat[:4])
        if (key := (*seat[4:], *events.items())) not in shared:
            shared[key] = Tally._make((*seat[4:], events, {}))
        yield CountedResult(day, who, shared[key], points, game, absent.get((game, who)))


def season_results(season: Competition) -> Iterator[CountedResult]:
    yield from season_games(Result.objects.filter(results_filter(season)))
    adjustments = Adjustment.objects.filter(adjustments_filter(season), voided=None).order_by(
        "day", "pk"
    )
    for day, who, *score in adjustments.values_list("day", current_member(), "total", "marks"):
        yield CountedResult(day, who, Tally(0, *score))
    past_totals = PastTotal.objects.standing().filter(past_totals_filter(season))
    for past in past_totals.order_by("last", "pk"):
        yield CountedResult(past.last, past.member.current_id, past.tally, since=past.first)


def substitutions_in(games: Iterable[Any]) -> dict[tuple[int, int], int]:
    """Returns {(game, substitute): absent member}, without marks that a correction made untrue."""
    marks = Substitution.objects.filter(game__in=games, withdrawn=None)
    found = list(marks.values_list("game", current_member("substitute"), current_member("absent")))
    seats = Result.objects.filter(game__in=marks.values("game"))
    seated = set(seats.values_list("game", "member")) if found else set()
    return {
        (game, substitute): absent
        for game, substitute, absent in found
        if (game, substitute) in seated and (game, absent) not in seated
    }


def _match_days(season: Competition, played: Iterable[CountedResult]) -> list[MatchDaySpan]:
    match season.columns:
        case Competition.Columns.NONE:
            return []
        case Competition.Columns.ONLY:
            return match_days.as_listed(season.listed_days)
        case Competition.Columns.FROM:
            return match_days.as_listed(season.listed_days, season.last)
    days = (each.day for each in played if each.game or each.since == each.day)
    return match_days.as_played(days, season.columns)
