"""Checking members' sums against the hands, and rebuilding them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from club.base.text import error_message
from club.league.models import Replay
from club.ledger.verify import Fault
from club.members.models import Account, Member
from club.table import totals
from club.table.models import HandTotal, Scorecard
from scoring import Refusal


def faults() -> Iterator[Fault]:
    seen, expected = totals.last_change_seen(), Counter[tuple[int, int, int]]()
    for card, revision in totals.with_games(Scorecard.objects.all()):
        share = card.counted  # It stands until the sums have caught up with the game.
        try:
            card.replayed()
            if revision is None or revision.change_id <= seen:
                share = totals.share_of(card, revision)
        except Refusal as refusal:
            sentence = _("The hands of table %(table)s on %(day)s can't be played: %(why)s")
            values = {
                "table": card.table,
                "day": card.played_at.date(),
                "why": error_message(refusal),
            }
            yield Fault(sentence % values, is_derived=False)
        if share != card.counted and revision:
            sentence = _("Game %(game)s: its hands are counted wrongly.")
            yield Fault(sentence % {"game": revision.game_id}, is_derived=True)
        expected.update(_cells(share))
    expected.subtract(_cells(HandTotal.objects.values_list("member", "players", *totals.COLUMNS)))
    wrong = {member for (member, _players, _column), gap in expected.items() if gap}
    for member in Member.objects.filter(pk__in=wrong).order_by("pk"):
        sentence = _("The rates of %(name)s don't follow from the hands.")
        yield Fault(sentence % {"name": member.label}, is_derived=True)


def rebuild(by: Account | None) -> None:
    HandTotal.objects.all().delete()
    Replay.objects.filter(**totals.REPLAY).delete()
    Scorecard.objects.update(counted=[])
    totals.catch_up()


def _cells(rows: Iterable[Sequence[int]]) -> dict[tuple[int, int, int], int]:
    return {
        (member, players, column): amount
        for member, players, *amounts in rows
        for column, amount in enumerate(amounts)
    }
