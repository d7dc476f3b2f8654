"""A day's draw, and the pages on which staff make and change it."""

from functools import partial

from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from club.base.dates import parse_day
from club.base.edit_form import SEEN
from club.base.errors import parsed_or_404
from club.base.forms import refusal_as_message
from club.base.text import say
from club.league.me import who_is_looking
from club.ledger.entry.slip import whole
from club.members import roster
from club.members.access import ClubRequest, Role, allow
from club.members.models import Member
from club.members.names import as_seen
from club.members.once import once, once_without_write_lock
from club.seasons.views.finding import check_league
from club.seating import drawing, review
from club.seating.checklist import checklist
from club.seating.forms import ChangeForm, DrawForm, PresenceForm
from club.seating.schedule import Schedule, schedule_on
from club.seating.templatetags.seating import awaited_tables
from scoring import Refusal


@allow(Role.VIEWER)
@require_safe
def show(request: ClubRequest) -> HttpResponse:
    """Today's, or that of the day in the address."""
    check_league(request)
    today = request.club.today()
    day = parsed_or_404(parse_day, request.GET.get("day") or str(today))
    schedule = schedule_on(day, partial(as_seen, request))
    context = {
        "day": day,
        "today": today,
        "schedule": schedule,
        "me": who_is_looking(request),
        "by_player": review.by_player(schedule),
    }
    if request.is_staff:
        context |= {
            "remarks": list(review.remarks(schedule)),
            "gone": review.gone_but_seated(schedule),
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
        return redirect("seating:draw", schedule.evening.day)
    return _form_page(request, schedule, ChangeForm, "seating/change.html")


@allow(Role.STAFF)
@once
@require_POST
def take_back(request: ClubRequest, day: str) -> HttpResponse:
    schedule = _schedule(request, day)
    with refusal_as_message(request):
        drawing.check_unchanged(schedule, whole(request.POST.get("version")) or 0)
        if first := whole(request.POST.get("first"), len(schedule.rounds) + 1):
            drawing.take_back(schedule, first, request.account)
    return redirect(_address(schedule))


@allow(Role.STAFF)
@require_safe
def awaited(request: ClubRequest) -> HttpResponse:
    """The drawn tables above the entry form, for the day that the form is set to."""
    check_league(request)
    context = awaited_tables(request, parsed_or_404(parse_day, request.GET.get("day", "")))
    return JsonResponse({"html": render_to_string("seating/awaited.html", context)})


def _schedule(request: ClubRequest, day: str) -> Schedule:
    check_league(request)
    return schedule_on(parsed_or_404(parse_day, day))


def _address(schedule: Schedule, round_number: int = 0) -> str:
    fragment = f"round-{round_number}" if round_number > 1 else None
    return reverse("seating:show", query={"day": schedule.evening.day}, fragment=fragment)


def _form_page(
    request: ClubRequest, schedule: Schedule, kind: type[PresenceForm], template: str
) -> HttpResponse:
    """After a newcomer is added, the address holds the form as it was filled in."""
    data, name_problem = (request.POST or request.GET).copy(), ""
    form = kind(schedule, data if request.method == "POST" or "version" in data else None)
    if "add" in request.POST:
        name_problem = _add_newcomer(request, data)
        if not name_problem:
            chosen = {name: data.getlist(name) for name in (*form.fields, SEEN)}
            return redirect(f"{request.path}?{urlencode(chosen, doseq=True)}")
    elif request.method == "POST" and "version" in data:
        with form.showing_refusal():
            drawing.check_unchanged(schedule, whole(data.get("version")) or 0)
            if form.is_valid():
                return redirect(_address(schedule, form.save(request.account)))
        form.data["version"] = str(schedule.version)  # type: ignore[index]  # They have been told.
    ticked = form.fields["players"].to_python(form["players"].value()) or []
    context = checklist(schedule.evening.day, {member.pk for member in ticked}) | {
        "day": schedule.evening.day,
        "schedule": schedule,
        "form": form,
        "back": _address(schedule),
        "new_name": request.POST.get("new_name", "") if name_problem else "",
        "name_problem": name_problem,
    }
    return render(request, template, context)


def _add_newcomer(request: ClubRequest, data: QueryDict) -> str:
    """Ticks them. Returns what is wrong, if anything."""
    try:
        newcomer = _newcomer(request, data.get("new_name", "").strip(), data["add"] == "guest")
    except Refusal as refusal:
        return say(refusal)
    data.appendlist("players", str(newcomer.pk))
    return ""


def _newcomer(request: ClubRequest, name: str, is_guest: bool) -> Member:
    if is_guest and not name:
        return roster.add_nameless_guest(request.account)
    return roster.add_member(name, request.account, is_guest=is_guest)
