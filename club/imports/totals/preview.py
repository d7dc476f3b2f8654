"""The preview of a table of totals, which asks what it must and ends in the button that saves."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_htmx.http import HttpResponseClientRedirect

from club.base.text import error_message
from club.imports.people import look_alikes
from club.imports.totals.forms import AnswersForm
from club.imports.totals.headings import IGNORED
from club.imports.totals.plan import TotalsPlan
from club.imports.totals.reading import Answers, Reading
from club.league.past import figure_labels
from club.ledger.models import RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest
from club.members.changes import write_transaction
from scoring import Refusal


def preview(request: ClubRequest, data: bytes, *, is_typed: bool = False) -> HttpResponse:
    """Answers a POST with the preview, or with a redirect once its button has saved the totals."""
    form = AnswersForm(request.POST, data, request.club)
    context: dict[str, Any] = {"form": form, "is_typed": is_typed}
    context["is_handed_over"] = not request.path.startswith(reverse("imports:past"))
    try:
        if not data:
            raise Refusal("bad_input", gettext_noop("There are no figures to read yet."))
        answers = form.answers()
        rule_set = form.cleaned_data.get("rules") or default_rule_set()
        if (seen := form.posted.get("totals-save")) and _save(
            request, data, answers, rule_set, seen
        ):
            address = reverse("imports:past")
            return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
        context |= _context(TotalsPlan(data, answers, rule_set, request.club), form)
    except Refusal as refusal:
        context["error"] = error_message(refusal)
    return render(request, "imports/past/preview.html", context)


def preview_if_totals(request: ClubRequest, data: bytes) -> HttpResponse | None:
    """For the page that imports games, when a file has none."""
    rules = default_rule_set().version_on(request.club.today()).rules
    try:
        Reading(data, Answers(), rules, request.club)
    except Refusal:
        return None
    return preview(request, data)


def _save(
    request: ClubRequest, data: bytes, answers: Answers, rule_set: RuleSet, seen: str
) -> bool:
    with write_transaction() as club:
        plan = TotalsPlan(data, answers, rule_set, club)
        if not plan.is_ready or plan.digest != seen:
            return False
        plan.save(request.account)
    messages.success(request, _("Past totals saved: %(count)s.") % {"count": len(plan.new)})
    return True


def _context(plan: TotalsPlan, form: AnswersForm) -> dict[str, Any]:
    answers, reading = plan.answers, plan.reading
    if plan.must_replace:
        form.fields["changed"].widget.choices = form.fields["changed"].widget.choices[:1]
    asked = [key for key in plan.asked if key not in ("year", "same")]
    asked += [key for key in ("encoding", "date_order") if getattr(answers, key)]
    headings = [*reading.unknown, *(x for x in answers.meanings if x not in reading.sheets)]
    return {
        "plan": plan,
        "questions": [(plan.asked.get(key), form[key]) for key in dict.fromkeys(asked)],
        "headings": [(text, answers.meanings.get(text)) for text in dict.fromkeys(headings)],
        "meanings": {IGNORED: _("Leave it out")} | figure_labels(reading.rules),
        "sheets": [(name, name in answers.meanings) for name in reading.sheets],
        "look_alikes": plan.people.offers(look_alikes(plan.newcomers)),
        "has_marks": any(tally.marks for _person, tally in plan.by_person),
        "has_rules": RuleSet.objects.count() > 1,
    }
