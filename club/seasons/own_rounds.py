"""Reading what a tournament counts: the games of its own rounds, and its own penalties."""

from collections.abc import Iterator

from django.db.models import QuerySet

from club.ledger.models import Adjustment, Result, Revision, RevisionQuerySet
from club.members.models import current_member
from club.seasons.models import Competition, Entrant, TableAssignment
from scoring.standings import CountedResult, MatchDaySpan
from scoring.standings.tally import GAME_FIELDS, Tally
from scoring.standings.tournament import Stage


def entrants_by_member(tournament: Competition, *, fillers: bool = False) -> dict[int, Entrant]:
    """In the order of their numbers, each with the `member` that they now are.

    Of two entrants who have been merged, the one who got further stands.
    """
    stored = tournament.entrants.select_related("member__merged_into")
    found: dict[int, Entrant] = {}
    for entrant in stored.order_by("is_filler", "-cuts_passed", "is_withdrawn", "pk"):
        if fillers or not entrant.is_filler:
            entrant.member = entrant.member.current
            found.setdefault(entrant.member.pk, entrant)
    return dict(sorted(found.items(), key=lambda i: (i[1].number is None, i[1].number, i[1].pk)))


def stages_of(tournament: Competition, entrants: dict[int, Entrant]) -> list[Stage]:
    return [
        Stage(
            cut.after,
            cut.carry,
            frozenset(who for who, entrant in entrants.items() if entrant.cuts_passed >= passed),
            cut.others_play_on,
        )
        for passed, cut in enumerate(tournament.cuts.all(), start=1)
    ]


def own_tables(tournament: Competition) -> QuerySet[TableAssignment]:
    """Those that have had a game, which may be void."""
    return TableAssignment.objects.filter(round__tournament=tournament, game__isnull=False)


def own_games(tournament: Competition) -> RevisionQuerySet:
    """Every revision of them."""
    return Revision.objects.filter(game__in=own_tables(tournament).values("game"))


def round_of_games(tournament: Competition) -> dict[int, int]:
    return dict(own_tables(tournament).values_list("game", "round__number"))


def own_penalties(tournament: Competition) -> QuerySet[Adjustment]:
    return Adjustment.everything.filter(competition=tournament, voided=None).order_by("round", "pk")


def own_results(tournament: Competition) -> Iterator[CountedResult]:
    """Round by round, whenever each was entered."""
    rounds = round_of_games(tournament)
    results = Result.everything.filter(game__in=own_tables(tournament).values("game"))
    rows = results.values_list("game", "day", "member", "points", *GAME_FIELDS)
    seats = [row for row in rows.order_by("game", "seat") if row[0] in rounds]
    for game, day, who, points, *tally in sorted(seats, key=lambda row: rounds[row[0]]):
        yield CountedResult(day, who, Tally(*tally), points, game, round=rounds[game])
    penalties = own_penalties(tournament)
    for day, who, number, *score in penalties.values_list(
        "day", current_member(), "round", "total", "marks"
    ):
        yield CountedResult(day, who, Tally(0, *score), round=number)


def round_spans(tournament: Competition) -> list[MatchDaySpan]:
    """The rounds that have been drawn, which stand for a season's match days."""
    rounds = tournament.own_rounds.order_by("number").values_list("number", "day")
    return [MatchDaySpan(number, day, day) for number, day in rounds]
