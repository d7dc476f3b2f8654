"""Entering a hand, or correcting one. Its payment is always shown before it is saved."""

from django.http import HttpResponse

from club.base.text import say
from club.table import keeping
from club.table.draft import Draft
from club.table.visit import Visit
from scoring import Refusal


def hand(visit: Visit, key: str, number: int | None = None) -> HttpResponse:
    request, card, back = visit.request, visit.card(key), visit.url("game", key)
    draft = Draft(visit, card, number)
    if "watch" in request.GET and draft.is_current:
        return HttpResponse(status=204)
    if not draft.is_current:
        return visit.go(back if draft.is_saved else visit.url("game", key, late=1))
    is_confirmed = request.POST.get("confirm") == draft.fingerprint
    if is_confirmed and draft.edit and draft.result:
        try:
            keeping.apply(card, draft.turn, draft.edit, visit.staff, may_lose=draft.result.lost)
        except Refusal as refusal:
            if refusal.code == "stale":  # Another request won the lock a moment ago.
                return hand(visit, key, number)
            draft.problem = say(refusal)
        else:
            return visit.go(back)
    template = "table/hand_form.html" if request.htmx else "table/hand.html"
    context = {"draft": draft, "form": draft.form, "screen": draft.screen, "card": card}
    return visit.render(template, play=card.rules.play, **context, **draft.shown())
