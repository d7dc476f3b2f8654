"""The entry screen, and the same form for correcting a game."""

from datetime import date
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from club.base.dates import parse_day
from club.base.errors import parsed_or_404
from club.base.figures import show_result
from club.base.preferences import is_own_path
from club.ledger.entry.actions import CorrectionActions, EntryActions
from club.ledger.entry.initial import correction_initial, table_starts
from club.ledger.entry.lineup import Lineup
from club.ledger.entry.page_data import page_data
from club.ledger.models import EntryLink, Revision, RuleVersion, Submission
from club.ledger.selectors import Scope, tallies_by_member
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import own_guards


@allow(Role.STAFF)
@own_guards
def enter(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        return EntryActions(request).respond()
    asked = request.GET.get("day")
    day = parsed_or_404(parse_day, asked) if asked else request.club.today()
    house = page_data(request, day, table_starts(request, day).values())
    if request.htmx:
        return JsonResponse(house | {"tonight": totals_on(day)})
    lineup = Lineup.parse(request.GET.get("lineup", ""))
    if drawn := lineup and lineup.as_form_data(request):
        house["drawn"] = drawn.model_dump()
    return render(request, "ledger/enter.html", {"house": house, "day": day} | approval_context())


def totals_on(day: date) -> dict[int, dict[int, str]]:
    """Each player's total for the day, in words, by the size of the game and the member."""
    used = Revision.objects.counted().filter(day=day).values("rule_version")
    rules = [version.rules for version in RuleVersion.objects.filter(pk__in=used)]
    totals: dict[int, dict[int, str]] = {}
    for players in {each.players for each in rules}:
        tallies = tallies_by_member(Scope(players, day, day))
        shows_marks = any(each.marks_apart for each in rules if each.players == players)
        totals[players] = {
            member: _("so far %(total)s")
            % {"total": show_result(tally.total, tally.marks, with_marks=shows_marks)}
            for member, tally in tallies.items()
        }
    return totals


def approval_context() -> dict[str, Any]:
    """Returns the context for the notice about games that wait for approval."""
    waiting = Submission.objects.filter(decision=None).count()
    return {"waiting": waiting, "has_entry_link": EntryLink.objects.exists()}


@allow(Role.STAFF)
@own_guards
def correct(request: ClubRequest, pk: int) -> HttpResponse:
    current = get_object_or_404(Revision.objects.current(), game_id=pk)
    if request.method == "POST":
        return CorrectionActions(request, current).respond()
    if current.void:
        return redirect("ledger:game", pk)
    tables = table_starts(request, current.day).values()
    house = page_data(request, current.day, tables, correction_initial(request, current), current)
    if is_own_path(back := request.GET.get("next", "")):
        house["back"] = back
    return render(request, "ledger/correct.html", {"house": house, "kept": current})
