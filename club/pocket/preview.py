"""The preview of a shared evening. It really takes the evening in, and then rolls that back."""

from collections import Counter
from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from club.base.bulk import last_id
from club.base.text import error_message
from club.members import roster
from club.members.access import ClubRequest
from club.members.changes import write_transaction
from club.members.models import Member
from club.pocket import keys
from club.pocket.lines import WRITES, Line
from club.pocket.message import holds_evening, read_evenings
from club.pocket.people import NEW
from club.pocket.services import Answers, Intake, take_evenings
from scoring import Refusal

_WHO = "pocket-who-"


def preview_if_evening(request: ClubRequest, data: bytes) -> HttpResponse | None:
    """For the import page. The fragment has its own fields and button, for any form around it."""
    return preview(request, data) if holds_evening(data) else None


def preview(request: ClubRequest, data: bytes) -> HttpResponse:
    """Keeps the games if Accept was tapped on a preview that showed just this."""
    posted = request.POST
    people = {name.removeprefix(_WHO): str(posted[name]) for name in posted if _WHO in name}
    answers = Answers(posted.getlist("pocket-tick"), people)
    try:
        evenings = read_evenings(data)
        with write_transaction():
            newest = last_id(Member)
            intakes = take_evenings(evenings, answers, request.account)
            lines = [line for each in intakes for line in each.lines]
            seen = _digest(lines)
            if posted.get("pocket-accept") != seen:
                context = _context(intakes, lines, newest) | {"answers": answers, "seen": seen}
                page = render(request, "pocket/preview.html", context)
                transaction.set_rollback(True)
                return page
    except Refusal as refusal:
        return render(request, "pocket/preview.html", {"error": error_message(refusal)})
    _tell(request, lines)
    address = reverse("ledger:day_by_person", args=[evenings[-1].day])
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


def _digest(lines: Sequence[Line]) -> str:
    shown = [
        (line.sent.id, line.outcome, [(s.member.label, s.result, s.marks) for s, _o in line.rows])
        for line in lines
    ]
    return keys.digest(shown, 16)


def _context(intakes: Sequence[Intake], lines: Sequence[Line], newest: int) -> dict[str, object]:
    """Members with an id above `newest` are the guests whom this preview has added."""
    ids = (each.people.ids.get(key, 0) for each in intakes for key in each.people.strangers)
    known = roster.members_by_id(pk for pk in ids if pk <= newest)
    strangers = {}
    for each in intakes:
        for key, stranger in each.people.strangers.items():
            if any(key in game.players and not game.void for game in each.evening.games):
                member = known.get(each.people.ids.get(key, 0))
                as_guest = NEW if member or each.answers.people.get(key) == NEW else ""
                strangers[key] = stranger, member, as_guest
    return {
        "intakes": intakes,
        "summary": _summary(lines),
        "differences": sum(bool(line.difference) for line in lines if line.outcome in WRITES),
        "has_news": any(each.links for each in intakes),
        "strangers": strangers.values(),
    }


def _summary(lines: Sequence[Line]) -> str:
    counts = Counter(line.outcome for line in lines)
    named = [
        (_("New games: %(count)s."), counts["new"]),
        (_("Corrected: %(count)s."), counts["corrected"]),
        (_("Voided: %(count)s."), counts["voided"]),
        (_("Already in Jancho: %(count)s."), counts["known"] + counts["twin"] + counts["kept"]),
        (_("Can’t be taken in: %(count)s."), counts["refused"]),
    ]
    said = [sentence % {"count": count} for sentence, count in named if count]
    return " ".join(said) or _("This evening has no game that counts.")


def _tell(request: ClubRequest, lines: Sequence[Line]) -> None:
    messages.success(request, " ".join([_("The evening was taken in."), _summary(lines)]))
    warnings = (line.difference if line.outcome in WRITES else line.problem for line in lines)
    for warning in dict.fromkeys(filter(None, warnings)):
        messages.warning(request, warning)
