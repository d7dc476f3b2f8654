"""The yakuman of a table's players."""

from collections.abc import Sequence

from django.db.models import Q

from club.league.period_standings import Celebrated, yakuman_among
from club.league.standings import NamedStandingsRow, lines_of
from club.ledger.models import PastHonour
from club.ledger.selectors import Scope


def yakuman_in(scope: Scope, lines: Sequence[NamedStandingsRow]) -> list[Celebrated]:
    """Those of the games, oldest first, and those that were entered as past ones."""
    seats = scope.rule_sets & Q(day__range=(scope.first, scope.last), stays_out=False)
    found = yakuman_among(seats, lines)
    found.reverse()
    if scope.rule_set:  # A past yakuman has no rule.
        return found
    past = PastHonour.objects.standing().filter(
        kind=PastHonour.Kind.YAKUMAN,
        players=scope.players,
        first__gte=scope.first,
        last__lte=scope.last,
    )
    names = {who: x.name for who, x in lines_of(lines, (x.member.current_id for x in past)).items()}
    return found + [
        Celebrated(
            each.last if each.first == each.last else None, names[each.member.current_id], each.name
        )
        for each in past
        if each.member.current_id in names
    ]
