"""A day's draw, and the pages on which staff make and change it."""

from datetime import date
from functools import partial
from typing import Any

from django.db.models import Q
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from club.base.dates import parse_day
from club.base.edit_form import SEEN
from club.base.errors import parsed_or_404
from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.base.text import error_message
from club.league.viewer_cookie import who_is_looking
from club.ledger.models import MAX_TABLE, Result
from club.members import roster
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.form_guards import once, once_without_write_lock
from club.members.models import Member
from club.members.names import as_seen
from club.seasons.draws import check_version
from club.seasons.models import Competition, Round, TableAssignment
from club.seasons.selectors import entrants_of, teams_on
from club.seating import services
from club.seating.forms import DrawForm, OutcomeForm, PresenceForm, RedrawForm
from club.seating.selectors import Schedule, schedule_on, schedules_on
from club.seating.templatetags.seating import awaited_tables
from scoring import Refusal


@allow(Role.VIEWER)
@require_safe
def show(request: ClubRequest) -> HttpResponse:
    """Shows the draw of `?day=`, or today's."""
    require_switch(request.club.has_seating)
    today = request.club.today()
    day = parsed_or_404(parse_day, request.GET.get("day") or str(today))
    schedules = [each for each in schedules_on(day, partial(as_seen, request)) if each.rounds]
    context = {
        "day": day,
        "today": today,
        "schedules": schedules,
        "next_group": max((each.latest.group for each in schedules), default=0) + 1,
        "me": who_is_looking(request),
    }
    return render(request, "seating/show.html", context)


@allow(Role.STAFF)
@once_without_write_lock
def draw(request: ClubRequest, day: str) -> HttpResponse:
    return _form_page(request, _schedule(request, day), DrawForm, "seating/draw.html")


@allow(Role.STAFF)
@once_without_write_lock
def change(request: ClubRequest, day: str) -> HttpResponse:
    schedule = _schedule(request, day)
    if not schedule.rounds:
        return redirect(reverse("seating:draw", args=[day], query={"group": schedule.latest.group}))
    return _form_page(request, schedule, RedrawForm, "seating/change.html")


@allow(Role.STAFF)
@once
@require_POST
def take_back(request: ClubRequest, day: str) -> HttpResponse:
    schedule = _schedule(request, day)
    with refusal_as_message(request):
        check_version(schedule.version, parse_id(request.POST.get("version")) or 0)
        if first := parse_id(request.POST.get("first"), len(schedule.rounds) + 1):
            services.take_back(schedule, first, request.account)
    return redirect(_address(schedule.latest))


@allow(Role.STAFF)
@once
def outcome(request: ClubRequest, pk: int) -> HttpResponse:
    """Drops a drawn table, or corrects the link to its game."""
    require_switch(request.club.has_seating)
    table = get_object_or_404(TableAssignment.objects.drawn().with_state(), pk=pk)
    table.members = list(map(roster.members_by_id(table.players).__getitem__, table.players))
    form, back = OutcomeForm(table, request.POST or None), _address(table.round, table.round.number)
    if form.is_valid():
        form.save(request.account)
        return redirect(back)
    return render(request, "seating/outcome.html", {"form": form, "table": table, "back": back})


@allow(Role.STAFF)
@require_safe
def awaited(request: ClubRequest) -> HttpResponse:
    """The drawn tables above the entry form, for the day that the form is set to."""
    require_switch(request.club.has_seating)
    context = awaited_tables(request, parsed_or_404(parse_day, request.GET.get("day", "")))
    return JsonResponse({"html": render_to_string("seating/awaited.html", context)})


def _schedule(request: ClubRequest, day: str) -> Schedule:
    require_switch(request.club.has_seating)
    group = parse_id(request.GET.get("group"), MAX_TABLE) or 1
    return schedule_on(parsed_or_404(parse_day, day), group)


def _address(drawn: Round, number: int = 0) -> str:
    """Returns the URL of the day's draw, scrolled to round `number` of the same group."""
    fragment = (
        f"round-{drawn.group}-{number}" if number and (drawn.group, number) > (1, 1) else None
    )
    return reverse("seating:show", query={"day": drawn.day}, fragment=fragment)


def _form_page(
    request: ClubRequest, schedule: Schedule, kind: type[PresenceForm], template: str
) -> HttpResponse:
    """Handles a draw form. Adding a newcomer redirects with the form's values in the query."""
    data, name_problem = (request.POST or request.GET).copy(), ""
    form = kind(schedule, data if request.method == "POST" or "version" in data else None)
    if "add" in request.POST:
        name_problem = _add_newcomer(request, data)
        if not name_problem:
            chosen = {name: data.getlist(name) for name in (*form.fields, SEEN)}
            chosen["group"] = [str(schedule.latest.group)]
            return redirect(f"{request.path}?{urlencode(chosen, doseq=True)}")
    elif request.method == "POST" and "version" in data:
        with form.showing_refusal():
            check_version(schedule.version, parse_id(data.get("version")) or 0)
            if form.is_valid():
                return redirect(_address(schedule.latest, form.save(request.account)))
        form.data["version"] = str(schedule.version)  # type: ignore[index]  # They have been told.
    ticked = form.fields["players"].to_python(form["players"].value()) or []
    context = _checklist(schedule.latest.day, {member.pk for member in ticked}) | {
        "day": schedule.latest.day,
        "schedule": schedule,
        "form": form,
        "back": _address(schedule.latest),
        "new_name": request.POST.get("new_name", "") if name_problem else "",
        "name_problem": name_problem,
    }
    return render(request, template, context)


def _checklist(day: date, ticked: set[int]) -> dict[str, Any]:
    """Returns the context for the list of people, and for the buttons that tick many at once."""
    last_time = Round.objects.filter(day__lt=day, tournament=None).order_by("-day", "group").first()
    shortcuts = {
        _("Played on this day"): Result.everything.filter(day=day).values_list("member", flat=True),
        _("As last time"): last_time.present if last_time else [],
        **{
            s.name: [*(entrants_of(s) or ()), *teams_on(s, day)]
            for s in Competition.objects.running_on(day)
        },
    }
    offered = Member.objects.filter(Q(is_retired=False) | Q(pk__in=ticked), merged_into=None)
    members = roster.in_reading_order(offered)
    return {
        "people": sorted(members, key=lambda member: (member.pk not in ticked, member.is_guest)),
        "ticked": ticked,
        "groups": {
            label: " ".join(sorted({str(each.pk) for each in roster.members_by_id(ids).values()}))
            for label, ids in shortcuts.items()
            if ids
        },
    }


def _add_newcomer(request: ClubRequest, data: QueryDict) -> str:
    """Adds a member or guest and ticks them in `data`. Returns an error message, or ""."""
    name, is_guest = data.get("new_name", "").strip(), data["add"] == "guest"
    try:
        if is_guest and not name:
            newcomer = roster.add_nameless_guest(request.account)
        else:
            newcomer = roster.add_member(name, request.account, is_guest=is_guest)
    except Refusal as refusal:
        return error_message(refusal)
    data.appendlist("players", str(newcomer.pk))
    return ""
