"""A day's draw, and the pages on which staff make and change it."""

import json
from datetime import date
from functools import partial

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from club.base.dates import parse_day
from club.base.errors import parsed_or_404
from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.league.viewer_cookie import who_is_looking
from club.ledger.models import MAX_TABLE, Result
from club.members import roster
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.form_guards import once, once_without_write_lock
from club.members.names import as_seen
from club.seasons.draws import check_version
from club.seasons.models import Competition, Round, TableAssignment
from club.seasons.selectors import entrants_of, teams_on
from club.seating import services
from club.seating.forms import DrawForm, OutcomeForm, PresenceForm, RedrawForm
from club.seating.selectors import Schedule, schedule_on, schedules_on
from club.seating.templatetags.seating import awaited_tables
from scoring.seating import MAX_PLAYERS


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
    form, back = (
        OutcomeForm(table, request.POST or None),
        _address(table.in_round, table.in_round.number),
    )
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
    data = request.POST.copy()
    form = kind(schedule, data if request.method == "POST" else None)
    if "version" in data:
        with form.showing_refusal():
            check_version(schedule.version, parse_id(data.get("version")) or 0)
            if form.is_valid():
                return redirect(_address(schedule.latest, form.save(request.account)))
        form.data["version"] = str(schedule.version)  # type: ignore[index]  # They have been told.
    context = {
        "day": schedule.latest.day,
        "schedule": schedule,
        "form": form,
        "groups": _groups(schedule.latest.day),
        "back": _address(schedule.latest),
    }
    return render(request, template, context)


def _groups(day: date) -> dict[str, str]:
    """The buttons that tick many at once: each label, with its people as JSON."""
    last_time = Round.objects.filter(day__lt=day, tournament=None).order_by("-day", "group").first()
    shortcuts = {
        _("Played on this day"): Result.everything.filter(day=day).values_list("member", flat=True),
        _("As last time"): last_time.present if last_time else [],
        **{
            s.name: [*(entrants_of(s) or ()), *teams_on(s, day)]
            for s in Competition.objects.running_on(day)
        },
    }
    groups = {}
    for label, ids in shortcuts.items():
        if 0 < len(distinct := set(ids)) <= MAX_PLAYERS:
            members = roster.in_reading_order(set(roster.members_by_id(distinct).values()))
            people = [{"member": each.pk, "name": each.label} for each in members]
            groups[label] = json.dumps(people, ensure_ascii=False)
    return groups
