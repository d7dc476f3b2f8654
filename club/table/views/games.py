"""The games in play, and the code that lets another phone keep a game's score too."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.urls import reverse

from club.ledger.models import EntryLink
from club.table import phones, services
from club.table.access import TableRequest
from club.table.models import Scorecard
from club.table.wording import hand_name

MOST_SET_ASIDE = 30


def games(table_request: TableRequest) -> HttpResponse:
    cards = Scorecard.objects.select_related("rule_version", "submission__decision")
    live = list(
        cards.filter(status__in=services.open_stages(table_request.staff)).order_by("table", "pk")
    )
    unrecorded = Q(status=Scorecard.Status.ABANDONED) | (
        Q(submission__isnull=False) & ~Q(submission__decision__code="submission.approved")
    )
    recent = (cards & services.recent()).filter(unrecorded).exclude(hands=[])
    aside = list(recent.order_by("-played_at")[:MOST_SET_ASIDE])
    names = table_request.names([player for card in live + aside for player in card.players])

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

    return table_request.render(
        "table/games.html", live=[*map(row, live)], aside=[*map(row, aside)]
    )


def code(table_request: TableRequest, key: str) -> HttpResponse:
    card = table_request.card_to_change(key)
    if card.phones is None and not table_request.request.is_staff:
        return table_request.go_to_game(key)  # The code is not for whoever looks first.
    link = EntryLink.objects.first()
    path = link and reverse("table:linked_join", args=[link.token, key, phones.code_of(card)])
    return table_request.render("table/code.html", card=card, path=path)


def join(table_request: TableRequest, key: str, code: str) -> HttpResponse:
    card = table_request.card(key)
    if phones.is_code(card, code):
        phones.admit(card, table_request.phone)
    return table_request.go_to_game(key)
