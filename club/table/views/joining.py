"""The code on a game's screen, which lets another phone keep its score too."""

from django.http import HttpResponse
from django.urls import reverse

from club.ledger.models import EntryLink
from club.table import phones
from club.table.visit import Visit


def code(visit: Visit, key: str) -> HttpResponse:
    card = visit.card_to_change(key)
    if card.phones is None and not visit.request.is_staff:
        return visit.go(visit.url("game", key))  # The code is not for whoever looks first.
    link = EntryLink.objects.first()
    path = link and reverse("table:linked_join", args=[link.token, key, phones.code_of(card)])
    return visit.render("table/code.html", card=card, path=path)


def join(visit: Visit, key: str, code: str) -> HttpResponse:
    card = visit.card(key)
    if phones.is_code(card, code):
        phones.admit(card, visit.phone)
    return visit.go(visit.url("game", key))
