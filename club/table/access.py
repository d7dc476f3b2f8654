"""Access to the table's pages: signed in as staff, or through the players' entry link."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from club.base.errors import error_page
from club.ledger.views.submission import requires_entry_link
from club.members.access import ClubRequest, Role, allow
from club.members.models import Account
from club.members.names import as_seen
from club.members.roster import members_by_id
from club.table import phones
from club.table.models import Scorecard

View = Callable[..., HttpResponse]


class _OnlyWatching(Exception):
    pass


@dataclass(frozen=True)
class TableRequest:
    request: ClubRequest
    token: str = ""  # of the entry link
    phone: str = ""  # as `Scorecard.phones` knows it

    @property
    def staff(self) -> Account | None:
        """The staff account. None through the entry link, whose games always need approval."""
        return None if self.token else self.request.account

    def url(self, name: str, *args: object, **query: Any) -> str:
        if self.token:
            return reverse(f"table:linked_{name}", args=[self.token, *args], query=query)
        return reverse(f"table:{name}", args=args, query=query)

    def card(self, key: str) -> Scorecard:
        cards = Scorecard.objects.select_related("rule_version__rule_set", "submission__decision")
        return get_object_or_404(cards, key=key)

    def may_change(self, card: Scorecard) -> bool:
        return self.request.is_staff or card.phones is None or self.phone in card.phones

    def card_to_change(self, key: str) -> Scorecard:
        """Returns the card if this phone may change it. Others are redirected to the game."""
        card = self.card(key)
        if card.phones is None and self.request.method == "POST" and not self.request.is_staff:
            phones.claim(card, self.phone)
        if not self.may_change(card):
            raise _OnlyWatching
        return card

    def names(self, players: Sequence[int]) -> dict[int, str]:
        members = members_by_id(players)
        return {pk: as_seen(self.request, member).label for pk, member in members.items()}

    def render(self, template: str, **context: Any) -> HttpResponse:
        return render(
            self.request, template, {"table_request": self, "token": self.token, **context}
        )

    def go_to_game(self, key: str, **query: Any) -> HttpResponse:
        return self.go(self.url("game", key, **query))

    def go(self, address: str) -> HttpResponse:
        return HttpResponseClientRedirect(address) if self.request.htmx else redirect(address)


def for_staff(view: View) -> View:
    @allow(Role.STAFF)
    def opened(request: ClubRequest, **arguments: Any) -> HttpResponse:
        return _open(view, request, "", arguments)

    return opened


def for_players(view: View) -> View:
    @requires_entry_link
    def opened(request: ClubRequest, token: str, **arguments: Any) -> HttpResponse:
        return _open(view, request, token, arguments)

    return opened


def _open(view: View, request: ClubRequest, token: str, arguments: dict[str, Any]) -> HttpResponse:
    if not request.club.keeps_hands:
        advice = _("The owner can switch it on in the settings. No game has been lost.")
        return error_page(request, 404, _("Scoring hand by hand is switched off"), advice)
    secret = phones.secret_of(request)
    table_request = TableRequest(request, token, phones.phone_id(secret))
    try:
        response = view(table_request, **arguments)
    except _OnlyWatching:
        response = table_request.go_to_game(arguments["key"])
    phones.set_cookie(secret, request, response)
    return response
