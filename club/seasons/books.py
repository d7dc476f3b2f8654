"""Reading a season's book from the ledger, for `scoring.standings` to work out."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from club.ledger.models import PLAY_ORDER, Adjustment, Result
from club.members.models import Member, current_member
from club.members.roster import members_by_id
from club.seasons.models import Competition, Membership, Substitution, Team
from scoring.standings import Book, MatchDay, Played, Score, Spell, Terms, match_days
from scoring.standings.crediting import belonging
from scoring.standings.tally import Tally


def read_book(
    season: Competition, carried: Mapping[int, Score], by_team: Mapping[int, Score]
) -> Book:
    """What is carried is given under the ids of the stage before."""
    teams = dict(
        Team.objects.filter(season=season.pk, is_removed=False).values_list("pk", "follows")
    )
    spells = spells_in(Membership.objects.filter(team__in=teams))
    terms = terms_of(season, spells)
    played = list(belonging(played_in(counting_in(season)), terms))
    return Book(
        terms,
        played,
        _match_days(season, played),
        _under_present_ids(carried),
        {team: by_team.get(before, Score()) for team, before in teams.items()},
        spells,
    )


def counting_in(season: Competition) -> Q:
    """A filter for results and adjustments."""
    return season.days & Q(rule_set__in=season.counted_rule_sets().order_by())


def terms_of(season: Competition, spells: Iterable[Spell] = ()) -> Terms:
    """Whoever is on a team's roster is an entrant too."""
    rostered = {spell.player for spell in spells}
    entrants = {member.pk for member in members_by_id(season.entrants).values()}
    return Terms(
        players=season.players,
        order=tuple(season.order),
        min_games=season.min_games,
        best=0 if season.counting == Competition.Counting.ALL else season.best,
        in_a_row=season.counting == Competition.Counting.RUN,
        best_by="marks" if season.order[0] == "marks" else "total",
        entrants=frozenset(entrants | rostered) if entrants else None,
        guests=guest_ids() - rostered,
        whole_tables=season.whole_tables,
        substitutes=season.substitutes,
        fixed=Score(season.fixed_total, season.fixed_marks),
        promoted=season.promoted,
        cut=season.cut,
        relegated=season.relegated,
    )


def guest_ids() -> frozenset[int]:
    return frozenset(Member.objects.filter(is_guest=True).values_list("pk", flat=True))


def spells_in(memberships: QuerySet[Membership]) -> list[Spell]:
    """By team, so that whoever a merge has left in two always counts for the same one."""
    standing = memberships.filter(team__is_removed=False).order_by("team_id", "pk")
    rows = standing.values_list("team", current_member(), "first", "last")
    return [
        Spell(team, who, first or date.min, last or date.max) for team, who, first, last in rows
    ]


def played_in(chosen: Q) -> Iterator[Played]:
    results = Result.objects.filter(chosen)
    absent = stand_ins(results.values("game"))
    in_order = results.order_by(*PLAY_ORDER, "seat")
    for day, who, points, game, *tally in in_order.values_list(
        "day", "member", "points", "game", *Tally._fields
    ):
        yield Played(day, who, Tally._make(tally), points, game, absent.get((game, who)))
    adjustments = Adjustment.objects.filter(chosen, voided=None).order_by("day", "pk")
    for day, who, *score in adjustments.values_list("day", current_member(), "total", "marks"):
        yield Played(day, who, Tally(0, *score))


def stand_ins(games: Iterable[Any]) -> dict[tuple[int, int], int]:
    """By game and substitute, who was absent. It lapses if a correction seats them after all."""
    marks = Substitution.objects.filter(game__in=games, withdrawn=None)
    found = list(marks.values_list("game", current_member("substitute"), current_member("absent")))
    seats = Result.objects.filter(game__in=marks.values("game"))
    seated = set(seats.values_list("game", "member")) if found else set()
    return {
        (game, substitute): absent
        for game, substitute, absent in found
        if (game, substitute) in seated and (game, absent) not in seated
    }


def _match_days(season: Competition, played: Iterable[Played]) -> list[MatchDay]:
    match season.columns:
        case Competition.Columns.NONE:
            return []
        case Competition.Columns.ONLY:
            return match_days.as_listed(season.listed_days)
        case Competition.Columns.FROM:
            return match_days.as_listed(season.listed_days, season.last)
    return match_days.as_played((each.day for each in played if each.game), season.columns)


def _under_present_ids(scores: Mapping[int, Score]) -> dict[int, Score]:
    merged: dict[int, Score] = {}
    for pk, member in members_by_id(scores).items():
        merged[member.pk] = merged.get(member.pk, Score()).plus(scores[pk])
    return merged
