"""The games in play, for joining one from any phone."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse

from club.table import keeping
from club.table.models import Scorecard
from club.table.visit import Visit
from club.table.wording import hand_name

MOST_SET_ASIDE = 30


def games(visit: Visit) -> HttpResponse:
    cards = Scorecard.objects.select_related("rule_version", "submission__decision")
    live = list(cards.filter(status__in=keeping.open_stages(visit.staff)).order_by("table", "pk"))
    unrecorded = Q(status=Scorecard.Status.ABANDONED) | (
        Q(submission__isnull=False) & ~Q(submission__decision__code="submission.approved")
    )
    recent = (cards & keeping.recent()).filter(unrecorded).exclude(hands=[])
    aside = list(recent.order_by("-played_at")[:MOST_SET_ASIDE])
    names = visit.names([player for card in live + aside for player in card.players])

    def row(card: Scorecard) -> dict[str, Any]:
        state = card.replayed().state
        own = [names[pk] for pk in card.players]
        seats = zip(own, state.points, strict=True)
        return {
            "card": card,
            "round": "" if state.finished else hand_name(state),
            "seats": seats,
            "names": own,
        }

    return visit.render("table/games.html", live=[*map(row, live)], aside=[*map(row, aside)])
