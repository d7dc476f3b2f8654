"""Entering a hand, or correcting one. The form is drawn once, and then only its payment."""

from django.http import HttpResponse

from club.base.text import say
from club.table import keeping
from club.table.draft import Draft
from club.table.visit import Visit
from scoring import Refusal


def hand(visit: Visit, key: str, number: int | None = None) -> HttpResponse:
    request, card, back = visit.request, visit.card_to_change(key), visit.url("game", key)
    draft = Draft(visit, card, number)
    if not draft.is_current:
        if request.method != "POST" or not draft.edit:  # Such as Back, to a hand that was saved.
            return visit.go(visit.url("game", key, moved=1))
        return visit.go(back if draft.is_saved else visit.url("game", key, late=1))
    if draft.is_confirmed and draft.edit and draft.result:
        try:
            keeping.apply(card, draft.turn, draft.edit, visit.staff, may_lose=draft.result.lost)
        except Refusal as refusal:
            if refusal.code == "stale":  # Another request won the lock a moment ago.
                return hand(visit, key, number)
            draft.problem = say(refusal)
        else:
            return visit.go(back)
    template = "table/hand/answer.html" if request.htmx else "table/hand.html"
    context = {"draft": draft, "form": draft.form, "screen": draft.screen, "card": card}
    return visit.render(template, play=card.rules.play, **context, **draft.shown())
