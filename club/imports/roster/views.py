"""The page that imports a roster. The browser sends the file with every change: none is stored."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from club.base.parsing import parse_id
from club.base.text import error_message
from club.imports.roster.headings import LABELS
from club.imports.roster.plan import Answers, RosterPlan
from club.imports.roster.reading import Reading, read_roster
from club.imports.uploads import file_or_pasted
from club.members.access import ClubRequest, Role, allow
from club.members.changes import write_transaction
from club.members.form_guards import once_without_write_lock
from club.members.status import COLUMNS
from club.members.years import has_ended_years
from scoring import Refusal

_MOST_LISTED, _MOST_ASKED = 200, 30


@allow(Role.OWNER)
@once_without_write_lock
def import_page(request: ClubRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "imports/roster/import.html")
    data = file_or_pasted(request)
    digest = hashlib.sha256(data).hexdigest()[:16]
    # What was said about one file doesn't hold for the next.
    said = request.POST if request.POST.get("file_digest") == digest else QueryDict()
    chosen = zip(said.getlist("heading"), said.getlist("meaning"), strict=False)
    meanings = {heading: key for heading, key in chosen if key in LABELS}
    context: dict[str, Any] = {"file_digest": digest}
    try:
        reading = read_roster(data, meanings)
        answers = _answers(said)
        if seen := said.get("save"):
            if _save(request, reading, answers, seen):
                address = reverse("members:list")
                return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
            context["error"] = _("The roster has changed meanwhile. Check this, and save again.")
        context |= _preview(request, RosterPlan(reading, answers), meanings)
    except Refusal as refusal:
        context["error"] = error_message(refusal)
    return render(request, "imports/roster/preview.html", context)


def _answers(said: QueryDict) -> Answers:
    pairs = (text.partition(":")[::2] for text in said.getlist("who"))
    who = {parse_id(line) or 0: answer for line, answer in pairs}
    return Answers(who, "clears_empty" in said, "all_years" in said)


def _save(request: ClubRequest, reading: Reading, answers: Answers, seen: str) -> bool:
    with write_transaction():
        plan = RosterPlan(reading, answers)
        if not plan.is_ready or plan.digest != seen:
            return False
        plan.save(request.account)
    counts = {"new": len(plan.new), "changed": len(plan.changed)}
    messages.success(request, _("Members added: %(new)s. Changed: %(changed)s.") % counts)
    return True


def _preview(request: ClubRequest, plan: RosterPlan, meanings: dict[str, str]) -> dict[str, Any]:
    changes_status = any(COLUMNS.keys() & entry.details for entry in plan.changed)
    answered = [each for each in plan.questions if each.row.line in plan.answers.who]
    others = [each for each in plan.questions if each.row.line not in plan.answers.who]
    asked = answered + sorted(others, key=lambda each: bool(each.answer))[:_MOST_ASKED]
    return {
        "plan": plan,
        "first": f":{_MOST_LISTED}",
        "most_listed": _MOST_LISTED,
        "questions": sorted(asked, key=lambda each: each.row.line),
        "headings": [
            (x, meanings.get(x)) for x in [*meanings, *plan.reading.unknown][:_MOST_ASKED]
        ],
        "has_meanings": bool(meanings),
        "labels": {key: LABELS[key] for key in LABELS if plan.grades or key != "starting_grade"},
        "offers_all_years": changes_status and has_ended_years(request.club),
    }
