"""The entry form as players get it through the entry link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from club.base.errors import error_page
from club.ledger.entry.initial import table_starts
from club.ledger.entry.page_data import page_data
from club.ledger.entry.submission_actions import SubmissionActions
from club.ledger.models import EntryLink
from club.ledger.views.picker import candidates
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import own_guards


def requires_entry_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Opens a view to anyone whose `token` is that of the entry link."""

    @allow(Role.ANYONE)
    @wraps(view)
    def opened(request: ClubRequest, token: str, **arguments: Any) -> HttpResponse:
        if token.isprintable() and EntryLink.objects.filter(token=token).exists():
            return view(request, token, **arguments)
        advice = _("Scan the current code, or give the points to the staff.")
        return error_page(request, 404, _("This entry link is no longer in use"), advice)

    return opened


@requires_entry_link
@own_guards
def submit(request: ClubRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        return SubmissionActions(request).respond()
    today = request.club.today()
    house = page_data(request, today, table_starts(request, today).values()) | {"is_players": True}
    if request.htmx:
        return JsonResponse(house)
    return render(request, "ledger/submit.html", {"house": house, "token": token})


@requires_entry_link
def pick(request: ClubRequest, token: str) -> HttpResponse:
    return candidates(request, can_add=False)
