"""What the ledger asks about games at the table, through `club.base.hooks`."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext

from club.ledger.models import Submission
from club.ledger.services import GameEntry
from club.ledger.unfinished import Unfinished
from club.members.models import Club
from club.table.models import Scorecard


def unfinished(first: date, last: date, club: Club) -> Iterator[Unfinished]:
    if not club.keeps_hands:
        return
    in_hand = (Scorecard.Status.PLAYING, Scorecard.Status.CORRECTING)
    for card in Scorecard.objects.filter(status__in=in_hand).order_by("table"):
        day = card.revision.day if card.revision else club.day_and_time(card.played_at)[0]
        if first <= day <= last:
            sentence = gettext("The game at table %(table)s has not been confirmed yet.")
            href = reverse("table:game", args=[card.key])
            yield Unfinished(f"table-{card.pk}", sentence % {"table": card.table}, href)


def as_played(submission: Submission, entry: GameEntry) -> GameEntry:
    """Gives a submitted game its card's key, and the rule version that it was played under."""
    card = Scorecard.objects.filter(submission=submission).select_related("rule_version").first()
    return replace(entry, key=card.key, rules=card.rule_version) if card else entry
