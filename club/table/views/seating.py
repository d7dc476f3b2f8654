"""Who plays, where and under which rule: before a game, or to mend a mistake during it.

The page is the entry form's own seats, picker and tables, with no figures.
"""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.base.text import error_message
from club.ledger.entry.form_data import GameFormData
from club.ledger.entry.initial import TableStart, table_starts
from club.ledger.entry.page_data import page_data
from club.ledger.entry.players import FormPlayers
from club.members.roster import members_by_id
from club.table import reseating, services
from club.table.access import TableRequest
from club.table.models import Scorecard
from scoring import Refusal


def start(visit: TableRequest) -> HttpResponse:
    if visit.request.method == "POST":
        return _answer(visit, None)
    return visit.render("table/seats.html", house=_page_data(visit, None))


def reseat(visit: TableRequest, key: str) -> HttpResponse:
    card = visit.card_to_change(key)
    if card.stage != Scorecard.Status.PLAYING:
        return visit.go(visit.url("game", key))
    if visit.request.method == "POST":
        return _answer(visit, card)
    house = _page_data(visit, _slip_of(visit, card))
    house["seen"] = reseating.seats_stamp(card)
    house["rules"] = [rule for rule in house["rules"] if rule["players"] == len(card.players)]
    return visit.render("table/seats.html", house=house, card=card)


def _page_data(visit: TableRequest, slip: GameFormData | None) -> dict[str, Any]:
    """A table offers who sat there last: in the ledger, in play, or in a game that still waits."""
    today = visit.request.club.today()
    starts = table_starts(visit.request, today)
    for card in [*services.waiting(), *services.running()]:
        starts[card.table] = TableStart(_slip_of(visit, card), card.played_at)
    return page_data(visit.request, today, starts.values(), slip)


def _slip_of(visit: TableRequest, card: Scorecard) -> GameFormData:
    members = map(members_by_id(card.players).get, card.players)
    return GameFormData.blank(visit.request, card.rule_version.rule_set, members, card.table)


def _answer(visit: TableRequest, card: Scorecard | None) -> HttpResponse:
    seating, problem = FormPlayers(visit.request, GameFormData.posted(visit.request)), ""
    players = [member.pk for member in seating.members if member]
    seats = services.Seats(seating.slip.table or 1, seating.rule_set, players)
    if visit.request.POST.get("do") == "save":
        problem = seating.problem(list(range(len(seating.members))))
        try:
            if not problem:
                return visit.go(visit.url("game", _save(visit, card, seats).key))
        except Refusal as refusal:
            if card and refusal.code == "stale":
                return visit.go(visit.url("game", card.key, late=1))
            problem = error_message(refusal)
    change = None
    with suppress(Refusal):  # Whatever is wrong with the seats is said when they are saved.
        change = reseating.preview(card, seats, visit.request.club) if card else None
    occupant = services.running().filter(table=seats.table).first()
    context = {
        "visit": visit,
        "problem": problem,
        "change": change,
        "names": seating.names,
        "occupant": occupant if occupant != card else None,
    }
    verdict = render_to_string("table/seats_verdict.html", context, visit.request)
    effect = change.effect if change else ""
    return JsonResponse({"verdict": verdict, "effect": effect, "label": _save_label(card, change)})


def _save(visit: TableRequest, card: Scorecard | None, seats: services.Seats) -> Scorecard:
    if card is None:
        return visit.start(seats)
    seen, agreed = (visit.request.POST.get(name, "") for name in ("seen", "agreed"))
    return reseating.reseat(card, seats, visit.staff, seen=seen, agreed=agreed)


def _save_label(card: Scorecard | None, change: reseating.Reseating | None) -> str:
    if lost := change.after.lost if change else 0:
        label = ngettext("Save, and drop that hand", "Save, and drop the last %(lost)s hands", lost)
        return label % {"lost": lost}
    return _("Save the change") if card else _("Start the game")
