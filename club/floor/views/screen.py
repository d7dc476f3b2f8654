"""The floor's screen. It holds the entry form too, so a result can be typed with no network."""

from datetime import date
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from club.base.database import read_snapshot
from club.base.dates import parse_day
from club.base.errors import parsed_or_404
from club.base.text import fingerprint
from club.floor.entry import FloorEntryActions
from club.floor.initial import awaited_form
from club.floor.selectors import SHORTEST_GAME, Floor
from club.ledger.entry.initial import table_starts
from club.ledger.entry.page_data import club_state, page_data
from club.ledger.rule_sets import default_rule_set
from club.ledger.views.enter import approval_context, totals_on
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.cache import cache_version
from club.members.form_guards import own_guards
from club.members.roster import search_members

_STAFF_OFFERED = 12


@allow(Role.STAFF)
@own_guards
def floor_page(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":  # Even once it is switched off: a phone may still hold a game.
        return FloorEntryActions(request).respond()
    require_switch(request.club.has_floor)
    default_rule_set()  # A new club's is made now, since a snapshot can't write.
    return _page(request)


@read_snapshot()
def _page(request: ClubRequest) -> HttpResponse:
    asked = request.GET.get("day")
    day: date = parsed_or_404(parse_day, asked) if asked else request.club.today()
    house = page_data(request, day, [])
    if request.htmx:
        return JsonResponse(house | {"tonight": totals_on(day)})
    version, floor = cache_version(request.club), Floor(request.club)
    context = _context(request, floor) | {"house": house, "stamps": _stamps(floor, version)}
    return render(request, "floor/floor.html", context | approval_context())


@allow(Role.STAFF)
@require_safe
@read_snapshot()  # A table's edition must be that of the game and the seats that it shows.
def news(request: ClubRequest) -> HttpResponse:
    """Gives the floor afresh, unless it is still as the device has it."""
    require_switch(request.club.has_floor)
    version, floor = cache_version(request.club), Floor(request.club)
    stamps = _stamps(floor, version)
    if stamps["stamp"] == request.GET.get("stamp"):
        return JsonResponse(stamps)
    html = render_to_string("floor/live.html", _context(request, floor), request)
    return JsonResponse(club_state(request.club) | stamps | {"html": html})


def _stamps(floor: Floor, version: str) -> dict[str, str]:
    """`stamp` changes with whatever is shown, and `setup` with what only a reload can change."""
    people = [(each.pk, each.since, each.wants_id) for each in floor.by_member.values()]
    tables = [(each.stored.edition, each.game) for each in floor.tables.values()]
    shown = (version, people, tables, [each.pk for each in floor.awaited])
    rules = [(each.pk, each.name) for each in floor.usable_rules]
    setup = (floor.club.epoch, list(floor.tables), rules)
    return {"stamp": fingerprint(shown), "setup": fingerprint(setup)}


def _context(request: ClubRequest, floor: Floor) -> dict[str, Any]:
    starts = table_starts(request, floor.day)
    staff = search_members().filter(is_staff=True, is_retired=False).exclude(pk__in=floor.present)
    return {
        "floor": floor,
        "tables": [(each, starts[number].form_data) for number, each in floor.tables.items()],
        "awaited": [(each, awaited_form(request, floor, each)) for each in floor.awaited],
        "staff": staff[:_STAFF_OFFERED],
        "shortest_game": int(SHORTEST_GAME.total_seconds()),
    }
