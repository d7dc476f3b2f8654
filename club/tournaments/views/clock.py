"""The organiser's controls for a round's clock."""

import re
import unicodedata
from datetime import timedelta
from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_noop

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow
from club.members.cache import cache_version
from club.members.form_guards import once
from club.members.stale import check_unchanged
from club.seasons.models import Round
from club.tournaments.entry.actions import REDRAWN
from club.tournaments.hall.clock import Countdown, now, with_time
from club.tournaments.hall.seating import round_in_hall, seated_rounds
from club.tournaments.services import clock
from club.tournaments.views.lookup import tournament_or_404
from scoring import Refusal

_BUTTONS = {"start": clock.start, "pause": clock.pause, "reset": clock.reset}
_NUDGES = {"more": timedelta(minutes=1), "less": timedelta(minutes=-1)}


@allow(Role.STAFF)
@once
def controls(request: ClubRequest, pk: int) -> HttpResponse:
    # With `seen_change`, so that buttons which would be refused as out of date are drawn again.
    stamp = f"{request.seen_change}.{cache_version(request.club)}"
    tournament = tournament_or_404(request, pk)
    if request.GET.get("stamp") == stamp:
        return with_time(HttpResponse(status=HTTPStatus.NO_CONTENT))
    rounds = seated_rounds(tournament)
    if request.method == "POST":
        posted = parse_id(request.POST.get("round"))
        with refusal_as_message(request):
            _act(request, next((each for each in rounds if each.number == posted), None))
        return redirect(reverse("tournaments:clock", args=[pk]))
    asked = parse_id(request.GET.get("round"))
    drawn = next((each for each in rounds if each.number == asked), None) or round_in_hall(rounds)
    context = {
        "tournament": tournament,
        "rounds": [each for each in rounds if each.open_tables or each == drawn],
        "round": drawn,
        "countdown": drawn and Countdown.of(tournament, drawn),
        "stamp": stamp,
        "now": now(),
    }
    page = "clock_controls" if "stamp" in request.GET else "clock"
    return with_time(render(request, f"tournaments/hall/{page}.html", context))


def _act(request: ClubRequest, drawn: Round | None) -> None:
    if drawn is None:
        raise Refusal("stale", REDRAWN)
    action, by = request.POST.get("do", ""), request.account
    about = {"season": drawn.tournament_id, "round": drawn.number}
    if action == "extra":
        number = parse_id(request.POST.get("table"))
        table = next((each for each in drawn.tables.all() if each.number == number), None)
        if table is None:
            raise Refusal("stale", REDRAWN)
        check_unchanged(request, "tournament.extra_time", table=number, **about)
        minutes = _duration(request.POST.get("minutes", ""), with_seconds=False)
        clock.set_extra_time(table, minutes // timedelta(minutes=1), by)
        return
    check_unchanged(request, "tournament.clock", **about)
    if action in _BUTTONS:
        _BUTTONS[action](drawn, by)
    elif action in _NUDGES:
        clock.set_time_left(drawn, max(clock.time_left(drawn) + _NUDGES[action], timedelta()), by)
    elif action == "set":
        clock.set_time_left(drawn, _duration(request.POST.get("left", "")), by)


def _duration(text: str, *, with_seconds: bool = True) -> timedelta:
    """Reads 45 or 45:30. A phone's number pad has no colon, so 45.30 is the same."""
    typed = re.fullmatch(
        r"([0-9]{1,4})(?:[:.]([0-5][0-9]))?", unicodedata.normalize("NFKC", text).strip()
    )
    if not typed or (typed[2] and not with_seconds):
        sentence = gettext_noop("“%(text)s” is not a number of minutes.")
        raise Refusal("bad_input", sentence, text=text[:20])
    return timedelta(minutes=int(typed[1]), seconds=int(typed[2] or 0))
