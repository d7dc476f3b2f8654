"""The two ways to these pages: signed in as staff, or through the players' entry link."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from club.base.errors import error_page
from club.ledger.views.submitting import through_the_link
from club.members.access import ClubRequest, Role, allow
from club.members.models import Account
from club.members.names import as_seen
from club.members.once import own_guards
from club.members.roster import members_by_id
from club.table import keeping
from club.table.models import Scorecard

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    request: ClubRequest
    token: str = ""  # of the entry link

    @property
    def staff(self) -> Account | None:
        """Nobody, through the link: what comes that way needs approval, whoever holds the phone."""
        return None if self.token else self.request.account

    def url(self, name: str, *args: object, **query: Any) -> str:
        if self.token:
            return reverse(f"table:linked_{name}", args=[self.token, *args], query=query)
        return reverse(f"table:{name}", args=args, query=query)

    def card(self, key: str) -> Scorecard:
        cards = Scorecard.objects.select_related("rule_version__rule_set", "submission__decision")
        return get_object_or_404(cards, key=key)

    def start(self, seats: keeping.Seats) -> Scorecard:
        return keeping.start(seats, self.staff)

    def names(self, players: Sequence[int]) -> dict[int, str]:
        members = members_by_id(players)
        return {pk: as_seen(self.request, member).label for pk, member in members.items()}

    def render(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, {"visit": self, "token": self.token, **context})

    def go(self, address: str) -> HttpResponse:
        return HttpResponseClientRedirect(address) if self.request.htmx else redirect(address)


def for_staff(view: View) -> View:
    @allow(Role.STAFF)
    @own_guards
    def opened(request: ClubRequest, **arguments: Any) -> HttpResponse:
        return _if_switched_on(view, Visit(request), arguments)

    return opened


def for_players(view: View) -> View:
    @through_the_link
    @own_guards
    def opened(request: ClubRequest, token: str, **arguments: Any) -> HttpResponse:
        return _if_switched_on(view, Visit(request, token), arguments)

    return opened


def _if_switched_on(view: View, visit: Visit, arguments: dict[str, Any]) -> HttpResponse:
    if visit.request.club.keeps_hands:
        return view(visit, **arguments)
    advice = _("The owner can switch it on in the settings. No game has been lost.")
    return error_page(visit.request, 404, _("Scoring hand by hand is switched off"), advice)
