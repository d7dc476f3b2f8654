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


def start(table_request: TableRequest) -> HttpResponse:
    if table_request.request.method == "POST":
        return _answer(table_request, None)
    return table_request.render("table/seats.html", house=_page_data(table_request, None))


def reseat(table_request: TableRequest, key: str) -> HttpResponse:
    card = table_request.card_to_change(key)
    if card.stage != Scorecard.Status.PLAYING:
        return table_request.go_to_game(key)
    if table_request.request.method == "POST":
        return _answer(table_request, card)
    house = _page_data(table_request, _form_data_of(table_request, card))
    house["seen"] = reseating.seats_version(card)
    house["rules"] = [rule for rule in house["rules"] if rule["players"] == len(card.players)]
    return table_request.render("table/seats.html", house=house, card=card)


def _page_data(table_request: TableRequest, form_data: GameFormData | None) -> dict[str, Any]:
    """Returns the page's JSON. Each table has its last players: recorded, playing or waiting."""
    today = table_request.request.club.today()
    starts = table_starts(table_request.request, today)
    for card in [*services.waiting(), *services.running()]:
        starts[card.table] = TableStart(_form_data_of(table_request, card), card.played_at)
    return page_data(table_request.request, today, starts.values(), form_data)


def _form_data_of(table_request: TableRequest, card: Scorecard) -> GameFormData:
    members = map(members_by_id(card.players).get, card.players)
    return GameFormData.blank(
        table_request.request, card.rule_version.rule_set, members, card.table
    )


def _answer(table_request: TableRequest, card: Scorecard | None) -> HttpResponse:
    request, problem = table_request.request, ""
    form_players = FormPlayers(request, GameFormData.posted(request))
    players = [member.pk for member in form_players.members if member]
    seats = services.TableSetup(form_players.form_data.table or 1, form_players.rule_set, players)
    if request.POST.get("do") == "save":
        problem = form_players.problem(list(range(len(form_players.members))))
        try:
            if not problem:
                return table_request.go_to_game(_save(table_request, card, seats).key)
        except Refusal as refusal:
            if card and refusal.code == "stale":
                return table_request.go_to_game(card.key, late=1)
            problem = error_message(refusal)
    change = None
    with suppress(Refusal):  # Whatever is wrong with the seats is said when they are saved.
        change = reseating.preview(card, seats, request.club) if card else None
    occupant = services.running().filter(table=seats.table).first()
    context = {
        "table_request": table_request,
        "problem": problem,
        "change": change,
        "names": form_players.names,
        "occupant": occupant if occupant != card else None,
    }
    verdict = render_to_string("table/seats_verdict.html", context, request)
    effect = change.effect if change else ""
    return JsonResponse({"verdict": verdict, "effect": effect, "label": _save_label(card, change)})


def _save(
    table_request: TableRequest, card: Scorecard | None, seats: services.TableSetup
) -> Scorecard:
    if card is None:
        return services.start(seats, table_request.staff, table_request.phone)
    seen, agreed = (table_request.request.POST.get(name, "") for name in ("seen", "agreed"))
    return reseating.reseat(card, seats, table_request.staff, seen=seen, agreed=agreed)


def _save_label(card: Scorecard | None, change: reseating.Reseating | None) -> str:
    if lost := change.after.lost if change else 0:
        label = ngettext("Save, and drop that hand", "Save, and drop the last %(lost)s hands", lost)
        return label % {"lost": lost}
    return _("Save the change") if card else _("Start the game")
